package dev.rollscope.model.layout;

/** Bytes are not what their layout says. */
final class Misfit extends Exception {
    private final boolean ranOut;

    Misfit(String message, boolean ranOut) {
        super(message, null, false, false);
        this.ranOut = ranOut;
    }

    boolean ranOut() {
        return ranOut;
    }
}
