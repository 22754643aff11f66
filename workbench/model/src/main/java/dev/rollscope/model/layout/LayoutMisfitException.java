package dev.rollscope.model.layout;

/** Bytes are not what their layout says. */
final class LayoutMisfitException extends Exception {
    private final boolean truncated;

    LayoutMisfitException(String message, boolean ranOut) {
        super(message, null, false, false);
        this.truncated = ranOut;
    }

    boolean truncated() {
        return truncated;
    }
}
