package dev.rollscope.adapters.rollscope.schema;

/** A record is well-formed JSON, but one of its fields is missing or not what the format says. */
public final class InvalidFieldException extends Exception {
    public InvalidFieldException(NativeField field, String complaint) {
        super(field + " " + complaint, null, false, false);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
