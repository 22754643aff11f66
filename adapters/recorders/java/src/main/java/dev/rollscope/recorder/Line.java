package dev.rollscope.recorder;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of the record that is being written. There is one for each recorder, so do not keep it past {@link #write}.
 * Inside an object, give a {@link #key} before each value, or use {@code put}.
 */
public final class Line {
    private static final String BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

    private final Consumer<RecordByteBuffer> sink;
    private final RecordByteBuffer record = new RecordByteBuffer();
    private final StringBuilder closers = new StringBuilder();
    private final StringBuilder number = new StringBuilder();
    private boolean open;
    private boolean inState;

    Line(Consumer<RecordByteBuffer> sink) {
        this.sink = sink;
    }

    Line begin() {
        record.clear();
        closers.setLength(0);
        record.states = 0;
        inState = false;
        open = true;
        return append('{');
    }

    boolean isOpen() {
        return open;
    }

    public Line key(CharSequence key) {
        if (closers.length() == 0) {
            beginField(key != null
                    && ("state".contentEquals(key) || "blob".contentEquals(key) || "patch".contentEquals(key)));
        }
        return value(key).append(':');
    }

    /** Notes where a record's state lies, so that a delta need not search for it. */
    private void beginField(boolean isState) {
        if (inState) {
            record.stateTo = record.length();
        }
        inState = isState;
        if (isState) {
            record.states++;
            record.stateFrom = record.length();
        }
    }

    public Line put(CharSequence key, long value) {
        return key(key).value(value);
    }

    public Line put(CharSequence key, float value) {
        return key(key).value(value);
    }

    public Line put(CharSequence key, double value) {
        return key(key).value(value);
    }

    public Line put(CharSequence key, boolean value) {
        return key(key).value(value);
    }

    public Line put(CharSequence key, @Nullable CharSequence value) {
        return key(key).value(value);
    }

    public Line value(long value) {
        separate();
        record.appendNumber(value);
        return this;
    }

    /** With just the digits that bring back the same 32 bits. */
    public Line value(float value) {
        return number(number.append(value), Float.isFinite(value));
    }

    public Line value(double value) {
        return number(number.append(value), Double.isFinite(value));
    }

    public Line value(boolean value) {
        return separate().append(value ? "true" : "false");
    }

    public Line value(@Nullable CharSequence text) {
        if (text == null) {
            return nothing();
        }
        separate().append('"');
        for (int at = 0; at < text.length(); at++) {
            record.appendEscaped(text.charAt(at));
        }
        return append('"');
    }

    public Line nothing() {
        return separate().append("null");
    }

    /** JSON that the game has as text, such as a layout. */
    public Line json(@Nullable CharSequence json) {
        if (json == null) {
            return nothing();
        }
        separate();
        for (int at = 0; at < json.length(); at++) {
            char c = json.charAt(at);
            if (c > '~') {
                append("\\u").digits(c, 4);
            } else {
                append(c < ' ' ? ' ' : c);
            }
        }
        return this;
    }

    /** A hash, as unsigned hex. */
    public Line hex(long value) {
        return separate().append('"').digits(value, value >>> 32 == 0 ? 8 : 16).append('"');
    }

    /** Just its own 32 bits, even if it is negative. */
    public Line hex(int value) {
        return hex(Integer.toUnsignedLong(value));
    }

    public Line hex(short value) {
        return hex(Short.toUnsignedLong(value));
    }

    public Line hex(byte value) {
        return hex(Byte.toUnsignedLong(value));
    }

    /** Bytes in base64, as a {@code blob} takes them. The JDK's encoder cannot take part of an array without a copy. */
    public Line base64(byte[] data, int offset, int count) {
        separate().append('"');
        for (int at = 0; at < count; at += 3) {
            int taken = Math.min(3, count - at);
            int bits = 0;
            for (int i = 0; i < taken; i++) {
                bits |= (data[offset + at + i] & 0xFF) << (16 - 8 * i);
            }
            for (int i = 0; i < 4; i++) {
                append(i <= taken ? BASE64.charAt((bits >> (18 - 6 * i)) & 63) : '=');
            }
        }
        return append('"');
    }

    public Line object() {
        closers.append('}');
        return separate().append('{');
    }

    public Line object(CharSequence key) {
        return key(key).object();
    }

    public Line array() {
        closers.append(']');
        return separate().append('[');
    }

    public Line array(CharSequence key) {
        return key(key).array();
    }

    /** Closes the innermost object or array. */
    public Line end() {
        int innermost = closers.length() - 1;
        if (innermost >= 0) {
            append(closers.charAt(innermost));
            closers.setLength(innermost);
        }
        return this;
    }

    /** Closes whatever is still open and hands the record over. */
    public void write() {
        if (isOpen()) {
            while (closers.length() > 0) {
                end();
            }
            beginField(false);
            sink.accept(record);
            record.clear();
            open = false;
        }
    }

    private Line number(StringBuilder digits, boolean finite) {
        if (finite) {
            separate().append(digits);
        } else {
            value(digits);
        }
        digits.setLength(0);
        return this;
    }

    private Line digits(long value, int count) {
        record.appendHex(value, count);
        return this;
    }

    private Line separate() {
        byte last = record.isEmpty() ? (byte) '[' : record.last();
        return last == '{' || last == '[' || last == ':' ? this : append(',');
    }

    private Line append(CharSequence ascii) {
        record.append(ascii);
        return this;
    }

    private Line append(char ascii) {
        record.append(ascii);
        return this;
    }
}
