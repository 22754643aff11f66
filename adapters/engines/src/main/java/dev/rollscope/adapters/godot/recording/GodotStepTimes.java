package dev.rollscope.adapters.godot.recording;

import java.util.Arrays;
import java.util.OptionalDouble;

/** When a peer's physics steps began, and how many it took a second. */
final class GodotStepTimes {
    private static final int SAMPLED_STEPS = 1_200;
    private static final int SPAN_STEPS = 120;
    private static final int FEWEST_STEPS = 20;

    private final double[] times = new double[SAMPLED_STEPS];
    private int count;

    void add(double timeMs) {
        if (count < times.length && Double.isFinite(timeMs)) {
            times[count++] = timeMs;
        }
    }

    /** The times of the first steps, which only a copy of the log shares. */
    double[] first() {
        return Arrays.copyOf(times, Math.min(count, FEWEST_STEPS));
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
