package dev.rollscope.plugins.lab.netcode.peer;

import dev.rollscope.plugins.lab.netcode.game.DeterministicGame;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;

/** Simulates one pass at a time, and reports it to the log, the checkpoints and the listener. */
public final class GameStepRunner {
    public static final int NOT_SAVED = -1;

    private final NetcodePeerContext context;
    private final DeterministicGame game;
    private final PassProfiler profiler;
    private final PeriodicHashesAndSnapshots checkpoints;

    GameStepRunner(NetcodePeerContext context) {
        this.context = context;
        game = context.host().game();
        profiler = new PassProfiler(game, context.host().logConfig());
        checkpoints = new PeriodicHashesAndSnapshots(context.lobby(), game);
    }

    public PassProfiler profiler() {
        return profiler;
    }

    public PeriodicHashesAndSnapshots checkpoints() {
        return checkpoints;
    }

    public void step(long[] inputs) {
        profiler.begin();
        game.step(inputs, profiler);
    }

    /**
     * Ends the pass that {@link #step} began, and returns its cost in nanoseconds.
     *
     * @param predicted a bit for each player whose input was predicted
     */
    public long finish(int frame, long[] inputs, int predicted, int confirmed, int savedBytes) {
        long nanos = profiler.end();
        context.count(NetcodeCounters.Count.PASSES);
        context.log().pass(frame, inputs, predicted, confirmed, savedBytes, profiler, nanos);
        checkpoints.ran(frame);
        context.host().listener().simulated(frame, nanos);
        return nanos;
    }

    public void settle(int frame) {
        checkpoints.settled(frame);
        context.log().settled(frame);
        context.host().listener().settled(frame);
    }
}
