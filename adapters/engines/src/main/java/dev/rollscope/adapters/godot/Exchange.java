package dev.rollscope.adapters.godot;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The acknowledgements that one peer sent to another and heard from it. Each message says up to which tick its sender
 * has the receiver's input, and the two logged lags give both numbers away. In one match a peer can hear only what the
 * other sent, and network jitter makes that a fingerprint which needs no clock and survives a desync.
 */
final class Exchange {
    private static final int SAMPLED_STEPS = 1_000;

    /** An acknowledgement that had been heard once the sender's input was in up to a tick. */
    private record Heard(long inputTick, long acknowledged, boolean lagChanged) {}

    private final Set<Long> sent = new HashSet<>();
    private final Map<Long, Long> firstSentWithInput = new HashMap<>();
    private final List<Heard> heard = new ArrayList<>();
    private int steps;
    private long newestSent;
    private long newestReceived;

    /**
     * @param changes how often the heard lag changed; a steady one is the same in every match on a quiet network
     * @param impossible how many acknowledgements the other side cannot have sent; a flipped byte can cause a few
     */
    record Echo(int checked, int changes, int impossible) {
        Echo plus(Echo other) {
            return new Echo(checked + other.checked, changes + other.changes, impossible + other.impossible);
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

        double doubt() {
            return (double) impossible / Math.max(1, checked);
        }
    }

    /** Adds one physics step. A skipped one sends messages too, but takes no new input. */
    void add(Entry.Lag lag, long nextInputTick, boolean skipped) {
        if (++steps > SAMPLED_STEPS) {
            return;
        }
        long received = nextInputTick - lag.local();
        newestSent = received;
        sent.add(received);
        if (!skipped) {
            firstSentWithInput.put(nextInputTick, received);
        }
        Heard last = heard.isEmpty() ? new Heard(0, 0, false) : heard.getLast();
        if (received != last.inputTick) {
            heard.add(new Heard(received, received - lag.remote(), lag.remote() != last.inputTick - last.acknowledged));
        }
    }

    void received(long[] ticks) {
        if (ticks.length > 0) {
            newestReceived = ticks[ticks.length - 1];
        }
    }

    long newestReceived() {
        return newestReceived;
    }

    /** Later messages can overtake, so what was heard may be newer than what came with that input, but never older. */
    Echo checkAgainst(Exchange other) {
        int checked = 0;
        int changes = 0;
        int impossible = 0;
        for (Heard one : heard) {
            Long sentWithInput = other.firstSentWithInput.get(one.inputTick);
            if (sentWithInput != null && one.acknowledged <= other.newestSent) {
                checked++;
                changes += one.lagChanged ? 1 : 0;
                impossible += one.acknowledged >= sentWithInput && other.sent.contains(one.acknowledged) ? 0 : 1;
            }
        }
        return new Echo(checked, changes, impossible);
    }
}
