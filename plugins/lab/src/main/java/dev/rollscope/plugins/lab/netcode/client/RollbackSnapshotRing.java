package dev.rollscope.plugins.lab.netcode.client;

import dev.rollscope.plugins.lab.netcode.game.RollbackSnapshotSerializer;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The snapshots that a rollback may need. One goes back to the pool as soon as a later frame is settled. */
final class RollbackSnapshotRing {
    private final RollbackSnapshotSerializer saver;
    private final @Nullable VarintBuffer[] slots;
    private final int[] frames;
    private final Deque<VarintBuffer> pool = new ArrayDeque<>();
    private int live;

    RollbackSnapshotRing(int size, RollbackSnapshotSerializer saver) {
        this.saver = saver;
        slots = new VarintBuffer[size];
        frames = new int[size];
    }

    int live() {
        return live;
    }

    /** Returns the size in bytes. */
    int save(int frame) {
        int slot = Math.floorMod(frame, slots.length);
        VarintBuffer snapshot = slots[slot];
        if (snapshot == null) {
            snapshot = pool.isEmpty() ? new VarintBuffer() : pool.pop();
            slots[slot] = snapshot;
            live++;
        }
        frames[slot] = frame;
        saver.save(snapshot.clear());
        return snapshot.length();
    }

    /** Returns the size in bytes. */
    int restore(int frame) {
        VarintBuffer snapshot = find(frame);
        if (snapshot == null) {
            throw new IllegalStateException("The ring has no snapshot of frame " + frame + ".");
        }
        saver.restore(snapshot.rewind());
        return snapshot.length();
    }

    void settled(int frame) {
        if (find(frame - 1) != null) {
            release(Math.floorMod(frame - 1, slots.length));
        }
        VarintBuffer oldest = find(frame);
        if (oldest != null) {
            saver.forgetBefore(oldest.rewind());
        }
    }

    void clear() {
        for (int slot = 0; slot < slots.length; slot++) {
            release(slot);
        }
    }

    private void release(int slot) {
        VarintBuffer snapshot = slots[slot];
        if (snapshot != null) {
            pool.push(snapshot);
            slots[slot] = null;
            live--;
        }
    }

    private @Nullable VarintBuffer find(int frame) {
        int slot = Math.floorMod(frame, slots.length);
        return frames[slot] == frame ? slots[slot] : null;
    }
}
