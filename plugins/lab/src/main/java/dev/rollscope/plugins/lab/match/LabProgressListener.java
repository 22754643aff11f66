package dev.rollscope.plugins.lab.match;

/** Told how far the work has come, on the thread that does it. Throw {@code CancellationException} to stop it. */
public interface LabProgressListener {
    LabProgressListener NONE = _ -> {};

    /** From 0 to 1. */
    void report(double fraction);
}
