package dev.rollscope.adapters.rollscope.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.rollscope.schema.InvalidFieldException;
import dev.rollscope.adapters.rollscope.schema.NativeField;
import dev.rollscope.adapters.rollscope.schema.NativeFieldType;
import dev.rollscope.adapters.rollscope.schema.NativeRecordType;
import dev.rollscope.adapters.support.json.JsonDigester;
import dev.rollscope.adapters.support.json.JsonScanner;
import dev.rollscope.adapters.support.json.JsonValueDecoder;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.adapters.support.text.ParsedBytesCache;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Locates the top-level fields of one record in its line. Reused from line to line, and for one thread. */
public final class NativeRecordFieldLocator {
    /** For states, inputs and whatever else the game defines. */
    public static final JsonValueDecoder VALUES = new JsonValueDecoder(ListAlignment.BY_ID);

    public static final JsonValueDecoder STATES = VALUES.replacingBadBytes();

    private static final JsonValueDecoder ENVELOPE = VALUES.keepingStrings();
    private static final JsonValueDecoder NAMES = ENVELOPE.replacingBadBytes();
    private static final Set<NativeField> FREE_TEXT = NativeField.withKeys("peer names teams meta events name");
    private static final int FIELDS = NativeField.values().length;
    private static final byte[] NULL = "null".getBytes(UTF_8);
    private static final int QUOTED_CHARACTERS = 40;
    private static final Set<NativeField> RESULTS = NativeField.withKeys("hash state patch blob stateDelta");

    private record Key(String name, @Nullable NativeField field) {}

    private final ParsedBytesCache<Key> keys = new ParsedBytesCache<>();
    private final Set<NativeField> present = EnumSet.noneOf(NativeField.class);
    private final List<String> unknown = new ArrayList<>();
    private final int[] starts = new int[FIELDS];
    private final int[] ends = new int[FIELDS];
    private final long[] digests = new long[FIELDS];
    private @Nullable NativeField unfinished;
    private @Nullable NativeField conflicting;
    private JsonScanner json = new JsonScanner(new LogLine(NULL, 0, 0, 0, 0, true));

    /** Scans a line, and digests its state if given a digester. After a failure, the earlier fields are known. */
    public void scan(LogLine line, @Nullable JsonDigester digester) throws MalformedTextException {
        json = new JsonScanner(line);
        present.clear();
        unknown.clear();
        conflicting = null;
        unfinished = null;
        int opening = json.skipSpace(line.from());
        if (line.buffer()[opening] != '{') {
            throw json.malformed(opening, "expected a record's {");
        }
        int at = json.first(opening);
        while (at >= 0) {
            int keyEnd = json.endOfKey(at);
            Key key = key(at, keyEnd);
            int value = json.valueAfter(keyEnd);
            // Of several fields that are named like a hash, the first is taken and the rest are the game's own.
            boolean second = key.field == NativeField.CHECKSUM && has(NativeField.CHECKSUM);
            at = key.field == null || second ? skip(key.name, value) : locate(key.field, value, digester);
        }
        json.expectEnd(~at);
    }

    private Key key(int from, int to) throws MalformedTextException {
        Key known = keys.find(json.bytes(), from + 1, to - 1);
        if (known != null) {
            return known;
        }
        String name = json.decodeKey(from, to);
        return keys.put(json.bytes(), from + 1, to - 1, new Key(name, NativeField.named(name)));
    }

    private int skip(String name, int value) throws MalformedTextException {
        unknown.add(name);
        int end = json.endOfValue(value);
        int next = json.next(end, '}');
        // A garbled bare word may have swallowed the members after it.
        if ("{[\"".indexOf(json.bytes()[value]) < 0) {
            json.decode(ENVELOPE, value, end);
        }
        return next;
    }

    @SuppressWarnings("EnumOrdinal") // Arrays by ordinal are an EnumMap that does not box.
    private int locate(NativeField field, int value, @Nullable JsonDigester digester) throws MalformedTextException {
        int slot = field.ordinal();
        boolean repeated = !present.add(field);
        int earlierStart = starts[slot];
        int earlierEnd = ends[slot];
        unfinished = field;
        starts[slot] = value;
        ends[slot] = value;
        int end;
        if (digester != null
                && (field == NativeField.STATE || field == NativeField.PATCH || field == NativeField.BLOB)) {
            end = digester.walk(json, value);
            digests[slot] = digester.digest();
        } else {
            end = json.endOfValue(value);
        }
        ends[slot] = end;
        if (repeated
                && RESULTS.contains(field)
                && !Arrays.equals(json.bytes(), earlierStart, earlierEnd, json.bytes(), value, end)) {
            conflicting = field;
        }
        // Null means absent, except where any JSON is a value.
        if (json.bytes()[value] == 'n'
                && field != NativeField.VALUE
                && Arrays.equals(json.bytes(), value, end, NULL, 0, NULL.length)) {
            present.remove(field);
        }
        int next = json.next(end, '}');
        unfinished = null;
        return next;
    }

