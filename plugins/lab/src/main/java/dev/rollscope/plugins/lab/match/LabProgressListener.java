package dev.rollscope.plugins.lab.match;

import java.util.concurrent.CancellationException;

/** Told now and then how far the work has come, on the thread that does it. */
public interface LabProgressListener {
    LabProgressListener NONE = fraction -> true;

    /** From 0 to 1. Return false to stop the work, which then throws {@link CancellationException}. */
    boolean proceed(double fraction);

    default void report(double fraction) {
        if (!proceed(Math.clamp(fraction, 0.0, 1.0))) {
            throw new CancellationException();
        }
    }

    /** For one of so many equal parts of the work. */
    default LabProgressListener part(int index, int parts) {
        return fraction -> proceed((index + fraction) / parts);
    }
}
