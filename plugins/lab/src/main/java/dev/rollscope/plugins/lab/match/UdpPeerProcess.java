package dev.rollscope.plugins.lab.match;

import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.match.setup.LabMatchSetup;
import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeer;
import dev.rollscope.plugins.lab.network.NetworkEmulator;
import dev.rollscope.recorder.Recorder;
import dev.rollscope.session.output.LiveLogWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The process of one peer on a loopback socket and the real clock. It reads a request from standard input, and answers
 * with its address and then its result. Its packets still pass through the emulator, since loopback alone would never
 * cause a rollback.
 */
public final class UdpPeerProcess implements Closeable {
    private static final int LARGEST_DATAGRAM = 65_536;
    /** The server stays this long after the end, to answer a client whose last pong was lost. */
    private static final long LINGER_MICROS = 1_500_000;

    private final LabMatchSetup setup;
    private final int self;
    private final DatagramSocket socket;
    private final @Nullable SocketAddress[] addresses;
    private final long openedAt = System.nanoTime();

    record Request(
            LabMatchSettings settings, int peer, @Nullable String log, int serverPort) implements Serializable {}

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        Request request = (Request) new ObjectInputStream(System.in).readObject();
        Thread.ofPlatform().daemon().start(UdpPeerProcess::exitWithParent);
        ObjectOutputStream parent = new ObjectOutputStream(System.out);
        try {
            parent.writeObject(serve(request, parent));
        } catch (FileAlreadyExistsException e) {
            parent.writeObject(e.getFile() + " was written by another program meanwhile");
        } catch (IOException | RuntimeException e) {
            parent.writeObject(e.toString());
        }
        parent.flush();
    }

    private static LabPeerResult serve(Request request, ObjectOutputStream parent) throws IOException {
        LabMatchSetup setup = new LabMatchSetup(request.settings());
        String log = request.log();
        var logging = request.settings().log();
        try (UdpPeerProcess peer = new UdpPeerProcess(setup, request.peer());
                Recorder recorder =
                        log == null ? null : LabLogFolder.recorder(LiveLogWriter.create(Path.of(log)), logging)) {
            parent.writeObject(peer.socket.getLocalSocketAddress());
            parent.flush();
            return peer.play(request.serverPort(), recorder);
        }
    }

    /** Standard input closes when the parent process ends, even if it is killed. */
    private static void exitWithParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException _) {
            // A broken pipe also means that the parent is gone.
        }
        Runtime.getRuntime().halt(1);
    }

    private UdpPeerProcess(LabMatchSetup setup, int self) throws IOException {
        this.setup = setup;
        this.self = self;
        addresses = new SocketAddress[setup.settings().players()];
        socket = new DatagramSocket(onLoopback(0));
    }

    private static InetSocketAddress onLoopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    private LabPeerResult play(int serverPort, @Nullable Recorder recorder) throws IOException {
        NetworkEmulator emulator = setup.newEmulator();
        LabPeerHarness harness = new LabPeerHarness(setup, self, emulator, recorder);
        if (self != AgreedMatchParameters.SERVER) {
            addresses[self] = onLoopback(serverPort);
        }
        DatagramPacket incoming = new DatagramPacket(new byte[LARGEST_DATAGRAM], LARGEST_DATAGRAM);
        NetworkEmulator.Receiver wire = (_, player, _, data, length) -> send(player, data, length);
        long end = now() + setup.timeoutMicros();
        long heardAt = now();
        while (now() < end) {
            long due = harness.update(now());
            emulator.deliver(now(), wire);
            if (harness.peer().finished()
                    && (self != AgreedMatchParameters.SERVER || now() - heardAt > LINGER_MICROS)) {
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
        if (self != AgreedMatchParameters.SERVER && !from.equals(addresses[self])) {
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
