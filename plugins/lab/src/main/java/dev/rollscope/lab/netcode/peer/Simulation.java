package dev.rollscope.lab.netcode.peer;

import dev.rollscope.lab.netcode.Counters;
import dev.rollscope.lab.netcode.Game;

/** Runs passes of the game, and tells the log, the checkpoints and the watcher of each. */
public final class Simulation {
    public static final int NOT_SAVED = -1;

    private final Context context;
    private final Game game;
    private final Meter meter;
    private final Checkpoints checkpoints;

    Simulation(Context context) {
        this.context = context;
        game = context.host().game();
        meter = new Meter(game, context.host().recording());
        checkpoints = new Checkpoints(context.lobby(), game);
    }

    public Meter meter() {
        return meter;
    }

    public Checkpoints checkpoints() {
        return checkpoints;
    }

    public void step(long[] inputs) {
        meter.begin();
        game.step(inputs, meter);
    }

    /**
     * Ends the pass that {@link #step} began, and returns its cost in nanoseconds.
     *
     * @param guessed a bit for each player whose input was a guess
     */
    public long finish(int frame, long[] inputs, int guessed, int confirmed, int savedBytes) {
        long nanos = meter.end();
        context.count(Counters.Count.PASSES);
        context.journal().pass(frame, inputs, guessed, confirmed, savedBytes, meter, nanos);
        checkpoints.ran(frame);
        context.host().watcher().ran(frame, nanos);
        return nanos;
    }

    public void settle(int frame) {
        checkpoints.settled(frame);
        context.host().watcher().settled(frame);
    }
}
