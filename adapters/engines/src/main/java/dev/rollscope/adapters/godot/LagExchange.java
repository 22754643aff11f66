package dev.rollscope.adapters.godot;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What one peer said of its lag to another, and what it heard of the other's. Each message carries the sender's lag, so
 * in one match the heard of either side repeats the said of the other. Network jitter makes that a fingerprint which
 * needs no clock and survives a desync.
 */
final class LagExchange {
    private static final int SAMPLES = 1_000;

    /** A lag at the moment when this was the sender's newest input tick. */
    private record Sample(long inputTick, long lag) {}

    private final Set<Sample> said = new HashSet<>();

    /** Only changes: a steady lag is the same in every match on a quiet network. */
    private final List<Sample> heard = new ArrayList<>();

    private long newestInputTick;
    private long newestReceived;

    /** How many heard lags could be looked up on the other side, and how many of them were there. */
    record Echo(int checked, int found) {
        Echo plus(Echo other) {
            return new Echo(checked + other.checked, found + other.found);
        }
    }

    /** A skipped step takes no new input, so its messages end one tick earlier than the one it was to take. */
    void add(Entry.Lag lag, long nextInputTick, boolean skipped) {
        if (said.size() >= SAMPLES || heard.size() >= SAMPLES) {
            return;
        }
        int behind = skipped ? 1 : 0;
        newestInputTick = nextInputTick - behind;
        said.add(new Sample(newestInputTick, lag.local() - behind));
        long received = nextInputTick - lag.local();
        if (received > newestReceived && (heard.isEmpty() || heard.getLast().lag != lag.remote())) {
            heard.add(new Sample(received, lag.remote()));
        }
        newestReceived = received;
    }

    Echo heardFrom(LagExchange other) {
        int checked = 0;
        int found = 0;
        for (Sample sample : heard) {
            if (sample.inputTick <= other.newestInputTick) {
                checked++;
                found += other.said.contains(sample) ? 1 : 0;
            }
        }
        return new Echo(checked, found);
    }
}
