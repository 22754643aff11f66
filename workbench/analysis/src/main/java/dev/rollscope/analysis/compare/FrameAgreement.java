package dev.rollscope.analysis.compare;

import dev.rollscope.model.PluginApi;

/** How hashes, states or inputs compared on one frame. Later constants are worse. */
@PluginApi
public enum FrameAgreement {
    NOT_LOGGED("not logged by two peers"),
    AGREES("agrees"),
    UNSETTLED("unsettled"),
    DAMAGED("damaged"),
    /** The hashes already showed a difference, so the states have not been read yet. */
    UNCHECKED("not read yet"),
    DIFFERS("differs");

    private final String label;

    FrameAgreement(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public FrameAgreement worst(FrameAgreement other) {
        return compareTo(other) >= 0 ? this : other;
    }

    /** Whether the result is definite: it agrees or it differs. */
    public boolean isAnswer() {
        return this == AGREES || this == DIFFERS;
    }
}
