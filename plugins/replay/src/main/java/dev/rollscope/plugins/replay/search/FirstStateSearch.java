package dev.rollscope.plugins.replay.search;

import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.replay.game.GameRun;
import dev.rollscope.plugins.replay.script.DetailPlan;
import dev.rollscope.plugins.replay.script.RunSetup;
import dev.rollscope.session.io.UserException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the first frame on which two runs' states differ, and traces it. Each round logs as many states as fit a
 * budget, between the last state that agreed and the first known difference.
 */
final class FirstStateSearch {
    private static final long STATE_BYTES_PER_RUN = 8 << 20;
    private static final long MIN_STATES = 16;
    private static final long MAX_STATES = 4_096;
    /** Frames after the difference, which show how it spreads. */
    private static final long TAIL = 8;
    /** A fault that strikes on one run in five is missed in this many tries once in 200 times. */
    private static final int CHANCE_TRIES = 24;

    private final ExperimentRunner runner;

    private final long horizon;

    /** The runs that trace the difference go on to {@code horizon}, so that they show when the hashes notice it. */
    FirstStateSearch(ExperimentRunner runner, long horizon) {
        this.runner = runner;
        this.horizon = horizon;
    }

    RunPair narrow(RunPair start) throws UserException, ExperimentRunner.UnrepeatableException {
        RunPair pair = start;
        while (!isExact(pair)) {
            DetailPlan plan = closerLook(pair);
            List<GameRun> runs = runner.run(List.of(
                    ExperimentRunner.request(
                            title(plan, pair) + " on one side", pair.suspect().setup(), plan),
                    ExperimentRunner.request(
                            title(plan, pair) + " on the other",
                            pair.reference().setup(),
                            plan)));
            RunPair closer = runner.differing(runs.getFirst(), runs.getLast()).orElse(null);
            if (closer == null || closer.frame() > pair.frame()) {
                // The difference has gone, although each run agrees with the earlier one wherever both logged.
                return pair;
            }
            runs.forEach(run -> runner.report(run, Experiment.Status.DONE, found(closer)));
            pair = closer;
        }
        return pair;
    }

    /** For two runs of one setup. It runs the same script until two results differ again, or gives up. */
    RunPair narrowByChance(RunPair start) throws UserException {
        RunPair pair = start;
        List<GameRun> alike = new ArrayList<>();
        for (int tries = 0; tries < CHANCE_TRIES && !isExact(pair); tries += 2) {
            DetailPlan plan = closerLook(pair);
            for (GameRun run : runner.runUnchecked(Collections.nCopies(
                    2,
                    ExperimentRunner.request(title(plan, pair), pair.suspect().setup(), plan)))) {
                alike.removeIf(earlier -> !earlier.plan().equals(plan));
                alike.add(run);
                RunPair closer = alike.size() == 1
                        ? null
                        : runner.differing(run, alike.getFirst()).orElse(null);
                runner.report(run, Experiment.Status.DONE, closer == null ? "no difference yet" : found(closer));
                pair = closer == null || isExact(pair) ? pair : closer;
            }
        }
        return pair;
    }

    /** Whether both runs traced the frame, and logged the state of the one before. */
    static boolean isExact(RunPair pair) {
        return Stream.of(pair.suspect(), pair.reference())
                .allMatch(run -> run.plan().traces(pair.frame()) && lastAgreedState(pair) >= pair.frame() - 1);
    }

    /** The frame before the first that both runs have, if no state has agreed. */
    private static long lastAgreedState(RunPair pair) {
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

    private DetailPlan closerLook(RunPair pair) {
        FrameRange match = pair.suspect().setup().inputs().frames();
        long stateBytes = Math.max(
                1, Math.max(pair.suspect().stateBytes(), pair.reference().stateBytes()));
        long states = Math.clamp(STATE_BYTES_PER_RUN / stateBytes, MIN_STATES, MAX_STATES);
        // From the start if that fits, which also finds a difference that healed between two samples.
        long from =
                pair.frame() - match.first() <= states ? match.first() : Math.max(match.first(), lastAgreedState(pair));
        boolean everyFrame = pair.frame() - from <= states;
        long tail = Math.min(match.last(), pair.frame() + TAIL);
        DetailPlan plan = DetailPlan.sampling(
                        new FrameRange(from, pair.frame()), states, everyFrame ? Math.max(tail, horizon) : tail)
                .tracing(new FrameRange(everyFrame ? from : pair.frame() - 1, tail));
        // So that a difference which the hash misses does not seem to end with the trace.
        plan = plan.alsoSampling(plan.lastFrame());
        // The state that a joiner should have read back.
        RunSetup.Join join = pair.suspect().setup().join();
        return join == null ? plan : plan.alsoSampling(join.frame());
    }

    private static String title(DetailPlan plan, RunPair pair) {
        FrameRange unknown = new FrameRange(lastAgreedState(pair) + 1, pair.frame());
        return (plan.traces(unknown.first()) ? "Trace " : "Sample the states of ") + Wording.frames(unknown);
    }

    private static String found(RunPair pair) {
        return isExact(pair)
                ? "the first difference is at frame " + pair.frame()
                : "the first difference lies in "
                        + Wording.frames(new FrameRange(lastAgreedState(pair) + 1, pair.frame()));
    }
}
