package dev.rollscope.model.layout;

/** The bytes do not match their layout. */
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
