package dev.rollscope.plugins.lab.netcode.peer;

import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.plugins.lab.netcode.game.DeterministicGame;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import java.util.BitSet;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps a hash every 5 seconds and a snapshot every 30, and both for the last frame. Only settled ones are used. */
public final class PeriodicHashesAndSnapshots {
    private static final int HASH_SECONDS = 5;
    private static final int HASHES_PER_SNAPSHOT = 6;

    private final DeterministicGame game;
    private final int period;
    private final int lastFrame;
    private final int[] hashes;
    private final @Nullable VarintBuffer[] snapshots;
    private final BitSet settled = new BitSet();

    PeriodicHashesAndSnapshots(AgreedMatchParameters lobby, DeterministicGame game) {
        this.game = game;
        period = HASH_SECONDS * lobby.settings().tickRate();
        lastFrame = lobby.lastFrame();
        hashes = new int[lastFrame / period + 1];
        snapshots = new VarintBuffer[hashes.length];
    }

    public boolean isDue(int frame) {
        return frame >= 0 && ((frame + 1) % period == 0 || frame == lastFrame);
    }

    public void ran(int frame) {
        if (!isDue(frame)) {
            return;
        }
        int index = frame / period;
        hashes[index] = game.hash();
        settled.clear(index);
        if ((index + 1) % HASHES_PER_SNAPSHOT == 0 || frame == lastFrame) {
            VarintBuffer snapshot = Objects.requireNonNullElseGet(snapshots[index], VarintBuffer::new);
            game.save(snapshot.clear());
            snapshots[index] = snapshot;
        }
    }

    public void settled(int frame) {
        if (isDue(frame)) {
            settled.set(frame / period);
        }
    }

    /** The newest settled frame that has a hash, or -1. */
    public int newestFrame() {
        return frameAt(settled.length() - 1);
    }

    public int hash(int frame) {
        return hashes[frame / period];
    }

    SortedMap<Integer, byte[]> snapshots() {
        SortedMap<Integer, byte[]> kept = new TreeMap<>();
        settled.stream().forEach(index -> {
            VarintBuffer snapshot = snapshots[index];
            if (snapshot != null) {
                kept.put(frameAt(index), snapshot.toArray());
            }
        });
        return kept;
    }

    private int frameAt(int index) {
        return Math.min(lastFrame, (index + 1) * period - 1);
    }
}
