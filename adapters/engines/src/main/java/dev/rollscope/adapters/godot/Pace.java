package dev.rollscope.adapters.godot;

import java.util.Arrays;
import java.util.OptionalDouble;

/** When a peer's physics steps began, and how many it took a second. */
final class Pace {
    private static final int SAMPLED_STEPS = 1_200;
    private static final int SPAN_STEPS = 120;
    private static final int FEWEST_STEPS = 20;

    private final double[] times = new double[SAMPLED_STEPS];
    private int count;

    void step(double timeMs) {
        if (count < times.length && Double.isFinite(timeMs)) {
            times[count++] = timeMs;
        }
    }

    /** NaN for a log without times. */
    double startMs() {
        return count == 0 ? Double.NaN : times[0];
    }

    boolean beginsLike(Pace other) {
        int shared = Math.min(count, other.count);
        return (shared > 0 || count == other.count) && Arrays.equals(times, 0, shared, other.times, 0, shared);
    }

    /** From the median of many spans, which a hitch does not move. Godot's rate is a whole number. */
    OptionalDouble tickRate() {
        if (count < FEWEST_STEPS) {
            return OptionalDouble.empty();
        }
        int span = Math.min(SPAN_STEPS, count / 2);
        double[] durations = new double[count - span];
        for (int i = 0; i < durations.length; i++) {
            durations[i] = times[i + span] - times[i];
        }
        Arrays.sort(durations);
        double rate = Math.rint(1_000 * span / durations[durations.length / 2]);
        return rate >= 1 && Double.isFinite(rate) ? OptionalDouble.of(rate) : OptionalDouble.empty();
    }
}