    /** After a failed scan, forgets the member that it failed in, which may have lost its end. */
    public void dropUnfinishedField() {
        if (unfinished != null) {
            present.remove(unfinished);
        }
    }

    public JsonScanner json() {
        return json;
    }

    public boolean has(NativeField field) {
        return present.contains(field);
    }

    /** Whether the field is there and its value begins with this character. */
    public boolean opensWith(NativeField field, char first) {
        return has(field) && json.bytes()[start(field)] == first;
    }

    @SuppressWarnings("EnumOrdinal")
    public int start(NativeField field) {
        return starts[field.ordinal()];
    }

    @SuppressWarnings("EnumOrdinal")
    public int end(NativeField field) {
        return ends[field.ordinal()];
    }

    @SuppressWarnings("EnumOrdinal")
    public long digest(NativeField field) {
        return digests[field.ordinal()];
    }

    /** Null if the type is unknown or damaged. */
    public @Nullable NativeRecordType typeIfReadable() {
        try {
            return NativeRecordType.named(optional(NativeField.TYPE, NativeFieldType.NAME));
        } catch (MalformedTextException | InvalidFieldException e) {
            return null;
        }
    }

    public int knownCount() {
        return present.size();
    }

    /** The keys that mean nothing in a record of this type. */
    public List<String> unknownKeys(NativeRecordType type) {
        if (type.hasAll(present)) {
            return unknown;
        }
        List<String> foreign = new ArrayList<>(unknown);
        present.stream().filter(field -> !type.has(field)).forEach(field -> foreign.add(field.key));
        return foreign;
    }

    /** A field that the game defines, such as a state or an input. */
    public Value value(NativeField field) throws MalformedTextException, InvalidFieldException {
        require(field);
        return json.decode(STATES, start(field), end(field));
    }

    public <T> T required(NativeField field, NativeFieldType<T> shape)
            throws MalformedTextException, InvalidFieldException {
        require(field);
        Value value = json.decode(FREE_TEXT.contains(field) ? NAMES : ENVELOPE, start(field), end(field));
        T read = shape.reader().read(value);
        if (read == null) {
            throw new InvalidFieldException(
                    field, "must be " + shape.description() + ", not " + JsonPrinter.brief(value, QUOTED_CHARACTERS));
        }
        return read;
    }

    public <T> @Nullable T optional(NativeField field, NativeFieldType<T> shape)
            throws MalformedTextException, InvalidFieldException {
        return has(field) ? required(field, shape) : null;
    }

    /** Null if the field holds anything else. */
    public @Nullable Long wholeNumber(NativeField field) throws MalformedTextException {
        return NativeFieldType.integer(json.decode(ENVELOPE, start(field), end(field)));
    }

    /** Returns a hash or state field that appears twice with different values, and then drops all results. */
    public @Nullable NativeField dropConflictingResult() {
        if (conflicting != null) {
            present.removeAll(RESULTS);
        }
        return conflicting;
    }

    void require(NativeField field) throws InvalidFieldException {
        if (!has(field)) {
            throw new InvalidFieldException(field, "is missing");
        }
    }

    /** Which field holds the record's state, if any does: a whole state comes before a patch, a blob or a delta. */
    public @Nullable NativeField stateField(NativeRecordType type) throws InvalidFieldException {
        if (has(NativeField.STATE)) {
            return opening(NativeField.STATE, '{', "must be an object");
        }
        if (has(NativeField.PATCH) && type.has(NativeField.PATCH)) {
            return opening(NativeField.PATCH, '{', "must be an object");
        }
        if (has(NativeField.BLOB)) {
            return opening(NativeField.BLOB, '"', "must be a string of base64");
        }
        return has(NativeField.STATE_DELTA) ? opening(NativeField.STATE_DELTA, '[', "must be a list") : null;
    }

    private NativeField opening(NativeField field, char first, String complaint) throws InvalidFieldException {
        if (!opensWith(field, first)) {
            throw new InvalidFieldException(field, complaint);
        }
        return field;
    }
}
