package dev.rollscope.app.causes;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.SkippedDiagnosisRule;
import dev.rollscope.plugins.lab.match.LabMatchRunner;
import dev.rollscope.plugins.lab.match.LabProgressListener;
import dev.rollscope.plugins.lab.match.setup.InjectableFault;
import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.network.NetworkProfile;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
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
record Trial(InjectableFault fault, int seed, boolean desynced, List<Cause> causes, List<SkippedDiagnosisRule> broken) {
    static final String NO_CAUSE = "none";

    private static final Workbench WORKBENCH = Workbench.load();
    private static final int FRAMES = 300;

    /** Every fault that can desync a match, and none. */
    static List<InjectableFault> faults() {
        return Stream.concat(
                        Arrays.stream(InjectableFault.values()).filter(InjectableFault::desyncs),
                        Stream.of((InjectableFault) null))
                .toList();
    }

    /** The seed also picks 2 to 5 peers, whether the server is one of them, and the network. */
    static Trial play(InjectableFault fault, int seed, Path scratch) {
        int peers = 2 + seed % 4;
        LabMatchSettings settings = LabMatchSettings.DEFAULT.with(match -> {
            match.fault = fault;
            match.seed = seed;
            match.frames = FRAMES;
            match.serverLog = peers > 2 && seed / 4 % 2 == 0;
            match.players = match.serverLog ? peers - 1 : peers;
            match.network = NetworkProfile.NAMED.get(seed / 8 % NetworkProfile.NAMED.size());
        });
        Path folder = scratch.resolve(nameOf(fault) + "-" + seed);
        try {
            LabMatchRunner.record(settings, folder, LabProgressListener.NONE);
            MatchAnalysis analysis = analyse(folder);
            try (Stream<Path> logs = Files.list(folder)) {
                logs.forEach(log -> log.toFile().delete());
            }
            List<SkippedDiagnosisRule> broken = analysis.notChecked().stream()
                    .filter(SkippedDiagnosisRule::failed)
                    .toList();
            return new Trial(fault, seed, analysis.divergence().isPresent(), analysis.causes(), broken);
        } catch (IOException | UserException e) {
            throw new AssertionError(e);
        }
    }

    private static MatchAnalysis analyse(Path folder) throws UserException {
        try (LogSession session = WORKBENCH.open(List.of(folder), List.of())) {
            session.read();
            return MatchAnalysis.mostRelevant(session.analyse());
        }
    }

    static String nameOf(InjectableFault fault) {
        return fault == null ? "clean" : fault.id();
    }

    String expected() {
        boolean isCause = fault != null && fault.compareTo(InjectableFault.UNLOGGED_STATE) <= 0;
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
