package dev.rollscope.plugins.lab.match.udp;

import dev.rollscope.plugins.lab.match.LabLogFolder;
import dev.rollscope.plugins.lab.match.LabPeerResult;
import dev.rollscope.plugins.lab.match.setup.LabMatchSetup;
import dev.rollscope.plugins.lab.match.setup.MatchSettings;
import dev.rollscope.recorder.Recorder;
import dev.rollscope.session.output.LiveLogWriter;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The process of one UDP peer. It reads a request from standard input, and answers with its address and its result. */
public final class UdpPeerMain {
    record Request(
            MatchSettings settings, int peer, @Nullable String log, int serverPort) implements Serializable {}

    private UdpPeerMain() {}

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        Request request = (Request) new ObjectInputStream(System.in).readObject();
        Thread.ofPlatform().daemon().start(UdpPeerMain::exitWithParent);
        ObjectOutputStream parent = new ObjectOutputStream(System.out);
        try {
            parent.writeObject(play(request, parent));
        } catch (FileAlreadyExistsException e) {
            parent.writeObject(e.getFile() + " was written by another program meanwhile");
        } catch (IOException | RuntimeException e) {
            parent.writeObject(e.toString());
        }
        parent.flush();
    }

    private static LabPeerResult play(Request request, ObjectOutputStream parent) throws IOException {
        LabMatchSetup setup = new LabMatchSetup(request.settings());
        String log = request.log();
        try (UdpSocketPeer peer = new UdpSocketPeer(setup, request.peer());
                Recorder recorder = log == null
                        ? null
                        : LabLogFolder.recorder(
                                LiveLogWriter.create(Path.of(log)),
                                request.settings().log())) {
            parent.writeObject(peer.address());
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
}
