package dev.rollscope.plugins.lab.netcode.wire;

/** Thrown for bytes that do not decode. Anyone can send those, so it skips the cost of a stack trace. */
public final class MalformedPacketException extends RuntimeException {
    public MalformedPacketException(String message) {
        super(message, null, false, false);
    }
}
