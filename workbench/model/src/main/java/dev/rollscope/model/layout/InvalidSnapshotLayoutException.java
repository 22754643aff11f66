package dev.rollscope.model.layout;

import dev.rollscope.model.PluginApi;

/** A layout's JSON is invalid. The message gives the place and the cause, and is written to follow a colon. */
@PluginApi
public final class InvalidSnapshotLayoutException extends Exception {
    InvalidSnapshotLayoutException(String place, String cause) {
        super(place.isEmpty() ? cause : place + ": " + cause, null, false, false);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
