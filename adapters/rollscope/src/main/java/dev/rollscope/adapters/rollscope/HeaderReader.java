package dev.rollscope.adapters.rollscope;

import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.model.Header;
import dev.rollscope.model.Problem;
import dev.rollscope.model.layout.Layout;
import dev.rollscope.model.layout.LayoutException;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Reads one header. A wrong field never costs the others, since the whole match depends on them. */
final class HeaderReader {
    static final int VERSION = 1;
    private static final Shape<Header.Role> ROLE = Shape.wordOf(Header.Role.class);
    private static final Shape<Integer> NATURAL = new Shape<>("an integer from 0", value -> Shape.atLeast(0, value));
    private static final Shape<Double> RATE = new Shape<>("a number above 0", HeaderReader::rate);
    private static final Shape<List<String>> PATTERNS = Shape.listOf("a list of path patterns", Shape::name);
    private static final Shape<Map<String, String>> NAMES = Shape.mapOf("an object of names", Shape::name);
    private static final Shape<Map<String, Struct>> SCHEMA = Shape.mapOf("an object of objects", HeaderReader::object);

    private final Members members;
    private final FileProblems problems;
    private final boolean layoutGiven;
    private final Header.Builder header = new Header.Builder();
    private @Nullable Layout layout;

    HeaderReader(Members members, FileProblems problems, boolean layoutGiven) {
        this.layoutGiven = layoutGiven;
        this.members = members;
        this.problems = problems;
    }

    /** Reports a version in which the fields may mean something else. */
    boolean isKnownVersion() {
        String cause;
        try {
            String version = optional(Field.VERSION, Shape.NAME);
            if (version == null || version.equals(Integer.toString(VERSION))) {
                return true;
            }
            cause = "the log is of version " + version;
        } catch (WrongFieldException e) {
            cause = e.reason();
        }
        problems.report(Problem.Severity.UNREADABLE, cause + ", and this Rollscope reads only version " + VERSION);
        return false;
    }

    LoggedHeader read() {
        header.match = decisive(Field.MATCH, Shape.NAME).orElse(null);
        header.peer = decisive(Field.PEER, Shape.NAME).orElse(null);
        header.ringSize = toInt(decisive(Field.RING_SIZE, NATURAL).filter(size -> size > 0));
        header.role = dispensable(Field.ROLE, ROLE).orElse(header.role);
        header.localPlayers = dispensable(Field.PLAYERS, Shape.NAMES).orElse(List.of());
        header.tickRate =
                dispensable(Field.TICK_RATE, RATE).map(OptionalDouble::of).orElse(header.tickRate);
        header.inputRingSize = toInt(dispensable(Field.INPUT_RING_SIZE, Shape.POSITIVE));
        header.inputDelay = toInt(dispensable(Field.INPUT_DELAY, NATURAL));
        header.names = dispensable(Field.NAMES, NAMES).orElse(Map.of());
        header.teams = dispensable(Field.TEAMS, NAMES).orElse(Map.of());
        header.meta = meta();
        header.partialInputs = dispensable(Field.PARTIAL_INPUTS, Shape.FLAG).orElse(false);
        decisive(Field.UNREAD, NAMES).orElse(Map.of()).forEach(problems::reportUnread);
        readRng();
        readAttributes();

        Problem incomparable = readComparisonRules();
        return new LoggedHeader(
                header.build(), dispensable(Field.LISTS, Realigned.LISTS).orElse(Map.of()), layout, incomparable);
    }

    private @Nullable Problem readComparisonRules() {
        try {
            header.local = patterns(Field.LOCAL);
            layout = layout();
            Integer bits = optional(Field.FLOAT_BITS, Shape.POSITIVE);
            header.singlePrecision = bits != null && bits == Float.SIZE;
            return null;
        } catch (WrongFieldException e) {
            return problems.report(Problem.Severity.DAMAGE, e.reason() + "; until that is fixed, no state is read");
        }
    }

