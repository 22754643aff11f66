package dev.rollscope.adapters.godot.recording;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The acknowledgements that one peer sent to another and received from it, worked out from the two lags that each step
 * logs. A peer can only receive what the other sent, and network jitter makes the sequence unique to a match. So it
 * pairs logs without a clock, and even after a desync.
 */
final class GodotAckHistory {
    private static final int SAMPLED_STEPS = 1_000;

    /** This many impossible acknowledgements rule out a pair however many were checked, so checking stops. */
    private static final int MAX_IMPOSSIBLE = 25;

    // One element for each physics step. The first two lists never decrease.
    private final IntArrayList inputTicks = new IntArrayList();
    private final IntArrayList acknowledged = new IntArrayList();
    private final IntArrayList remoteLags = new IntArrayList();
    private long newestReceived;

    /**
     * The result of checking the acknowledgements that one peer received against those that the other sent.
     *
     * @param changes how often the remote lag changed; a steady lag proves nothing, since every quiet network has one
     * @param impossible how many the other peer cannot have sent; a flipped byte can cause a few
     */
    record CrossCheck(int checked, int changes, int impossible) {
        CrossCheck plus(CrossCheck other) {
            return new CrossCheck(checked + other.checked, changes + other.changes, impossible + other.impossible);
        }

        boolean isContradicted() {
            return impossible > 2 + checked / 100;
        }

        boolean isConvincing() {
            return changes >= 60 && impossible <= changes / 50;
        }

        boolean isSuggestive() {
            return changes >= 12 && impossible == 0;
        }

        double errorRate() {
            return (double) impossible / Math.max(1, checked);
        }
    }

    /** Adds one physics step. A skipped step still sends messages, but takes no new input. */
    void add(GodotLogEntry.Lag lag, long nextInputTick, boolean skipped) {
        if (inputTicks.size() < SAMPLED_STEPS) {
            inputTicks.add((int) (skipped ? nextInputTick - 1 : nextInputTick));
            acknowledged.add((int) (nextInputTick - lag.local()));
            remoteLags.add((int) lag.remote());
        }
    }

    void received(long[] ticks) {
        if (ticks.length > 0) {
            newestReceived = ticks[ticks.length - 1];
        }
    }

    void trim() {
        List.of(inputTicks, acknowledged, remoteLags).forEach(IntArrayList::trim);
    }

    long newestReceived() {
        return newestReceived;
    }

    /**
     * Messages can overtake each other, so an acknowledgement may be newer than the input it came with, never older.
     */
    CrossCheck checkAgainst(GodotAckHistory other) {
        int checked = 0;
        int changes = 0;
        int impossible = 0;
        for (int step = 1; step < acknowledged.size() && impossible < MAX_IMPOSSIBLE; step++) {
            long received = acknowledged.getInt(step);
            long ack = received - remoteLags.getInt(step);
            int sentIn = other.firstStepWith(received);
            if (received != acknowledged.getInt(step - 1) && sentIn >= 0 && ack <= other.acknowledged.topInt()) {
                checked++;
                changes += remoteLags.getInt(step) == remoteLags.getInt(step - 1) ? 0 : 1;
                impossible += ack >= other.acknowledged.getInt(sentIn) && search(other.acknowledged, ack) >= 0 ? 0 : 1;
            }
        }
        return new CrossCheck(checked, changes, impossible);
    }

    /** Negative if no sampled step took this input. */
    private int firstStepWith(long inputTick) {
        int step = search(inputTicks, inputTick);
        while (step > 0 && inputTicks.getInt(step - 1) == inputTick) {
            step--;
        }
        return step;
    }

    private static int search(IntArrayList rising, long value) {
        return Arrays.binarySearch(rising.elements(), 0, rising.size(), (int) value);
    }
}
