package dev.rollscope.adapters.godot.variant;

/** Bytes or fields that the addon cannot have written. Stackless, since a search for the next record throws many. */
public final class GodotRecordException extends Exception {
    private final boolean outOfBytes;

    public GodotRecordException(String cause) {
        this(cause, false);
    }

    private GodotRecordException(String cause, boolean outOfBytes) {
        super(cause, null, false, false);
        this.outOfBytes = outOfBytes;
    }

    static GodotRecordException outOfBytes() {
        return new GodotRecordException("a value runs past the end of its record", true);
    }

    /** The cause as a problem's message. */
    public String describe() {
        return "a record is damaged: " + getMessage();
    }

    /** Whether more bytes might have made it whole. */
    public boolean isOutOfBytes() {
        return outOfBytes;
    }
}
