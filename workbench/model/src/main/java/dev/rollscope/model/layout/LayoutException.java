package dev.rollscope.model.layout;

/** A layout's JSON is invalid. The message gives the place and the cause, and is written to follow a colon. */
public final class LayoutException extends Exception {
    LayoutException(String place, String cause) {
        super(place.isEmpty() ? cause : place + ": " + cause, null, false, false);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
