package dev.rollscope.adapters.rollscope.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.rollscope.parse.NativeRecordFieldLocator;
import dev.rollscope.adapters.rollscope.schema.InvalidFieldException;
import dev.rollscope.adapters.rollscope.schema.NativeField;
import dev.rollscope.adapters.support.json.JsonDigester;
import dev.rollscope.adapters.support.json.JsonScanner;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.MalformedTextException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The text of a {@code state} or a {@code blob}, to which a delta applies. It is kept as a record of that one field. */
final class StateText {
    private static final int MAX_BYTES = 32 << 20;
    private static final String SHAPE = "must be a list of a string, a count to skip and a count to copy, repeated";

    private final byte[] opening;
    private byte[] bytes;
    private int end;

    private StateText(byte[] opening, int capacity) {
        this.opening = opening;
        bytes = Arrays.copyOf(opening, opening.length + capacity + 1);
        end = opening.length;
    }

    /** Of the whole state in the record just scanned. */
    static StateText of(NativeRecordFieldLocator scanner) throws InvalidFieldException {
        NativeField field = scanner.has(NativeField.STATE) ? NativeField.STATE : NativeField.BLOB;
        int length = scanner.end(field) - scanner.start(field);
        StateText text = new StateText(("{\"" + field.key + "\":").getBytes(UTF_8), length);
        text.append(scanner.json().bytes(), scanner.start(field), length);
        return text;
    }

    int length() {
        return end - opening.length;
    }

    NativeRecordFieldLocator scan(NativeRecordFieldLocator scanner, @Nullable JsonDigester digester)
            throws MalformedTextException {
        scanner.scan(new LogLine(bytes, 0, end + 1, 0, 0, true), digester);
        return scanner;
    }

    /** Applies the delta of the record just scanned. {@code spare} is a text of the same chain that may be overwritten. */
    StateText edited(NativeRecordFieldLocator scanner, @Nullable StateText spare)
            throws MalformedTextException, InvalidFieldException {
        StateText result = spare != null ? spare : new StateText(opening, length() + length() / 16);
        result.end = opening.length;
        JsonScanner json = scanner.json();
        long place = 0;
        int at = json.first(scanner.start(NativeField.STATE_DELTA));
        while (at >= 0) {
            int skip = json.next(result.appendString(json, at), ']');
            int copy = skip < 0 ? skip : json.next(json.endOfValue(skip), ']');
            require(copy >= 0, SHAPE);
            place += integer(json, skip);
            long count = integer(json, copy);
            require(place >= 0 && count >= 0 && place + count <= length(), "does not fit the state before it");
            result.append(bytes, opening.length + (int) place, (int) count);
            place += count;
            at = json.next(json.endOfValue(copy), ']');
        }
        require(place == length() && result.length() > 0, "does not fit the state before it");
        require(result.bytes[opening.length] == bytes[opening.length], "turns a state into a blob, or the reverse");
        return result;
    }

    /** Returns the string's end. Without rarer escapes it is copied by bytes, which need not be UTF-8. */
    private int appendString(JsonScanner json, int quote) throws MalformedTextException, InvalidFieldException {
        byte[] source = json.bytes();
        require(source[quote] == '"', SHAPE);
        int after = json.endOfValue(quote);
        int start = end;
        int from = quote + 1;
        for (int at = from; at < after - 1; at++) {
            if (source[at] != '\\') {
                continue;
            }
            if (source[at + 1] != '"' && source[at + 1] != '\\') {
                byte[] decoded = json.decodeKey(quote, after).getBytes(UTF_8);
                end = start;
                append(decoded, 0, decoded.length);
                return after;
            }
            append(source, from, at - from);
            from = ++at;
        }
        append(source, from, after - 1 - from);
        return after;
    }

    private static long integer(JsonScanner json, int from) throws MalformedTextException, InvalidFieldException {
        byte[] source = json.bytes();
        int first = source[from] == '-' ? from + 1 : from;
        int to = json.endOfValue(from);
        require(to > first && to - first < 10, SHAPE);
        long value = 0;
        for (int at = first; at < to; at++) {
            require(source[at] >= '0' && source[at] <= '9', SHAPE);
            value = 10 * value + source[at] - '0';
        }
        return first > from ? -value : value;
    }

    private void append(byte[] source, int from, int count) throws InvalidFieldException {
        require(count <= MAX_BYTES - length(), "makes a state longer than the limit of 32 MB");
        if (bytes.length - end <= count) {
            bytes = Arrays.copyOf(bytes, end + end / 4 + count + 1);
        }
        System.arraycopy(source, from, bytes, end, count);
        end += count;
        bytes[end] = '}';
    }

    private static void require(boolean holds, String otherwise) throws InvalidFieldException {
        if (!holds) {
            throw new InvalidFieldException(NativeField.STATE_DELTA, otherwise);
        }
    }
}
