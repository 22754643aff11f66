package dev.rollscope.plugins.lab.match.udp;

import dev.rollscope.plugins.lab.match.LabLogFolder;
import dev.rollscope.plugins.lab.match.LabMatchResult;
import dev.rollscope.plugins.lab.match.LabPeerResult;
import dev.rollscope.plugins.lab.match.LabProgressListener;
import dev.rollscope.plugins.lab.match.setup.LabMatchSetup;
import dev.rollscope.plugins.lab.match.setup.MatchSettings;
import dev.rollscope.plugins.lab.netcode.config.MatchLobby;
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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;

/** A match in real time over UDP on loopback, with each peer in a process of its own. Its times are always measured. */
public final class UdpMatchRunner {
    private final MatchSettings settings;
    private final LabLogFolder logs;
    private final List<Path> created = new ArrayList<>();
    private final List<Process> processes = new ArrayList<>();
    private final List<ObjectInputStream> answers = new ArrayList<>();

    private UdpMatchRunner(MatchSettings settings, LabLogFolder logs) {
        this.settings = settings;
        this.logs = logs;
    }

    /**
     * As {@code LabMatchRunner#record}, but the logs grow in place so that the window can follow them. Earlier ones go at the start.
     *
     * @param listening told the name and the address of each peer once its socket is open
     */
    public static LabMatchResult record(
            MatchSettings settings,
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
        int serverPort = 0;
        for (int peer : setup.peers()) {
            Optional<Path> log = logs.logOf(setup, peer).map(OutputFile::path);
            start(new UdpPeerMain.Request(
                    settings, peer, log.map(Path::toString).orElse(null), serverPort));
            InetSocketAddress address = answer(answers.getLast(), InetSocketAddress.class);
            // Only now is it known to be this match's, and not that of another which got there first.
            log.ifPresent(created::add);
            serverPort = peer == MatchLobby.SERVER ? address.getPort() : serverPort;
            listening.accept(setup.lobby().nameOf(peer), address);
        }
        List<CompletableFuture<LabPeerResult>> accounts =
                answers.stream().map(UdpMatchRunner::account).toList();
        long began = System.nanoTime();
        while (!accounts.stream().allMatch(Future::isDone)) {
            for (Future<LabPeerResult> account : accounts) {
                check(account);
            }
            progress.report(
                    (System.nanoTime() - began) / 1000.0 / settings.netcode().tickMicros() / settings.frames());
            pause();
        }
        List<LabPeerResult> all = new ArrayList<>();
        for (Future<LabPeerResult> account : accounts) {
            check(account);
            all.add(account.resultNow());
        }
        return new LabMatchResult(settings, all.getFirst(), List.copyOf(all.subList(1, all.size())));
    }

    private void start(UdpPeerMain.Request request) throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xlog:disable",
                        "-XX:TieredStopAtLevel=1",
                        "--class-path",
                        System.getProperty("java.class.path"),
                        UdpPeerMain.class.getName())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        processes.add(process);
        ObjectOutputStream input = new ObjectOutputStream(process.getOutputStream());
        input.writeObject(request);
        input.flush();
        answers.add(new ObjectInputStream(process.getInputStream()));
    }

    private static CompletableFuture<LabPeerResult> account(ObjectInputStream answers) {
        CompletableFuture<LabPeerResult> account = new CompletableFuture<>();
        Thread.ofPlatform().daemon().start(() -> {
            try {
                account.complete(answer(answers, LabPeerResult.class));
            } catch (IOException | RuntimeException e) {
                account.completeExceptionally(e);
            }
        });
        return account;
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

    private static void check(Future<LabPeerResult> account) throws IOException {
        if (account.state() == Future.State.FAILED) {
            throw new IOException(account.exceptionNow().getMessage(), account.exceptionNow());
        }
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
