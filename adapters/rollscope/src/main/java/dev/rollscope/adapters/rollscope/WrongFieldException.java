package dev.rollscope.adapters.rollscope;

/** A record is well-formed JSON, but one of its fields is missing or not what the format says. */
final class WrongFieldException extends Exception {
    WrongFieldException(Field field, String complaint) {
        super(field + " " + complaint, null, false, false);
    }

    String reason() {
        return String.valueOf(getMessage());
    }
}
