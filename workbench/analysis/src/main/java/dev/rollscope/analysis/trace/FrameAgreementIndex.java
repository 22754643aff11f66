package dev.rollscope.analysis.trace;

import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.function.IntFunction;

/** How each frame compared, indexed to give the worst result of any range quickly. */
@PluginApi
public final class FrameAgreementIndex {
    private static final List<FrameAgreement> BY_SEVERITY = List.of(FrameAgreement.values());

    private final FrameSeries severity;

    public FrameAgreementIndex(FrameSet frames, IntFunction<FrameAgreement> ofSlot) {
        severity = new FrameSeries(frames, slot -> BY_SEVERITY.indexOf(ofSlot.apply(slot)));
    }

    public FrameAgreement worst(long first, long last) {
        double worst = severity.max(first, last);
        return Double.isNaN(worst) ? FrameAgreement.NOT_LOGGED : BY_SEVERITY.get((int) worst);
    }
}
