package dev.rollscope.lab.match;

import dev.rollscope.api.UserException;
import dev.rollscope.api.output.LiveLog;
import dev.rollscope.api.output.OutputFile;
import dev.rollscope.lab.netcode.Lobby;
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
public final class UdpMatch {
    private final MatchSettings settings;
    private final LogFolder logs;
    private final List<Path> created = new ArrayList<>();
    private final List<Process> processes = new ArrayList<>();
    private final List<ObjectInputStream> answers = new ArrayList<>();

    private UdpMatch(MatchSettings settings, LogFolder logs) {
        this.settings = settings;
        this.logs = logs;
    }

    /**
     * As {@link Lab#record}, but the logs grow in place so that the window can follow them. Earlier ones go at the start.
     *
     * @param listening told the name and the address of each peer once its socket is open
     */
    public static MatchResult record(
            MatchSettings settings, LogFolder logs, Progress progress, BiConsumer<String, InetSocketAddress> listening)
            throws UserException {
        UdpMatch match = new UdpMatch(settings.with(real -> real.measured = true), logs);
        logs.clear(new Setup(match.settings));
        try {
            return match.playOrDiscard(progress, listening);
        } catch (IOException e) {
            throw logs.failure(e);
        }
    }

    private MatchResult playOrDiscard(Progress progress, BiConsumer<String, InetSocketAddress> listening)
            throws IOException {
        try {
            return play(progress, listening);
        } catch (IOException | CancellationException e) {
            stop();
            for (Path log : created) {
                LiveLog.discard(log);
            }
            throw e;
        } finally {
            stop();
        }
    }

    private MatchResult play(Progress progress, BiConsumer<String, InetSocketAddress> listening) throws IOException {
        Setup setup = new Setup(settings);
        int serverPort = 0;
        for (int peer : setup.peers()) {
            Optional<Path> log = logs.logOf(setup, peer).map(OutputFile::path);
            start(new PeerProcess.Orders(settings, peer, log.map(Path::toString).orElse(null), serverPort));
            InetSocketAddress address = answer(answers.getLast(), InetSocketAddress.class);
            // Only now is it known to be this match's, and not that of another which got there first.
            log.ifPresent(created::add);
            serverPort = peer == Lobby.SERVER ? address.getPort() : serverPort;
            listening.accept(setup.lobby().nameOf(peer), address);
        }
        List<CompletableFuture<PeerAccount>> accounts =
                answers.stream().map(UdpMatch::account).toList();
        long began = System.nanoTime();
        while (!accounts.stream().allMatch(Future::isDone)) {
            for (Future<PeerAccount> account : accounts) {
                check(account);
            }
            progress.report(
                    (System.nanoTime() - began) / 1000.0 / settings.netcode().tickMicros() / settings.frames());
            pause();
        }
        List<PeerAccount> all = new ArrayList<>();
        for (Future<PeerAccount> account : accounts) {
            check(account);
            all.add(account.resultNow());
        }
        return new MatchResult(settings, all.getFirst(), List.copyOf(all.subList(1, all.size())));
    }

    private void start(PeerProcess.Orders orders) throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xlog:disable",
                        "-XX:TieredStopAtLevel=1",
                        "--class-path",
                        System.getProperty("java.class.path"),
                        PeerProcess.class.getName())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        processes.add(process);
        ObjectOutputStream input = new ObjectOutputStream(process.getOutputStream());
        input.writeObject(orders);
        input.flush();
        answers.add(new ObjectInputStream(process.getInputStream()));
    }

    private static CompletableFuture<PeerAccount> account(ObjectInputStream answers) {
        CompletableFuture<PeerAccount> account = new CompletableFuture<>();
        Thread.ofPlatform().daemon().start(() -> {
            try {
                account.complete(answer(answers, PeerAccount.class));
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

    private static void check(Future<PeerAccount> account) throws IOException {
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
