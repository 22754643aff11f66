package dev.rollscope.recorder;

import java.util.Arrays;
import java.util.List;

/** The bytes of one record. It lacks its closing brace until {@link #finish} gives it its number. */
final class RecordByteBuffer {
    /** Room for {@code shed}, the number, the brace and the newline. */
    static final int LONGEST_ENDING = 48;

    private static final List<String> STATE_FIELDS = List.of(",\"state\":", ",\"patch\":", ",\"blob\":");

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

    /** Replaces the record's state, if it has one, with {@code "shed":true}. */
    void shed() {
        int kept = 0;
        int field = 0;
        while (field < length) {
            int end = endOfField(field);
            if (!isState(field, end)) {
                System.arraycopy(bytes, field, bytes, kept, end - field);
                kept += end - field;
            }
            field = end;
        }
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

    private boolean isState(int field, int end) {
        for (int which = 0; which < STATE_FIELDS.size(); which++) {
            String start = STATE_FIELDS.get(which);
            int same = 0;
            while (same < start.length() && field + same < end && bytes[field + same] == start.charAt(same)) {
                same++;
            }
            if (same == start.length()) {
                return true;
            }
        }
        return false;
    }
}
