package dev.rollscope.adapters.godot.variant;

/** A record that the addon cannot have written. It has no stack trace, since searching past damage throws many. */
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

    /** Whether the record might be valid if more of its bytes were loaded. */
    public boolean isOutOfBytes() {
        return outOfBytes;
    }
}
