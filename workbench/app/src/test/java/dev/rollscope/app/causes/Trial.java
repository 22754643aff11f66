package dev.rollscope.app.causes;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.NotChecked;
import dev.rollscope.api.Session;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.lab.match.Fault;
import dev.rollscope.lab.match.Lab;
import dev.rollscope.lab.match.MatchSettings;
import dev.rollscope.lab.match.Progress;
import dev.rollscope.lab.network.Network;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * One lab match, diagnosed from its logs alone.
 *
 * @param fault null for a clean match
 * @param broken the rules that failed
 */
record Trial(Fault fault, int seed, boolean desynced, List<Cause> causes, List<NotChecked> broken) {
    static final String NO_CAUSE = "none";

    private static final Workbench WORKBENCH = Workbench.load();
    private static final int FRAMES = 300;

    /** Every fault that can desync a match, and none. */
    static List<Fault> faults() {
        return Stream.concat(Arrays.stream(Fault.values()).filter(Fault::desyncs), Stream.of((Fault) null))
                .toList();
    }

    /** The seed also picks 2 to 5 peers, whether the server is one of them, and the network. */
    static Trial play(Fault fault, int seed, Path scratch) {
        int peers = 2 + seed % 4;
        MatchSettings settings = MatchSettings.DEFAULT.with(match -> {
            match.fault = fault;
            match.seed = seed;
            match.frames = FRAMES;
            match.serverLog = peers > 2 && seed / 4 % 2 == 0;
            match.players = match.serverLog ? peers - 1 : peers;
            match.network = Network.NAMED.get(seed / 8 % Network.NAMED.size());
        });
        Path folder = scratch.resolve(nameOf(fault) + "-" + seed);
        try {
            Lab.record(settings, folder, Progress.NONE);
            Analysis analysis = analyse(folder);
            try (Stream<Path> logs = Files.list(folder)) {
                logs.forEach(log -> log.toFile().delete());
            }
            List<NotChecked> broken =
                    analysis.notChecked().stream().filter(NotChecked::failed).toList();
            return new Trial(fault, seed, analysis.divergence().isPresent(), analysis.causes(), broken);
        } catch (IOException | UserException e) {
            throw new AssertionError(e);
        }
    }

    private static Analysis analyse(Path folder) throws UserException {
        try (Session session = WORKBENCH.open(List.of(folder), List.of())) {
            session.read();
            return Analysis.mostTelling(session.analyse());
        }
    }

    static String nameOf(Fault fault) {
        return fault == null ? "clean" : fault.id();
    }

    String expected() {
        boolean isCause = fault != null && fault.compareTo(Fault.UNLOGGED_STATE) <= 0;
        return isCause ? fault.id() : NO_CAUSE;
    }

    String first() {
        return causes.isEmpty() ? NO_CAUSE : causes.getFirst().id();
    }

    boolean isRight() {
        return first().equals(expected()) && desynced == (fault != null) && broken.isEmpty();
    }

    boolean isProven() {
        return causes.stream().anyMatch(Cause::isProven);
    }
}
