package dev.rollscope.lab.netcode;

/** Bytes that do not decode. Anyone can send those, so it carries no stack trace and costs little. */
public final class MalformedException extends RuntimeException {
    public MalformedException(String message) {
        super(message, null, false, false);
    }
}
