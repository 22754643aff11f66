package dev.rollscope.analysis.trace;

import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.peer.Frames;
import java.util.List;
import java.util.function.IntFunction;

/** An agreement per frame, of which any range gives its worst. */
public final class Strip {
    private static final List<Agreement> BY_SEVERITY = List.of(Agreement.values());

    private final Series severity;

    public Strip(Frames frames, IntFunction<Agreement> ofSlot) {
        severity = new Series(frames, slot -> BY_SEVERITY.indexOf(ofSlot.apply(slot)));
    }

    public Agreement worst(long first, long last) {
        double worst = severity.max(first, last);
        return Double.isNaN(worst) ? Agreement.NOT_LOGGED : BY_SEVERITY.get((int) worst);
    }
}
