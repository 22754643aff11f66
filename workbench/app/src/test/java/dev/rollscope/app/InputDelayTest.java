package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.match.delay.InputDelayEstimate;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The estimate for other input delays, against the lab really played at them. It prints the error. */
class InputDelayTest {
    private static final int PLAYED_DELAY = 1;
    private static final int SECONDS = 60;
    /** Of the figure as played. The bots do not press quite the same keys at another delay, which no estimate can know. */
    private static final int TOLERATED_PERCENT = 15;

    @TempDir
    Path scratch;

    /** Of all the players together. */
    private record Tally(long rollbacks, long rerunFrames) {}

    private LogSession play(String network, int players, int rate, int delay) throws UserException {
        Path folder = scratch.resolve("delay-" + delay);
        String options = "--network %s --players %d --tick-rate %d --input-delay %d"
                        .formatted(network, players, rate, delay)
                + " --frames " + SECONDS * rate + " --seed 7 --state-every 0 --no-probes --no-packets --no-server-log";
        CommandRun run = CommandRun.of(Stream.concat(
                        Stream.of("lab", "run", "-o", folder),
                        Pattern.compile(" ").splitAsStream(options))
                .toArray());
        assertThat(run.code()).as(run.err()).isZero();
        LogSession session = Workbench.load().open(List.of(folder), List.of());
        session.read();
        return session;
    }

    private Tally real(String network, int players, int rate, int delay) throws UserException {
        try (LogSession session = play(network, players, rate, delay)) {
            List<Rollback> all = session.matches().getFirst().peers().stream()
                    .flatMap(peer -> peer.rollbacks().all().stream())
                    .toList();
            return new Tally(all.size(), all.stream().mapToLong(Rollback::depth).sum());
        }
    }

    private static Tally estimated(List<InputDelayEstimate> estimates, int delay) {
        List<InputDelayEstimate.Row> rows = estimates.stream()
                .flatMap(estimate -> estimate.at(delay - PLAYED_DELAY).stream())
                .toList();
        return new Tally(
                rows.stream().mapToLong(InputDelayEstimate.Row::rollbacks).sum(),
                rows.stream()
                        .mapToLong(InputDelayEstimate.Row::resimulatedFrames)
                        .sum());
    }

    @ParameterizedTest
    @CsvSource({"typical, 3, 20", "good, 2, 60", "bad, 3, 20"})
    void isCloseToTheLabPlayedAtThatDelay(String network, int players, int rate) throws UserException {
        List<InputDelayEstimate> estimates;
        try (LogSession session = play(network, players, rate, PLAYED_DELAY)) {
            estimates = session.matches().getFirst().peers().stream()
                    .map(peer -> InputDelayEstimate.of(peer, new PeerPredictions(peer), FrameRange.ALL))
                    .toList();
        }
        Tally played = estimated(estimates, PLAYED_DELAY);
        assertThat(played.rollbacks)
                .isGreaterThan(50)
                .isCloseTo(
                        estimates.stream()
                                .mapToLong(InputDelayEstimate::recordedRollbacks)
                                .sum(),
                        within(played.rollbacks / 50));
        Map<Integer, Tally> real = new TreeMap<>();
        for (int delay : List.of(0, 2, 3, 4, 6)) {
            real.put(delay, real(network, players, rate, delay));
        }
        real.forEach((delay, truth) -> {
            Tally estimate = estimated(estimates, delay);
            System.out.printf(
                    Locale.ROOT,
                    "%s, delay %d: %d rollbacks estimated and %d real (%+.1f%% of the %d played); %d and %d frames re-run%n",
                    network,
                    delay,
                    estimate.rollbacks,
                    truth.rollbacks,
                    100.0 * (estimate.rollbacks - truth.rollbacks) / played.rollbacks,
                    played.rollbacks,
                    estimate.rerunFrames,
                    truth.rerunFrames);
        });
        real.forEach((delay, truth) -> {
            Tally estimate = estimated(estimates, delay);
            assertThat(estimate.rollbacks)
                    .as("delay " + delay)
                    .isCloseTo(truth.rollbacks, within(played.rollbacks * TOLERATED_PERCENT / 100));
            assertThat(estimate.rerunFrames)
                    .as("delay " + delay)
                    .isCloseTo(truth.rerunFrames, within(played.rerunFrames * TOLERATED_PERCENT / 100));
        });
    }
}
