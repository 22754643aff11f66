package dev.rollscope.plugins.lab.netcode.wire;

/** Bytes that do not decode. Anyone can send those, so it carries no stack trace and costs little. */
public final class MalformedPacketException extends RuntimeException {
    public MalformedPacketException(String message) {
        super(message, null, false, false);
    }
}
