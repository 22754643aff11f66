package dev.rollscope.lab.netcode.client;

import dev.rollscope.lab.netcode.Buffer;
import dev.rollscope.lab.netcode.Counters.Count;
import dev.rollscope.lab.netcode.NetcodeBug.Kind;
import dev.rollscope.lab.netcode.Tuning;
import dev.rollscope.lab.netcode.peer.Context;
import dev.rollscope.lab.netcode.peer.Simulation;
import dev.rollscope.lab.netcode.wire.Frames;
import java.util.Arrays;

/**
 * Prediction and rollback. Three frames matter: the head is the newest that has been run; the server's frames are here
 * up to the confirmed one; and the settled one is the newest that is known to have run on those.
 */
final class Timeline {
    private static final int NO_WRONG_GUESS = Integer.MAX_VALUE;

    private final Context context;
    private final Simulation simulation;
    private final Controls controls;
    private final SnapshotRing snapshots;
    /** Each frame's inputs, from the settled frame on: the server's, or else those that its last pass assumed. */
    private final long[][] ring;

    private final Frames history;
    private int head = -1;
    private int confirmed = -1;
    private int settled = -1;
    private int firstWrong = NO_WRONG_GUESS;

    Timeline(Context context, Simulation simulation, Controls controls) {
        this.context = context;
        this.simulation = simulation;
        this.controls = controls;
        Tuning tuning = context.tuning();
        snapshots = new SnapshotRing(tuning.ringSize(), context.host().game().saver(tuning.saving()));
        ring = new long[tuning.ringSize()][context.lobby().players()];
        history = new Frames(context.lobby().players(), 0);
    }

    int head() {
        return head;
    }

    int confirmed() {
        return confirmed;
    }

    int liveSnapshots() {
        return snapshots.live();
    }

    boolean hasRoom() {
        return confirmed + 1 < settled + ring.length;
    }

    /** Takes the server's next frame. */
    void confirm(Frames frames, int index) {
        int frame = ++confirmed;
        long[] inputs = inputsOf(frame);
        for (int player = 0; player < inputs.length; player++) {
            long real = frames.input(index, player);
            if (player != context.self() && strikes(Kind.LOST_INPUT_BIT, frame)) {
                real &= ~1L;
            }
            if (frame <= head && inputs[player] != real) {
                firstWrong = Math.min(firstWrong, frame);
            }
            inputs[player] = real;
            context.journal().input(strikes(Kind.SWALLOWED_TICK, frame) ? frame + 1 : frame, player, real);
            if (frames.isFilled(index, player)) {
                context.journal().markPlayer("input-filled", frame, player);
            }
        }
    }

    /** Undoes any wrong guess by running up to the head again, and returns whether there was one. */
    boolean correct() {
        int present = head;
        int from = firstWrong <= present && strikes(Kind.SHORT_ROLLBACK, firstWrong) ? firstWrong + 1 : firstWrong;
        firstWrong = NO_WRONG_GUESS;
        if (from <= present) {
            head = from - 1;
            simulation.meter().begin();
            long nanos = simulation.meter().copied("restore", snapshots.restore(head));
            context.journal().restore(head, false, nanos);
            context.count(Count.ROLLBACKS);
            context.counters().add(Count.RESTORE_NANOS, nanos);
            context.counters().add(Count.RERUN_PASSES, present - head);
            context.counters().raise(Count.DEEPEST_ROLLBACK, present - head);
        }
        settle();
        advanceTo(present);
        return from <= present;
    }

    /** Returns the cost in nanoseconds. */
    long advanceTo(int frame) {
        long nanos = 0;
        while (head < frame) {
            nanos += run(++head);
            settle();
        }
        return nanos;
    }

    private long run(int frame) {
        int guessed = frame > confirmed ? predict(frame) : 0;
        boolean lagging = strikes(Kind.SWALLOWED_TICK, frame);
        long[] inputs = inputsOf(lagging ? frame - 1 : frame);
        if (lagging && frame == context.host().bug().fromFrame()) {
            simulation.meter().begin();
        } else {
            simulation.step(inputs);
        }
        // No rollback goes behind the confirmed frame.
        int bytes = frame >= confirmed ? save(frame) : Simulation.NOT_SAVED;
        return simulation.finish(frame, inputs, lagging && frame - 1 <= confirmed ? 0 : guessed, confirmed, bytes);
    }

    /** Another player is taken to go on as before. Returns a bit for each such guess. */
    private int predict(int frame) {
        long[] inputs = inputsOf(frame);
        int guessed = 0;
        for (int player = 0; player < inputs.length; player++) {
            boolean known = controls.has(player, frame);
            inputs[player] = known ? controls.input(player, frame) : inputsOf(confirmed)[player];
            guessed |= known ? 0 : 1 << player;
        }
        return guessed;
    }

    private int save(int frame) {
        int bytes = snapshots.save(frame);
        context.count(Count.SAVES);
        context.counters().add(Count.SAVED_BYTES, bytes);
        context.counters().add(Count.SAVE_NANOS, simulation.meter().copied("save", bytes));
        context.counters().raise(Count.MOST_LIVE_SNAPSHOTS, snapshots.live());
        return bytes;
    }

    private void settle() {
        while (settled < Math.min(head, confirmed)) {
            simulation.settle(++settled);
            snapshots.settled(settled);
        }
    }

    /** Begins from the state that the game has just been started in. */
    void restart() {
        if (head >= 0) {
            context.journal().restore(-1, true, 0);
        }
        beginAfter(-1);
    }

    /** The same, with the server's frames from 0 on to {@link #replay}. */
    void restartWith(int frames, Buffer packed) {
        restart();
        history.unpack(packed, frames);
    }

    void join(int frame, Buffer snapshot) {
        simulation.meter().begin();
        context.host().game().load(snapshot);
        context.journal().restore(frame, true, simulation.meter().copied("load", snapshot.length()));
        beginAfter(frame);
        simulation.checkpoints().ran(frame);
        simulation.checkpoints().settled(frame);
    }

    private void beginAfter(int frame) {
        head = frame;
        confirmed = frame;
        settled = frame;
        firstWrong = NO_WRONG_GUESS;
        history.clear();
        Arrays.fill(inputsOf(frame), 0);
        snapshots.clear();
        snapshots.save(frame);
    }

    boolean isReplaying() {
        return head < history.size() - 1;
    }

    /** Runs up to so many frames of the history, and returns the cost in nanoseconds. */
    long replay(int most) {
        confirmed = history.size() - 1;
        int end = Math.min(confirmed, head + most);
        long nanos = 0;
        while (head < end) {
            history.copyInputs(head + 1, inputsOf(head + 1));
            nanos += advanceTo(head + 1);
        }
        if (!isReplaying()) {
            history.clear();
        }
        return nanos;
    }

    private long[] inputsOf(int frame) {
        return ring[Math.floorMod(frame, ring.length)];
    }

    private boolean strikes(Kind kind, int frame) {
        return context.host().bug().strikes(kind, context.self(), frame);
    }
}
