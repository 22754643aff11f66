package dev.rollscope.adapters.rollscope;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.support.BytesCache;
import dev.rollscope.adapters.support.JsonDigester;
import dev.rollscope.adapters.support.JsonScanner;
import dev.rollscope.adapters.support.JsonValues;
import dev.rollscope.adapters.support.Line;
import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the top-level members of one record lie in its line. Reused from line to line, and for one thread. */
final class Members {
    /** For states, inputs and whatever else the game defines. */
    static final JsonValues VALUES = new JsonValues(Alignment.BY_ID);

    static final JsonValues STATES = VALUES.replacingBadBytes();

    private static final JsonValues ENVELOPE = VALUES.keepingStrings();
    private static final JsonValues NAMES = ENVELOPE.replacingBadBytes();
    private static final Set<Field> NAMING =
            EnumSet.of(Field.PEER, Field.NAMES, Field.TEAMS, Field.META, Field.EVENTS, Field.NAME);
    private static final int FIELDS = Field.values().length;
    private static final byte[] NULL = "null".getBytes(UTF_8);
    private static final int QUOTED_CHARACTERS = 40;
    private static final Set<Field> RESULTS = EnumSet.of(Field.HASH, Field.STATE, Field.PATCH, Field.BLOB);

    private record Key(String name, @Nullable Field field) {}

    private final BytesCache<Key> keys = new BytesCache<>();
    private final Set<Field> present = EnumSet.noneOf(Field.class);
    private final List<String> unknown = new ArrayList<>();
    private final int[] starts = new int[FIELDS];
    private final int[] ends = new int[FIELDS];
    private final long[] digests = new long[FIELDS];
    private @Nullable Field unfinished;
    private @Nullable Field conflicting;
    private JsonScanner json = new JsonScanner(new Line(NULL, 0, 0, 0, 0, true));

    /** Walks a line, digesting its state if given the means. After a failure, the members before it are known. */
    void scan(Line line, @Nullable JsonDigester digester) throws MalformedException {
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
            boolean second = key.field == Field.CHECKSUM && has(Field.CHECKSUM);
            at = key.field == null || second ? skip(key.name, value) : locate(key.field, value, digester);
        }
        json.expectEnd(~at);
    }

    private Key key(int from, int to) throws MalformedException {
        Key known = keys.find(json.bytes(), from + 1, to - 1);
        if (known != null) {
            return known;
        }
        String name = json.decodeKey(from, to);
        return keys.put(json.bytes(), from + 1, to - 1, new Key(name, Field.named(name)));
    }

    private int skip(String name, int value) throws MalformedException {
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
    private int locate(Field field, int value, @Nullable JsonDigester digester) throws MalformedException {
        int slot = field.ordinal();
        boolean repeated = !present.add(field);
        int earlierStart = starts[slot];
        int earlierEnd = ends[slot];
        unfinished = field;
        starts[slot] = value;
        ends[slot] = value;
        int end;
        if (digester != null && (field == Field.STATE || field == Field.PATCH || field == Field.BLOB)) {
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
                && field != Field.VALUE
                && Arrays.equals(json.bytes(), value, end, NULL, 0, NULL.length)) {
            present.remove(field);
        }
        int next = json.next(end, '}');
        unfinished = null;
        return next;
    }

    /** After a failed scan, forgets the member that it failed in, which may have lost its end. */
    void keepOnlyWholeMembers() {
        if (unfinished != null) {
            present.remove(unfinished);
        }
    }

    JsonScanner json() {
        return json;
    }

    boolean has(Field field) {
        return present.contains(field);
    }

    /** Whether the field is there and its value begins with this character. */
    boolean opensWith(Field field, char first) {
        return has(field) && json.bytes()[start(field)] == first;
    }

    @SuppressWarnings("EnumOrdinal")
    int start(Field field) {
        return starts[field.ordinal()];
    }

    @SuppressWarnings("EnumOrdinal")
    int end(Field field) {
        return ends[field.ordinal()];
    }

    @SuppressWarnings("EnumOrdinal")
    long digest(Field field) {
        return digests[field.ordinal()];
    }

    /** Null if the type is unknown or damaged. */
    @Nullable
    RecordType legibleType() {
        try {
            return RecordType.named(optional(Field.TYPE, Shape.NAME));
        } catch (MalformedException | WrongFieldException e) {
            return null;
        }
    }

    int knownCount() {
        return present.size();
    }

    /** The keys that mean nothing in a record of this type. */
    List<String> foreignTo(RecordType type) {
        if (type.hasAll(present)) {
            return unknown;
        }
        List<String> foreign = new ArrayList<>(unknown);
        present.stream().filter(field -> !type.has(field)).forEach(field -> foreign.add(field.key));
        return foreign;
    }

    /** A field that the game defines, such as a state or an input. */
    Value value(Field field) throws MalformedException, WrongFieldException {
        require(field);
        return json.decode(STATES, start(field), end(field));
    }

    <T> T required(Field field, Shape<T> shape) throws MalformedException, WrongFieldException {
        require(field);
        Value value = json.decode(NAMING.contains(field) ? NAMES : ENVELOPE, start(field), end(field));
        T read = shape.reader().read(value);
        if (read == null) {
            throw new WrongFieldException(
                    field, "must be " + shape.description() + ", not " + Json.brief(value, QUOTED_CHARACTERS));
        }
        return read;
    }

    <T> @Nullable T optional(Field field, Shape<T> shape) throws MalformedException, WrongFieldException {
        return has(field) ? required(field, shape) : null;
    }

    /** Null if the field holds anything else. */
    @Nullable
    Long wholeNumber(Field field) throws MalformedException {
        return Shape.integer(json.decode(ENVELOPE, start(field), end(field)));
    }

    /** A hash or state that the record gives twice, with different values. Which is the frame's cannot be told, so neither is read. */
    @Nullable
    Field dropConflictingResult() {
        if (conflicting != null) {
            present.removeAll(RESULTS);
        }
        return conflicting;
    }

    void require(Field field) throws WrongFieldException {
        if (!has(field)) {
            throw new WrongFieldException(field, "is missing");
        }
    }

    /** Which field holds the record's state, if any does: a whole state comes before a patch or a blob. */
    @Nullable
    Field stateField(RecordType type) throws WrongFieldException {
        if (has(Field.STATE)) {
            return opening(Field.STATE, '{', "must be an object");
        }
        if (has(Field.PATCH) && type.has(Field.PATCH)) {
            return opening(Field.PATCH, '{', "must be an object");
        }
        return has(Field.BLOB) ? opening(Field.BLOB, '"', "must be a string of base64") : null;
    }

    private Field opening(Field field, char first, String complaint) throws WrongFieldException {
        if (!opensWith(field, first)) {
            throw new WrongFieldException(field, complaint);
        }
        return field;
    }
}
