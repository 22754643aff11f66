package dev.rollscope.adapters.godot;

/** Bytes or fields that the addon cannot have written. Stackless, since a search for the next record throws many. */
final class BadRecordException extends Exception {
    private final boolean outOfBytes;

    BadRecordException(String cause) {
        this(cause, false);
    }

    private BadRecordException(String cause, boolean outOfBytes) {
        super(cause, null, false, false);
        this.outOfBytes = outOfBytes;
    }

    static BadRecordException outOfBytes() {
        return new BadRecordException("a value runs past the end of its record", true);
    }

    /** The cause as a problem's message. */
    String describe() {
        return "a record is damaged: " + getMessage();
    }

    /** Whether more bytes might have made it whole. */
    boolean isOutOfBytes() {
        return outOfBytes;
    }
}