    /** It says which bytes are padding or local, so comparing without it could show a desync that is none. */
    private @Nullable Layout layout() throws WrongFieldException {
        try {
            Value json = optional(Field.LAYOUT, new Shape<Value>("any JSON", value -> value));
            return json == null || layoutGiven ? null : new Layout(json);
        } catch (LayoutException e) {
            throw new WrongFieldException(Field.LAYOUT, "is wrong at " + e.reason());
        }
    }

    private void readRng() {
        try {
            header.rng = patterns(Field.RNG);
        } catch (WrongFieldException e) {
            problems.leftOut(Field.RNG, e);
        }
    }

    private void readAttributes() {
        List<Header.Replicated> attributes = new ArrayList<>();
        dispensable(Field.ATTRIBUTES, SCHEMA).orElse(Map.of()).forEach((paths, schema) -> {
            try {
                attributes.add(new Header.Replicated(
                        pattern(Field.ATTRIBUTES, paths),
                        word(schema.get("type")),
                        word(schema.get("direction")),
                        word(schema.get("broadcast")),
                        word(schema.get("owner"))));
            } catch (WrongFieldException e) {
                problems.leftOut(Field.ATTRIBUTES, e);
            }
        });
        header.attributes = List.copyOf(attributes);
    }

    /** It may be anything; what is not an object goes under its own name. */
    private Struct meta() {
        Value meta = dispensable(Field.META, new Shape<Value>("any JSON", value -> value))
                .orElse(Struct.EMPTY);
        Struct struct = object(meta);
        return struct != null
                ? struct
                : Struct.builder().put(Field.META.key, meta).build();
    }

    private List<PathPattern> patterns(Field field) throws WrongFieldException {
        List<PathPattern> patterns = new ArrayList<>();
        for (String text : Objects.requireNonNullElse(optional(field, PATTERNS), List.<String>of())) {
            patterns.add(pattern(field, text));
        }
        return List.copyOf(patterns);
    }

    private static PathPattern pattern(Field field, String text) throws WrongFieldException {
        try {
            return PathPattern.parse(text);
        } catch (IllegalArgumentException e) {
            throw new WrongFieldException(field, "has a bad pattern: " + e.getMessage());
        }
    }

    /** A field that decides what is compared with what. */
    private <T> Optional<T> decisive(Field field, Shape<T> shape) {
        try {
            return Optional.ofNullable(optional(field, shape));
        } catch (WrongFieldException e) {
            problems.report(Problem.Severity.DAMAGE, e.reason());
            return Optional.empty();
        }
    }

    private <T> Optional<T> dispensable(Field field, Shape<T> shape) {
        try {
            return Optional.ofNullable(optional(field, shape));
        } catch (WrongFieldException e) {
            problems.leftOut(field, e);
            return Optional.empty();
        }
    }

    /** Bad JSON inside a field, such as a Windows path with its backslashes unescaped, is that field's fault alone. */
    private <T> @Nullable T optional(Field field, Shape<T> shape) throws WrongFieldException {
        try {
            return members.optional(field, shape);
        } catch (MalformedException e) {
            throw new WrongFieldException(field, "cannot be read: " + e.reason());
        }
    }

    private static OptionalInt toInt(Optional<Integer> number) {
        return number.isPresent() ? OptionalInt.of(number.get()) : OptionalInt.empty();
    }

    private static @Nullable Double rate(Value value) {
        Double rate = Shape.number(value);
        return rate != null && rate > 0 && Double.isFinite(rate) ? rate : null;
    }

    private static @Nullable Struct object(Value value) {
        if (value instanceof Struct struct) {
            return struct;
        }
        return Shape.isEmpty(value) ? Struct.EMPTY : null;
    }

    private static @Nullable String word(@Nullable Value value) {
        return switch (value) {
            case null -> null;
            case Value.Null _ -> null;
            case Value.Text(String text) -> text;
            default -> Json.text(value);
        };
    }
}
