package dev.rollscope.adapters.rollscope.parse;

import dev.rollscope.adapters.rollscope.schema.EntityPairingStateRef;
import dev.rollscope.adapters.rollscope.schema.InvalidFieldException;
import dev.rollscope.adapters.rollscope.schema.NativeField;
import dev.rollscope.adapters.rollscope.schema.NativeFieldType;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.layout.InvalidSnapshotLayoutException;
import dev.rollscope.model.layout.SnapshotLayout;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Reads one header. An invalid field never loses the others, since the whole match depends on them. */
public final class NativeHeaderReader {
    public static final int VERSION = 1;
    private static final NativeFieldType<RecordingHeader.Role> ROLE =
            NativeFieldType.wordOf(RecordingHeader.Role.class);
    private static final NativeFieldType<Integer> NATURAL =
            new NativeFieldType<>("an integer from 0", value -> NativeFieldType.atLeast(0, value));
    private static final NativeFieldType<Double> RATE =
            new NativeFieldType<>("a number above 0", NativeHeaderReader::rate);
    private static final NativeFieldType<List<String>> PATTERNS =
            NativeFieldType.listOf("a list of path patterns", NativeFieldType::name);
    private static final NativeFieldType<Map<String, String>> NAMES =
            NativeFieldType.mapOf("an object of names", NativeFieldType::name);
    private static final NativeFieldType<Map<String, StructValue>> SCHEMA =
            NativeFieldType.mapOf("an object of objects", NativeHeaderReader::object);

    private final NativeRecordFieldLocator scanner;
    private final FileProblemReporter problems;
    private final boolean layoutGiven;
    private final RecordingHeader.Builder header = new RecordingHeader.Builder();
    private @Nullable SnapshotLayout layout;

    public NativeHeaderReader(NativeRecordFieldLocator scanner, FileProblemReporter problems, boolean layoutGiven) {
        this.layoutGiven = layoutGiven;
        this.scanner = scanner;
        this.problems = problems;
    }

    /** An unknown version is also reported, since its fields may mean something else. */
    public boolean isKnownVersion() {
        String cause;
        try {
            String version = optional(NativeField.VERSION, NativeFieldType.NAME);
            if (version == null || version.equals(Integer.toString(VERSION))) {
                return true;
            }
            cause = "the log is of version " + version;
        } catch (InvalidFieldException e) {
            cause = e.reason();
        }
        problems.report(Problem.Severity.UNREADABLE, cause + ", and this Rollscope reads only version " + VERSION);
        return false;
    }

    public ParsedHeader read() {
        header.match = optionalOrDamage(NativeField.MATCH, NativeFieldType.NAME).orElse(null);
        header.peer = optionalOrDamage(NativeField.PEER, NativeFieldType.NAME).orElse(null);
        header.ringSize = toInt(optionalOrDamage(NativeField.RING_SIZE, NATURAL).filter(size -> size > 0));
        header.role = optionalOrNote(NativeField.ROLE, ROLE).orElse(header.role);
        header.localPlayers =
                optionalOrNote(NativeField.PLAYERS, NativeFieldType.NAMES).orElse(List.of());
        header.tickRate = optionalOrNote(NativeField.TICK_RATE, RATE)
                .map(OptionalDouble::of)
                .orElse(header.tickRate);
        header.inputRingSize = toInt(optionalOrNote(NativeField.INPUT_RING_SIZE, NativeFieldType.POSITIVE));
        header.inputDelay = toInt(optionalOrNote(NativeField.INPUT_DELAY, NATURAL));
        header.names = optionalOrNote(NativeField.NAMES, NAMES).orElse(Map.of());
        header.teams = optionalOrNote(NativeField.TEAMS, NAMES).orElse(Map.of());
        header.meta = meta();
        header.driverFields = driverFields();
        header.partialInputs =
                optionalOrNote(NativeField.PARTIAL_INPUTS, NativeFieldType.FLAG).orElse(false);
        optionalOrDamage(NativeField.UNREAD, NAMES).orElse(Map.of()).forEach(problems::reportUnread);
        readRng();
        readAttributes();

        Problem incomparable = readComparisonRules();
        return new ParsedHeader(
                header.build(),
                optionalOrNote(NativeField.LISTS, EntityPairingStateRef.LISTS).orElse(Map.of()),
                layout,
                incomparable);
    }

    private @Nullable Problem readComparisonRules() {
        try {
            header.local = patterns(NativeField.LOCAL);
            layout = layout();
            Integer bits = optional(NativeField.FLOAT_BITS, NativeFieldType.POSITIVE);
            header.singlePrecision = bits != null && bits == Float.SIZE;
            return null;
        } catch (InvalidFieldException e) {
            return problems.report(Problem.Severity.DAMAGE, e.reason() + "; until that is fixed, no state is read");
        }
    }

