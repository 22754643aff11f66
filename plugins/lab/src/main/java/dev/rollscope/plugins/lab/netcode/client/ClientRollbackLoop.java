package dev.rollscope.plugins.lab.netcode.client;

import dev.rollscope.plugins.lab.netcode.config.NetcodeBug.Kind;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters.Count;
import dev.rollscope.plugins.lab.netcode.peer.GameStepRunner;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeerContext;
import dev.rollscope.plugins.lab.netcode.wire.MultiFrameInputPayload;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import java.util.Arrays;

/** Predicts missing inputs, and rolls back and resimulates after a misprediction. {@code head} is the newest simulated
 * frame, {@code confirmed} the newest with the server's inputs, and {@code settled} the newest simulated with those.
 */
final class ClientRollbackLoop {
    private static final int NO_MISPREDICTION = Integer.MAX_VALUE;

    private final NetcodePeerContext context;
    private final GameStepRunner simulation;
    private final LocalInputQueue localInputs;
    private final RollbackSnapshotRing snapshots;
    /** Each frame's inputs from the settled frame on: confirmed, or as its last pass predicted them. */
    private final long[][] ring;

    private final MultiFrameInputPayload history;
    private int head = -1;
    private int confirmed = -1;
    private int settled = -1;
    private int firstMispredicted = NO_MISPREDICTION;

    ClientRollbackLoop(NetcodePeerContext context, GameStepRunner simulation, LocalInputQueue localInputs) {
        this.context = context;
        this.simulation = simulation;
        this.localInputs = localInputs;
        NetcodeSettings settings = context.settings();
        snapshots = new RollbackSnapshotRing(
                settings.ringSize(), context.host().game().saver(settings.saving()));
        ring = new long[settings.ringSize()][context.lobby().players()];
        history = new MultiFrameInputPayload(context.lobby().players(), 0);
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
    void confirm(MultiFrameInputPayload frames, int index) {
        int frame = ++confirmed;
        long[] inputs = inputsOf(frame);
        for (int player = 0; player < inputs.length; player++) {
            long real = frames.input(index, player);
            if (player != context.self() && hasBug(Kind.LOST_INPUT_BIT, frame)) {
                real &= ~1L;
            }
            if (frame <= head && inputs[player] != real) {
                firstMispredicted = Math.min(firstMispredicted, frame);
            }
            inputs[player] = real;
            context.log().input(hasBug(Kind.SWALLOWED_TICK, frame) ? frame + 1 : frame, player, real);
            if (frames.isFilled(index, player)) {
                context.log().markPlayer("input-filled", frame, player);
            }
        }
    }

    /** Restores the snapshot before the first misprediction, resimulates up to the head, and returns whether it did. */
    boolean rollBackIfMispredicted() {
        int present = head;
        int from = firstMispredicted <= present && hasBug(Kind.SHORT_ROLLBACK, firstMispredicted)
                ? firstMispredicted + 1
                : firstMispredicted;
        firstMispredicted = NO_MISPREDICTION;
        if (from <= present) {
            head = from - 1;
            simulation.profiler().begin();
            long nanos = simulation.profiler().endCopyZone("restore", snapshots.restore(head));
            context.log().restore(head, false, nanos);
            context.count(Count.ROLLBACKS);
            context.count(Count.RESTORE_NANOS, nanos);
            context.count(Count.RERUN_PASSES, present - head);
            context.counters().keepMax(Count.DEEPEST_ROLLBACK, present - head);
        }
        settle();
        advanceTo(present);
        return from <= present;
    }

    /** Returns the cost in nanoseconds. */
    long advanceTo(int frame) {
        long nanos = 0;
        while (head < frame) {
            nanos += simulate(++head);
            settle();
        }
        return nanos;
    }

    private long simulate(int frame) {
        int predicted = frame > confirmed ? predict(frame) : 0;
        boolean lagging = hasBug(Kind.SWALLOWED_TICK, frame);
        long[] inputs = inputsOf(lagging ? frame - 1 : frame);
        if (lagging && frame == context.host().bug().fromFrame()) {
            simulation.profiler().begin();
        } else {
            simulation.step(inputs);
        }
        // No rollback goes behind the confirmed frame.
        int bytes = frame >= confirmed ? save(frame) : GameStepRunner.NOT_SAVED;
        return simulation.finish(frame, inputs, lagging && frame - 1 <= confirmed ? 0 : predicted, confirmed, bytes);
    }

    /** Repeats each remote player's last confirmed input. Returns a bit for each player who was predicted. */
    private int predict(int frame) {
        long[] inputs = inputsOf(frame);
        int predicted = 0;
        for (int player = 0; player < inputs.length; player++) {
            boolean known = localInputs.has(player, frame);
            inputs[player] = known ? localInputs.input(player, frame) : inputsOf(confirmed)[player];
            predicted |= known ? 0 : 1 << player;
        }
        return predicted;
    }

    private int save(int frame) {
        int bytes = snapshots.save(frame);
        context.count(Count.SAVES);
        context.count(Count.SAVED_BYTES, bytes);
        context.count(Count.SAVE_NANOS, simulation.profiler().endCopyZone("save", bytes));
        context.counters().keepMax(Count.MOST_LIVE_SNAPSHOTS, snapshots.live());
        return bytes;
    }

    private void settle() {
        while (settled < Math.min(head, confirmed)) {
            simulation.settle(++settled);
            snapshots.settled(settled);
        }
    }

    /** Begins again at frame 0. The game must just have been started. */
    void restart() {
        if (head >= 0) {
            context.log().restore(-1, true, 0);
        }
        beginAfter(-1);
    }

    /** Like {@link #restart}, with the server's input history for {@link #replay}. */
    void restartWith(int frames, VarintBuffer packed) {
        restart();
        history.unpack(packed, frames);
    }

    void join(int frame, VarintBuffer snapshot) {
        simulation.profiler().begin();
        context.host().game().load(snapshot);
        context.log().restore(frame, true, simulation.profiler().endCopyZone("load", snapshot.length()));
        beginAfter(frame);
        simulation.checkpoints().ran(frame);
        simulation.checkpoints().settled(frame);
    }

    private void beginAfter(int frame) {
        head = frame;
        confirmed = frame;
        settled = frame;
        firstMispredicted = NO_MISPREDICTION;
        history.clear();
        Arrays.fill(inputsOf(frame), 0);
        snapshots.clear();
        snapshots.save(frame);
    }

    boolean isReplaying() {
        return head < history.size() - 1;
    }

    /** Simulates at most this many frames of the history, and returns the cost in nanoseconds. */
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

    private boolean hasBug(Kind kind, int frame) {
        return context.host().bug().isActive(kind, context.self(), frame);
    }
}
