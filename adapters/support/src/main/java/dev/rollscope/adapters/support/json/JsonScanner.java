package dev.rollscope.adapters.support.json;

import dev.rollscope.adapters.support.text.FastByteSearch;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Navigates JSON by quotes and brackets, without decoding or validating what it skips.
 *
 * <p>{@link #first} and {@link #next} give the position of a member or an element, or, once the container has closed,
 * a negative number: the complement of the position after it.
 */
public final class JsonScanner {
    private static final JsonValueDecoder KEYS = new JsonValueDecoder(ListAlignment.BY_INDEX).keepingStrings();

    private final byte[] bytes;
    private final int start;
    private final int end;
    private boolean stoppedShort;

    public JsonScanner(LogLine line) {
        bytes = line.buffer();
        start = line.from();
        end = line.to();
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Whether the text ran out in the middle of a value, as it does when a file is cut. */
    public boolean stoppedShort() {
        return stoppedShort;
    }

    public Value decode(JsonValueDecoder decoder, int from, int to) throws MalformedTextException {
        return decoder.read(bytes, start, from, to);
    }

    public String decodeKey(int from, int to) throws MalformedTextException {
        return ((Value.Text) decode(KEYS, from, to)).value();
    }

    /** The position of the next character that is not white space; there must be one. */
    public int skipSpace(int from) throws MalformedTextException {
        for (int at = from; at < end; at++) {
            if (!isSpace(bytes[at])) {
                return at;
            }
        }
        throw stopsShort();
    }

    /** The position after the last character before this one that is not white space; there must be one. */
    int backOverSpace(int from) {
        int at = from;
        while (isSpace(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    private static boolean isSpace(byte character) {
        return character <= ' ' && (character == ' ' || character == '\t' || character == '\r' || character == '\n');
    }

    public void expectEnd(int at) throws MalformedTextException {
        if (at < end) {
            throw malformed(at, JsonValueDecoder.MORE_FOLLOWS);
        }
    }

    /** Enters the object or list that opens here. */
    public int first(int opening) throws MalformedTextException {
        int at = skipSpace(opening + 1);
        return bytes[at] == (bytes[opening] == '{' ? '}' : ']') ? ~(at + 1) : at;
    }

    public int next(int valueEnd, char closing) throws MalformedTextException {
        int at = skipSpace(valueEnd);
        if (bytes[at] == ',') {
            return skipSpace(at + 1);
        }
        expect(at, closing);
        return ~(at + 1);
    }

    public int endOfKey(int key) throws MalformedTextException {
        expect(key, '"');
        return endOfString(key + 1);
    }

    public int valueAfter(int keyEnd) throws MalformedTextException {
        return skipSpace(endOfColon(keyEnd));
    }

    int endOfColon(int keyEnd) throws MalformedTextException {
        int colon = skipSpace(keyEnd);
        expect(colon, ':');
        return colon + 1;
    }

    public int endOfValue(int value) throws MalformedTextException {
        return switch (bytes[value]) {
            case '{', '[' -> endOfContainer(value, null);
            case '"' -> endOfString(value + 1);
            default -> endOfWord(value);
        };
    }

    public MalformedTextException malformed(int position, String cause) {
        return MalformedTextException.inJson(bytes, start, start, end, position, cause);
    }

    private int endOfString(int inside) throws MalformedTextException {
        int at = inside;
        while (at < end) {
            if (at <= end - Long.BYTES) {
                long word = FastByteSearch.at(bytes, at);
                long stops = FastByteSearch.firstMatch(word, '"')
                        | FastByteSearch.firstMatch(word, '\\')
                        | FastByteSearch.firstMatch(word, '\0');
                at += FastByteSearch.first(stops);
                if (stops == 0) {
                    continue;
                }
            }
            byte character = bytes[at];
            if (character == '"') {
                return at + 1;
            }
            rejectZero(at);
            at += escapesNext(at) ? 2 : 1;
        }
        throw stopsShort();
    }

    /** A number, true, false or null, or any other unquoted token. */
    private int endOfWord(int value) throws MalformedTextException {
        int at = value;
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            long word = FastByteSearch.at(bytes, at);
            long folded = FastByteSearch.foldBrackets(word);
            long stops = FastByteSearch.firstBelow(word, '#')
                    | FastByteSearch.firstMatch(word, ',')
                    | FastByteSearch.firstMatch(folded, '}')
                    | FastByteSearch.firstMatch(folded, '{');
            if (stops != 0) {
                return nonEmpty(value, at + FastByteSearch.first(stops));
            }
        }
        while (at < end && Byte.toUnsignedInt(bytes[at]) >= '#' && ",{}[]".indexOf(bytes[at]) < 0) {
            at++;
        }
        return nonEmpty(value, at);
    }

    private int nonEmpty(int from, int to) throws MalformedTextException {
        if (from == to) {
            throw malformed(from, JsonValueDecoder.NOT_VALID);
        }
        return to;
    }

    /** Only brackets of the kind that opens here are counted: in valid JSON the others balance between them. */
    int endOfContainer(int opening, @Nullable KeyWatch watch) throws MalformedTextException {
        byte opener = bytes[opening];
        int depth = 1;
        int at = opening + 1;
        while (at < end) {
            int stop = watch == null
                    ? JsonBracketSearch.next(bytes, at, end, opener)
                    : JsonBracketSearch.next(bytes, at, end, opener, watch.initial(), watch.otherInitial());
            if (stop < 0) {
                int inside = ~stop;
                boolean escapedInitial = watch != null && bytes[inside - 1] == '"' && escapesNext(inside);
                at = escapedInitial ? afterString(inside - 1, watch) : endOfString(inside);
            } else if (bytes[stop] == '"') {
                at = afterString(stop, watch);
            } else {
                rejectZero(stop);
                at = stop + 1;
                if (bytes[stop] == opener) {
                    depth++;
                } else if (bytes[stop] == opener + ('}' - '{') && --depth == 0) {
                    return at;
                }
            }
        }
        throw stopsShort();
    }

    private int afterString(int quote, @Nullable KeyWatch watch) throws MalformedTextException {
        int after = endOfString(quote + 1);
        return watch != null && bytes[skipSpace(after)] == ':'
                ? watch.listener().keyAt(this, quote)
                : after;
    }

    private boolean escapesNext(int at) {
        return bytes[at] == '\\' && at + 1 < end && bytes[at + 1] != 0;
    }

    private void rejectZero(int at) throws MalformedTextException {
        if (bytes[at] == 0) {
            throw malformed(at, JsonValueDecoder.NOT_VALID);
        }
    }

    private void expect(int at, char wanted) throws MalformedTextException {
        if (bytes[at] != wanted) {
            throw malformed(at, JsonValueDecoder.NOT_VALID);
        }
    }

    private MalformedTextException stopsShort() {
        stoppedShort = true;
        return malformed(end - 1, JsonValueDecoder.STOPS_SHORT);
    }

    /** While a container is skipped, hears of each key that starts with either byte, and perhaps of others. */
    record KeyWatch(byte initial, byte otherInitial, Listener listener) {
        interface Listener {
            /** Returns where to go on: after the key's colon, or after its value. */
            int keyAt(JsonScanner json, int quote) throws MalformedTextException;
        }
    }
}
