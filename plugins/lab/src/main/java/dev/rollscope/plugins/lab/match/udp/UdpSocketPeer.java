package dev.rollscope.plugins.lab.match.udp;

import dev.rollscope.plugins.lab.match.LabPeerHarness;
import dev.rollscope.plugins.lab.match.LabPeerResult;
import dev.rollscope.plugins.lab.match.setup.LabMatchSetup;
import dev.rollscope.plugins.lab.netcode.config.MatchLobby;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeer;
import dev.rollscope.plugins.lab.network.NetworkEmulator;
import dev.rollscope.recorder.Recorder;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One peer on a real socket and the real clock. The socket is bound to loopback. What the peer sends passes through
 * the emulator on its way to the socket, since loopback alone would never cause a rollback.
 */
final class UdpSocketPeer implements Closeable {
    private static final int LARGEST_DATAGRAM = 65_536;
    /** The server stays this long after the end, to answer a client whose last pong was lost. */
    private static final long LINGER_MICROS = 1_500_000;

    private final LabMatchSetup setup;
    private final int self;
    private final DatagramSocket socket;
    private final @Nullable SocketAddress[] addresses;
    private final long openedAt = System.nanoTime();

    UdpSocketPeer(LabMatchSetup setup, int self) throws IOException {
        this.setup = setup;
        this.self = self;
        addresses = new SocketAddress[setup.settings().players()];
        socket = new DatagramSocket(onLoopback(0));
    }

    private static InetSocketAddress onLoopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    InetSocketAddress address() {
        return new InetSocketAddress(socket.getLocalAddress(), socket.getLocalPort());
    }

    LabPeerResult play(int serverPort, @Nullable Recorder recorder) throws IOException {
        NetworkEmulator emulator = setup.newEmulator();
        LabPeerHarness harness = new LabPeerHarness(setup, self, emulator, recorder);
        if (self != MatchLobby.SERVER) {
            addresses[self] = onLoopback(serverPort);
        }
        DatagramPacket incoming = new DatagramPacket(new byte[LARGEST_DATAGRAM], LARGEST_DATAGRAM);
        NetworkEmulator.Receiver wire = (_, player, _, data, length) -> send(player, data, length);
        long end = now() + setup.timeoutMicros();
        long heardAt = now();
        while (now() < end) {
            long due = harness.update(now());
            emulator.deliver(now(), wire);
            if (harness.peer().finished() && (self != MatchLobby.SERVER || now() - heardAt > LINGER_MICROS)) {
                break;
            }
            if (await(incoming, Math.min(due, emulator.nextArrival())) && accept(harness, incoming)) {
                heardAt = now();
            }
        }
        return harness.finish();
    }

    private boolean await(DatagramPacket incoming, long until) throws IOException {
        socket.setSoTimeout(Math.clamp((until - now()) / 1000, 1, 1000));
        try {
            socket.receive(incoming);
            return true;
        } catch (SocketTimeoutException _) {
            return false;
        }
    }

    /**
     * The server replies to the address of a player's last valid packet. A client accepts only the server's address.
     */
    private boolean accept(LabPeerHarness harness, DatagramPacket incoming) {
        SocketAddress from = incoming.getSocketAddress();
        if (self != MatchLobby.SERVER && !from.equals(addresses[self])) {
            harness.peer().counters().add(NetcodeCounters.Count.STRAY, 1);
            return false;
        }
        int player = harness.receive(now(), incoming.getData(), incoming.getLength());
        if (player != NetcodePeer.NOBODY) {
            addresses[player] = from;
        }
        return player != NetcodePeer.NOBODY;
    }

    private void send(int player, byte[] data, int length) {
        SocketAddress to = addresses[player];
        try {
            if (to != null) {
                socket.send(new DatagramPacket(data, length, to));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private long now() {
        return (System.nanoTime() - openedAt) / 1000;
    }

    @Override
    public void close() {
        socket.close();
    }
}
