package dev.rollscope.model.layout;

/** A layout is wrong. The message says where in it and why, to follow a colon. */
public final class LayoutException extends Exception {
    LayoutException(String place, String cause) {
        super(place.isEmpty() ? cause : place + ": " + cause, null, false, false);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
