package dev.rollscope.plugins.lab.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters.Count;
import dev.rollscope.plugins.lab.netcode.wire.NetcodePacket;
import dev.rollscope.plugins.lab.netcode.wire.PacketType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UdpMatchTest {
    private static final LabMatchSettings SHORT = LabMatchSettings.DEFAULT.with(match -> {
        match.players = 2;
        match.frames = 60;
    });

    @TempDir
    Path folder;

    @Test
    void separateProcessesStayInSyncAndDropWhatIsNotTheirs() throws Exception {
        NetcodePacket foreign = new NetcodePacket();
        foreign.begin(12345, PacketType.LOGIN, 0, 1, 0, 0);
        foreign.seal(NetcodePacket.WIFI, 0);
        List<byte[]> unwanted = List.of(
                new byte[0], new byte[30], new byte[5000], foreign.bytes().toArray());
        List<InetSocketAddress> addresses = new ArrayList<>();

        LabMatchResult result = UdpMatchRunner.record(
                SHORT, LabLogFolder.withoutLogs(folder), LabProgressListener.NONE, (peer, address) -> {
                    addresses.add(address);
                    send(unwanted, address);
                });

        RecordedLabMatch.read(result, folder).assertClean();
        assertThat(addresses)
                .hasSize(3)
                .allMatch(address -> address.getAddress().isLoopbackAddress());
        assertThat(result.server().count(Count.MALFORMED)).isEqualTo(3);
        assertThat(result.server().count(Count.STRAY)).isOne();
        assertThat(result.clients()).allMatch(client -> client.count(Count.STRAY) == unwanted.size());
        assertThat(Files.readString(folder.resolve("ann.jsonl"))).contains("\"times\":\"measured\"");
    }

    @Test
    void cancellingEndsTheProcessesAndLeavesNoLogs() {
        assertThatThrownBy(() -> UdpMatchRunner.record(
                        SHORT,
                        LabLogFolder.withoutLogs(folder),
                        _ -> {
                            throw new CancellationException();
                        },
                        (peer, address) -> {}))
                .isInstanceOf(CancellationException.class);

        assertThat(ProcessHandle.current().children()).isEmpty();
        assertThat(folder).isEmptyDirectory();
    }

    private static void send(List<byte[]> datagrams, InetSocketAddress to) {
        try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            for (byte[] datagram : datagrams) {
                socket.send(new DatagramPacket(datagram, datagram.length, to));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
