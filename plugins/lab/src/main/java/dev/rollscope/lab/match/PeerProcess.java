package dev.rollscope.lab.match;

import dev.rollscope.api.output.LiveLog;
import dev.rollscope.recorder.Recorder;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The program that {@link UdpMatch} starts for each peer. It reads its orders from standard input, and writes its port
 * and then its account to standard output.
 */
public final class PeerProcess {
    record Orders(
            MatchSettings settings, int peer, @Nullable String log, int serverPort) implements Serializable {}

    private PeerProcess() {}

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        Orders orders = (Orders) new ObjectInputStream(System.in).readObject();
        Thread.ofPlatform().daemon().start(PeerProcess::exitWithParent);
        ObjectOutputStream parent = new ObjectOutputStream(System.out);
        try {
            parent.writeObject(play(orders, parent));
        } catch (FileAlreadyExistsException e) {
            parent.writeObject(e.getFile() + " was written by another program meanwhile");
        } catch (IOException | RuntimeException e) {
            parent.writeObject(e.toString());
        }
        parent.flush();
    }

    private static PeerAccount play(Orders orders, ObjectOutputStream parent) throws IOException {
        Setup setup = new Setup(orders.settings());
        String log = orders.log();
        try (UdpPeer peer = new UdpPeer(setup, orders.peer());
                Recorder recorder = log == null
                        ? null
                        : LogFolder.recorder(
                                LiveLog.create(Path.of(log)), orders.settings().log())) {
            parent.writeObject(peer.address());
            parent.flush();
            return peer.play(orders.serverPort(), recorder);
        }
    }

    /** Standard input ends when the parent does, however that comes about. */
    private static void exitWithParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException _) {
            // A broken pipe says the same as its end.
        }
        Runtime.getRuntime().halt(1);
    }
}
