package dev.rollscope.analysis.peer;

import dev.rollscope.model.PluginApi;

/** Whether a peer's result for a frame may be compared, and if not, why. */
@PluginApi
public enum FrameSettledStatus {
    NOT_RUN("not run"),
    SETTLED("settled"),
    UNCONFIRMED("not confirmed"),
    SUPERSEDED("rolled back, not resimulated"),
    /** Its correction may have been lost to a gap or damage. */
    DOUBTFUL("in doubt after lost records");

    private final String label;

    FrameSettledStatus(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