    /** The layout says which bytes are padding or local, so comparing without it could show a false desync. */
    private @Nullable SnapshotLayout layout() throws InvalidFieldException {
        try {
            Value json = optional(NativeField.LAYOUT, new NativeFieldType<Value>("any JSON", value -> value));
            return json == null || layoutGiven ? null : new SnapshotLayout(json);
        } catch (InvalidSnapshotLayoutException e) {
            throw new InvalidFieldException(NativeField.LAYOUT, "is wrong at " + e.reason());
        }
    }

    private void readRng() {
        try {
            header.rng = patterns(NativeField.RNG);
        } catch (InvalidFieldException e) {
            problems.noteLeftOut(NativeField.RNG, e);
        }
    }

    private void readAttributes() {
        List<RecordingHeader.Replicated> attributes = new ArrayList<>();
        optionalOrNote(NativeField.ATTRIBUTES, SCHEMA).orElse(Map.of()).forEach((paths, schema) -> {
            try {
                attributes.add(new RecordingHeader.Replicated(
                        pattern(NativeField.ATTRIBUTES, paths),
                        word(schema.get("type")),
                        word(schema.get("direction")),
                        word(schema.get("broadcast")),
                        word(schema.get("owner"))));
            } catch (InvalidFieldException e) {
                problems.noteLeftOut(NativeField.ATTRIBUTES, e);
            }
        });
        header.attributes = List.copyOf(attributes);
    }

    private StructValue driverFields() {
        StructValue.Builder fields = StructValue.builder();
        NativeFieldType<Value> list =
                new NativeFieldType<>("a list", value -> value instanceof Value.Seq ? value : null);
        optionalOrNote(NativeField.COMMANDS, list).ifPresent(value -> fields.put(NativeField.COMMANDS.key, value));
        if (!header.localPlayers.isEmpty()) {
            optionalOrNote(NativeField.PLAYERS, new NativeFieldType<Value>("any JSON", value -> value))
                    .ifPresent(value -> fields.put(NativeField.PLAYERS.key, value));
        }
        return fields.build();
    }

    /** Any JSON is allowed. A value that is not an object is put under the key {@code meta}. */
    private StructValue meta() {
        Value meta = optionalOrNote(NativeField.META, new NativeFieldType<Value>("any JSON", value -> value))
                .orElse(StructValue.EMPTY);
        StructValue struct = object(meta);
        return struct != null
                ? struct
                : StructValue.builder().put(NativeField.META.key, meta).build();
    }

    private List<PathPattern> patterns(NativeField field) throws InvalidFieldException {
        List<PathPattern> patterns = new ArrayList<>();
        for (String text : Objects.requireNonNullElse(optional(field, PATTERNS), List.<String>of())) {
            patterns.add(pattern(field, text));
        }
        return List.copyOf(patterns);
    }

    private static PathPattern pattern(NativeField field, String text) throws InvalidFieldException {
        try {
            return PathPattern.parse(text);
        } catch (IllegalArgumentException e) {
            throw new InvalidFieldException(field, "has a bad pattern: " + e.getMessage());
        }
    }

    /** For a field that decides what is compared with what, so that an invalid one counts as damage. */
    private <T> Optional<T> optionalOrDamage(NativeField field, NativeFieldType<T> shape) {
        try {
            return Optional.ofNullable(optional(field, shape));
        } catch (InvalidFieldException e) {
            problems.report(Problem.Severity.DAMAGE, e.reason());
            return Optional.empty();
        }
    }

    private <T> Optional<T> optionalOrNote(NativeField field, NativeFieldType<T> shape) {
        try {
            return Optional.ofNullable(optional(field, shape));
        } catch (InvalidFieldException e) {
            problems.noteLeftOut(field, e);
            return Optional.empty();
        }
    }

    /** Bad JSON inside a field, such as a Windows path with its backslashes unescaped, loses only that field. */
    private <T> @Nullable T optional(NativeField field, NativeFieldType<T> shape) throws InvalidFieldException {
        try {
            return scanner.optional(field, shape);
        } catch (MalformedTextException e) {
            throw new InvalidFieldException(field, "cannot be read: " + e.reason());
        }
    }

    private static OptionalInt toInt(Optional<Integer> number) {
        return number.isPresent() ? OptionalInt.of(number.get()) : OptionalInt.empty();
    }

    private static @Nullable Double rate(Value value) {
        Double rate = NativeFieldType.number(value);
        return rate != null && rate > 0 && Double.isFinite(rate) ? rate : null;
    }

    private static @Nullable StructValue object(Value value) {
        if (value instanceof StructValue struct) {
            return struct;
        }
        return NativeFieldType.isEmpty(value) ? StructValue.EMPTY : null;
    }

    private static @Nullable String word(@Nullable Value value) {
        return switch (value) {
            case null -> null;
            case Value.Null _ -> null;
            case Value.Text(String text) -> text;
            default -> JsonPrinter.text(value);
        };
    }

    /**
     * A header as far as it could be read.
     *
     * @param incomparable set when the header's rules for comparing states could not be read: comparing without them
     *     could show a false desync
     */
    public record ParsedHeader(
            RecordingHeader header,
            Map<String, ListAlignment> lists,
            @Nullable SnapshotLayout layout,
            @Nullable Problem incomparable) {}
}
