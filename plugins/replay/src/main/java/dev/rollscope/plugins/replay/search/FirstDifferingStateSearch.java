package dev.rollscope.plugins.replay.search;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.replay.game.FinishedGameRun;
import dev.rollscope.plugins.replay.script.ReplayLoggingPlan;
import dev.rollscope.plugins.replay.script.ReplayRunSetup;
import dev.rollscope.session.io.UserException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the first frame on which two runs' states differ, and traces it. Each round logs as many states as fit a
 * budget, between the last state that agreed and the first known difference.
 */
final class FirstDifferingStateSearch {
    private static final long STATE_BYTES_PER_RUN = 8 << 20;
    private static final long MIN_STATES = 16;
    private static final long MAX_STATES = 4_096;
    /** Frames after the difference, which show how it spreads. */
    private static final long TAIL = 8;
    /** A fault that strikes on one run in five is missed in this many tries once in 200 times. */
    private static final int CHANCE_TRIES = 24;

    private final ReplayExperimentRunner runner;

    private final long horizon;

    /** The runs that trace the difference go on to {@code horizon}, so that they show when the hashes notice it. */
    FirstDifferingStateSearch(ReplayExperimentRunner runner, long horizon) {
        this.runner = runner;
        this.horizon = horizon;
    }

    DivergingReplayRuns narrow(DivergingReplayRuns start)
            throws UserException, ReplayExperimentRunner.UnrepeatableException {
        DivergingReplayRuns pair = start;
        while (!isExact(pair)) {
            ReplayLoggingPlan plan = closerLook(pair);
            List<FinishedGameRun> runs = runner.run(List.of(
                    ReplayExperimentRunner.request(
                            title(plan, pair) + " on one side", pair.suspect().setup(), plan),
                    ReplayExperimentRunner.request(
                            title(plan, pair) + " on the other",
                            pair.reference().setup(),
                            plan)));
            DivergingReplayRuns closer =
                    runner.differing(runs.getFirst(), runs.getLast()).orElse(null);
            if (closer == null || closer.frame() > pair.frame()) {
                // The difference has gone, although each run agrees with the earlier one wherever both logged.
                return pair;
            }
            runs.forEach(run -> runner.report(run, ReplayExperiment.Status.DONE, found(closer)));
            pair = closer;
        }
        return pair;
    }

    /** For two runs of one setup. It runs the same script until two results differ again, or gives up. */
    DivergingReplayRuns narrowByChance(DivergingReplayRuns start) throws UserException {
        DivergingReplayRuns pair = start;
        List<FinishedGameRun> alike = new ArrayList<>();
        for (int tries = 0; tries < CHANCE_TRIES && !isExact(pair); tries += 2) {
            ReplayLoggingPlan plan = closerLook(pair);
            for (FinishedGameRun run : runner.runUnchecked(Collections.nCopies(
                    2,
                    ReplayExperimentRunner.request(
                            title(plan, pair), pair.suspect().setup(), plan)))) {
                alike.removeIf(earlier -> !earlier.plan().equals(plan));
                alike.add(run);
                DivergingReplayRuns closer = alike.size() == 1
                        ? null
                        : runner.differing(run, alike.getFirst()).orElse(null);
                runner.report(run, ReplayExperiment.Status.DONE, closer == null ? "no difference yet" : found(closer));
                pair = closer == null || isExact(pair) ? pair : closer;
            }
        }
        return pair;
    }

    /** Whether both runs traced the frame, and logged the state of the one before. */
    static boolean isExact(DivergingReplayRuns pair) {
        return Stream.of(pair.suspect(), pair.reference())
                .allMatch(run -> run.plan().traces(pair.frame()) && lastAgreedState(pair) >= pair.frame() - 1);
    }

    /** The frame before the first that both runs have, if no state has agreed. */
    private static long lastAgreedState(DivergingReplayRuns pair) {
        long beforeStart = Math.max(
                        pair.suspect().frames().first(),
                        pair.reference().frames().first())
                - 1;
        return Math.max(
                beforeStart,
                Math.min(
                        pair.suspect().plan().lastStateBefore(pair.frame()).orElse(beforeStart),
                        pair.reference().plan().lastStateBefore(pair.frame()).orElse(beforeStart)));
    }

    private ReplayLoggingPlan closerLook(DivergingReplayRuns pair) {
        FrameRange match = pair.suspect().setup().inputs().frames();
        long stateBytes = Math.max(
                1, Math.max(pair.suspect().stateBytes(), pair.reference().stateBytes()));
        long states = Math.clamp(STATE_BYTES_PER_RUN / stateBytes, MIN_STATES, MAX_STATES);
        // From the start if that fits, which also finds a difference that healed between two samples.
        long from =
                pair.frame() - match.first() <= states ? match.first() : Math.max(match.first(), lastAgreedState(pair));
        boolean everyFrame = pair.frame() - from <= states;
        long tail = Math.min(match.last(), pair.frame() + TAIL);
        ReplayLoggingPlan plan = ReplayLoggingPlan.sampling(
                        new FrameRange(from, pair.frame()), states, everyFrame ? Math.max(tail, horizon) : tail)
                .tracing(new FrameRange(everyFrame ? from : pair.frame() - 1, tail));
        // So that a difference which the hash misses does not seem to end with the trace.
        plan = plan.alsoSampling(plan.lastFrame());
        // The state that a joiner should have read back.
        ReplayRunSetup.Join join = pair.suspect().setup().join();
        return join == null ? plan : plan.alsoSampling(join.frame());
    }

    private static String title(ReplayLoggingPlan plan, DivergingReplayRuns pair) {
        FrameRange unknown = new FrameRange(lastAgreedState(pair) + 1, pair.frame());
        return (plan.traces(unknown.first()) ? "Trace " : "Sample the states of ") + MessagePhrases.frames(unknown);
    }

    private static String found(DivergingReplayRuns pair) {
        return isExact(pair)
                ? "the first difference is at frame " + pair.frame()
                : "the first difference lies in "
                        + MessagePhrases.frames(new FrameRange(lastAgreedState(pair) + 1, pair.frame()));
    }
}
