package dev.rollscope.adapters.support;

import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Finds its way through JSON by quotes and brackets, without decoding or validating what it steps over.
 *
 * <p>{@link #first} and {@link #next} give the position of a member or an element, or, once the container has closed,
 * a negative number: the complement of the position after it.
 */
public final class JsonScanner {
    private static final JsonValues KEYS = new JsonValues(Alignment.BY_INDEX).keepingStrings();

    private final byte[] bytes;
    private final int start;
    private final int end;
    private boolean stoppedShort;

    public JsonScanner(Line line) {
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

    public Value decode(JsonValues decoder, int from, int to) throws MalformedException {
        return decoder.read(bytes, start, from, to);
    }

    public String decodeKey(int from, int to) throws MalformedException {
        return ((Value.Text) decode(KEYS, from, to)).value();
    }

    /** The position of the next character that is not white space; there must be one. */
    public int skipSpace(int from) throws MalformedException {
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

    public void expectEnd(int at) throws MalformedException {
        if (at < end) {
            throw malformed(at, JsonValues.MORE_FOLLOWS);
        }
    }

    /** Enters the object or list that opens here. */
    public int first(int opening) throws MalformedException {
        int at = skipSpace(opening + 1);
        return bytes[at] == (bytes[opening] == '{' ? '}' : ']') ? ~(at + 1) : at;
    }

    public int next(int valueEnd, char closing) throws MalformedException {
        int at = skipSpace(valueEnd);
        if (bytes[at] == ',') {
            return skipSpace(at + 1);
        }
        expect(at, closing);
        return ~(at + 1);
    }

    public int endOfKey(int key) throws MalformedException {
        expect(key, '"');
        return endOfString(key + 1);
    }

    public int valueAfter(int keyEnd) throws MalformedException {
        return skipSpace(endOfColon(keyEnd));
    }

    int endOfColon(int keyEnd) throws MalformedException {
        int colon = skipSpace(keyEnd);
        expect(colon, ':');
        return colon + 1;
    }

    public int endOfValue(int value) throws MalformedException {
        return switch (bytes[value]) {
            case '{', '[' -> endOfContainer(value, null);
            case '"' -> endOfString(value + 1);
            default -> endOfWord(value);
        };
    }

    public MalformedException malformed(int position, String cause) {
        return MalformedException.inJson(bytes, start, start, end, position, cause);
    }

    private int endOfString(int inside) throws MalformedException {
        int at = inside;
        while (at < end) {
            if (at <= end - Long.BYTES) {
                long word = Words.at(bytes, at);
                long stops = Words.firstMatch(word, '"') | Words.firstMatch(word, '\\') | Words.firstMatch(word, '\0');
                at += Words.first(stops);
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

    /** A number, true, false or null, or whatever stands in the place of one. */
    private int endOfWord(int value) throws MalformedException {
        int at = value;
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            long word = Words.at(bytes, at);
            long folded = Words.foldBrackets(word);
            long stops = Words.firstBelow(word, '#')
                    | Words.firstMatch(word, ',')
                    | Words.firstMatch(folded, '}')
                    | Words.firstMatch(folded, '{');
            if (stops != 0) {
                return nonEmpty(value, at + Words.first(stops));
            }
        }
        while (at < end && Byte.toUnsignedInt(bytes[at]) >= '#' && ",{}[]".indexOf(bytes[at]) < 0) {
            at++;
        }
        return nonEmpty(value, at);
    }

    private int nonEmpty(int from, int to) throws MalformedException {
        if (from == to) {
            throw malformed(from, JsonValues.NOT_VALID);
        }
        return to;
    }

    /** Only brackets of the kind that opens here are counted: in sound JSON the others balance between them. */
    int endOfContainer(int opening, @Nullable KeyWatch watch) throws MalformedException {
        byte opener = bytes[opening];
        int depth = 1;
        int at = opening + 1;
        while (at < end) {
            int stop = watch == null
                    ? Stops.next(bytes, at, end, opener)
                    : Stops.next(bytes, at, end, opener, watch.initial(), watch.otherInitial());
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

    private int afterString(int quote, @Nullable KeyWatch watch) throws MalformedException {
        int after = endOfString(quote + 1);
        return watch != null && bytes[skipSpace(after)] == ':'
                ? watch.listener().keyAt(this, quote)
                : after;
    }

    private boolean escapesNext(int at) {
        return bytes[at] == '\\' && at + 1 < end && bytes[at + 1] != 0;
    }

    private void rejectZero(int at) throws MalformedException {
        if (bytes[at] == 0) {
            throw malformed(at, JsonValues.NOT_VALID);
        }
    }

    private void expect(int at, char wanted) throws MalformedException {
        if (bytes[at] != wanted) {
            throw malformed(at, JsonValues.NOT_VALID);
        }
    }

    private MalformedException stopsShort() {
        stoppedShort = true;
        return malformed(end - 1, JsonValues.STOPS_SHORT);
    }
}
