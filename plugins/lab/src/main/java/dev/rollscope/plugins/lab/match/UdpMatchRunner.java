package dev.rollscope.plugins.lab.match;

import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.match.setup.LabMatchSetup;
import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.LiveLogWriter;
import dev.rollscope.session.output.OutputFile;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.BiConsumer;

/** A match in real time over UDP on loopback, with each peer in a process of its own. Its times are always measured. */
public final class UdpMatchRunner {
    private final LabMatchSettings settings;
    private final LabLogFolder logs;
    private final List<Path> created = new ArrayList<>();
    private final List<Process> processes = new ArrayList<>();

    private UdpMatchRunner(LabMatchSettings settings, LabLogFolder logs) {
        this.settings = settings;
        this.logs = logs;
    }

    /** Writes the logs in place as they grow, so that the window can follow them. Earlier logs are removed first.
     *
     * @param listening told the name and the address of each peer once its socket is open
     */
    public static LabMatchResult record(
            LabMatchSettings settings,
            LabLogFolder logs,
            LabProgressListener progress,
            BiConsumer<String, InetSocketAddress> listening)
            throws UserException {
        UdpMatchRunner match = new UdpMatchRunner(settings.with(real -> real.measured = true), logs);
        logs.clear(new LabMatchSetup(match.settings));
        try {
            return match.playOrDiscard(progress, listening);
        } catch (IOException e) {
            throw logs.failure(e);
        }
    }

    private LabMatchResult playOrDiscard(LabProgressListener progress, BiConsumer<String, InetSocketAddress> listening)
            throws IOException {
        try {
            return play(progress, listening);
        } catch (IOException | CancellationException e) {
            stop();
            for (Path log : created) {
                LiveLogWriter.discard(log);
            }
            throw e;
        } finally {
            stop();
        }
    }

    private LabMatchResult play(LabProgressListener progress, BiConsumer<String, InetSocketAddress> listening)
            throws IOException {
        LabMatchSetup setup = new LabMatchSetup(settings);
        List<Future<LabPeerResult>> results = new ArrayList<>();
        int serverPort = 0;
        for (int peer : setup.peers()) {
            Optional<Path> log = logs.logOf(setup, peer).map(OutputFile::path);
            ObjectInputStream answers = start(new UdpPeerProcess.Request(
                    settings, peer, log.map(Path::toString).orElse(null), serverPort));
            InetSocketAddress address = answer(answers, InetSocketAddress.class);
            // The peer has answered, so it created the log: no other program got there first.
            log.ifPresent(created::add);
            serverPort = peer == AgreedMatchParameters.SERVER ? address.getPort() : serverPort;
            listening.accept(setup.lobby().nameOf(peer), address);
            FutureTask<LabPeerResult> result = new FutureTask<>(() -> answer(answers, LabPeerResult.class));
            Thread.ofPlatform().daemon().start(result);
            results.add(result);
        }
        long began = System.nanoTime();
        double matchNanos = 1000.0 * settings.netcode().tickMicros() * settings.frames();
        while (!allSucceeded(results)) {
            progress.report(Math.min(1, (System.nanoTime() - began) / matchNanos));
            pause();
        }
        return new LabMatchResult(
                settings, results.stream().map(Future::resultNow).toList());
    }

    /** Returns the stream of the process's answers. */
    private ObjectInputStream start(UdpPeerProcess.Request request) throws IOException {
        String launcher =
                Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = System.getProperty("java.class.path");
        String main = UdpPeerProcess.class.getName();
        Process process = new ProcessBuilder(
                        launcher, "-Xlog:disable", "-XX:TieredStopAtLevel=1", "--class-path", classPath, main)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        processes.add(process);
        ObjectOutputStream input = new ObjectOutputStream(process.getOutputStream());
        input.writeObject(request);
        input.flush();
        return new ObjectInputStream(process.getInputStream());
    }

    private static <T> T answer(ObjectInputStream answers, Class<T> expected) throws IOException {
        Object answer;
        try {
            answer = answers.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IOException("a peer's process ended early", e);
        }
        if (!expected.isInstance(answer)) {
            throw new IOException("a peer's process failed: " + answer);
        }
        return expected.cast(answer);
    }

    private static boolean allSucceeded(List<Future<LabPeerResult>> results) throws IOException {
        for (Future<LabPeerResult> result : results) {
            if (result.state() == Future.State.FAILED) {
                throw new IOException(result.exceptionNow().getMessage(), result.exceptionNow());
            }
        }
        return results.stream().allMatch(result -> result.state() == Future.State.SUCCESS);
    }

    private static void pause() throws InterruptedIOException {
        try {
            Thread.sleep(100);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }

    private void stop() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }
}
