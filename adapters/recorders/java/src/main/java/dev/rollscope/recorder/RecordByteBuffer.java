package dev.rollscope.recorder;

import java.util.Arrays;
import java.util.List;

/** The bytes of one record. It lacks its closing brace until {@link #finish} gives it its number. */
final class RecordByteBuffer {
    /** Room for {@code shed}, the number, the brace and the newline. */
    static final int LONGEST_ENDING = 48;

    private static final List<String> STATE_FIELDS =
            List.of(",\"state\":", ",\"patch\":", ",\"blob\":", ",\"stateDelta\":");
    private static final String HEX = "0123456789abcdef";

    /** How many state fields the record has. The last begins, with its comma, at {@link #stateFrom}. */
    int states;

    int stateFrom;
    int stateTo;

    /** Whether its {@code probes} are a call trace. */
    boolean traced;

    private byte[] bytes = new byte[128];
    private int length;

    byte[] bytes() {
        return bytes;
    }

    int length() {
        return length;
    }

    boolean isEmpty() {
        return length == 0;
    }

    byte last() {
        return bytes[length - 1];
    }

    void clear() {
        length = 0;
    }

    void append(char ascii) {
        reserve(1);
        bytes[length++] = (byte) ascii;
    }

    void append(CharSequence ascii) {
        int count = ascii.length();
        reserve(count);
        for (int at = 0; at < count; at++) {
            bytes[length + at] = (byte) ascii.charAt(at);
        }
        length += count;
    }

    void append(byte[] source, int from, int count) {
        if (bytes.length - length < count) {
            reserve(count + count / 8);
        }
        System.arraycopy(source, from, bytes, length, count);
        length += count;
    }

    /** One character of a JSON string. */
    void appendEscaped(char c) {
        if (c < ' ' || c > '~') {
            append("\\u");
            appendHex(c, 4);
            return;
        }
        if (c == '"' || c == '\\') {
            append('\\');
        }
        append(c);
    }

    void appendHex(long value, int digits) {
        for (int shift = 4 * (digits - 1); shift >= 0; shift -= 4) {
            append(HEX.charAt((int) (value >>> shift) & 15));
        }
    }

    void appendNumber(long number) {
        if (number < 0) {
            append('-');
        }
        // Counted below zero, where Long.MIN_VALUE fits.
        long negated = number < 0 ? number : -number;
        int count = 1;
        for (long rest = negated / 10; rest != 0; rest /= 10) {
            count++;
        }
        reserve(count);
        for (int at = length + count - 1; at >= length; at--) {
            bytes[at] = (byte) ('0' - negated % 10);
            negated /= 10;
        }
        length += count;
    }

    private void reserve(int more) {
        if (bytes.length - length < more) {
            bytes = Arrays.copyOf(bytes, 2 * length + more);
        }
    }

    void copyFrom(RecordByteBuffer other) {
        if (bytes.length < other.length + LONGEST_ENDING) {
            bytes = new byte[other.length + other.length / 8 + LONGEST_ENDING];
        }
        System.arraycopy(other.bytes, 0, bytes, 0, other.length);
        length = other.length;
        states = other.states;
        stateFrom = other.stateFrom;
        stateTo = other.stateTo;
        traced = other.traced;
    }

    RecordByteBuffer appendGap(long count) {
        append("{\"type\":\"gap\",\"count\":");
        appendNumber(count);
        return this;
    }

    void finish(long number) {
        append(",\"#\":");
        appendNumber(number);
        append("}\n");
    }

    /** Replaces the record's state and call trace, if it has any, with {@code "shed":true}. */
    void shed() {
        int kept = 0;
        int field = 0;
        while (field < length) {
            int end = endOfField(field);
            if (!isState(field) && !(traced && hasAt(field, ",\"probes\":"))) {
                System.arraycopy(bytes, field, bytes, kept, end - field);
                kept += end - field;
            }
            field = end;
        }
        states = 0;
        if (kept < length) {
            length = kept;
            append(",\"shed\":true");
        }
    }

    /** Where the top-level field that begins here ends: at the next one's comma, or with the text. */
    private int endOfField(int field) {
        int depth = 0;
        boolean quoted = false;
        for (int at = field + 1; at < length; at++) {
            byte c = bytes[at];
            if (c == '"') {
                quoted = !quoted;
            } else if (quoted) {
                at += c == '\\' ? 1 : 0;
            } else if (c == '{' || c == '[') {
                depth++;
            } else if (c == '}' || c == ']') {
                depth--;
            } else if (c == ',' && depth == 0) {
                return at;
            }
        }
        return length;
    }

    private boolean isState(int field) {
        for (int which = 0; which < STATE_FIELDS.size(); which++) {
            if (hasAt(field, STATE_FIELDS.get(which))) {
                return true;
            }
        }
        return false;
    }

    boolean hasAt(int from, String ascii) {
        int same = 0;
        while (same < ascii.length() && from + same < length && bytes[from + same] == ascii.charAt(same)) {
            same++;
        }
        return same == ascii.length();
    }
}
