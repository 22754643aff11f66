package dev.rollscope.model.layout;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.Header;
import dev.rollscope.model.value.Bytes;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a game's snapshot bytes, and its inputs, their field names. Immutable. The JSON is in docs/layouts.md. */
public final class Layout {
    /** The key by which a layout file is known. Its value is the version. */
    public static final String FILE_KEY = "rollscopeLayout";

    private final Map<String, Type> types = new HashMap<>();
    private final Set<String> consulted = new HashSet<>();
    private final @Nullable Type state;
    private final @Nullable Type input;
    private final List<PathPattern> local;
    private final List<PathPattern> rng;
    private final OptionalDouble tickRate;

    /**
     * A snapshot's fields. Where the layout stops fitting, the bytes from there on are under {@code blob}.
     *
     * @param misfit where and why it stopped
     * @param ranOut whether that was for want of bytes, as in a file that was cut short
     * @param tooLarge whether it was at a limit, which leaves no state to compare
     */
    public record Decoded(Struct state, Optional<String> misfit, boolean ranOut, boolean tooLarge) {}

    public Layout(Value json) throws LayoutException {
        Spec spec = Spec.of(json, "");
        spec.allowOnly(FILE_KEY, "byteOrder", "types", "state", "input", "local", "rng", "tickRate");
        if (spec.has(FILE_KEY) && spec.atLeast(1, FILE_KEY) != 1) {
            throw spec.wrong(FILE_KEY, "is a later version than 1, which this Rollscope reads");
        }
        Spec declared = spec.has("types") ? spec.object("types") : new Spec(Struct.EMPTY, "");
        TypeReader reader = new TypeReader(Set.copyOf(declared.members().keys()), consulted, ByteOrder.LITTLE_ENDIAN)
                .orderedBy(spec);
        for (String name : declared.members().keys()) {
            types.put(name, reader.type(declared.value(name), declared.placeOf(name)));
        }
        state = spec.has("state") ? reader.type(spec.value("state"), "state") : null;
        input = spec.has("input") ? reader.type(spec.value("input"), "input") : null;
        local = spec.patterns("local");
        rng = spec.patterns("rng");
        tickRate = spec.has("tickRate")
                ? OptionalDouble.of(spec.positive("tickRate").doubleValue())
                : OptionalDouble.empty();
    }

    /** The header with what the layout says of the match added. */
    public Header complete(Header header) {
        Header.Builder whole = header.toBuilder();
        whole.tickRate = header.tickRate().isPresent() ? header.tickRate() : tickRate;
        whole.local = Stream.concat(header.local().stream(), local.stream())
                .distinct()
                .toList();
        whole.rng =
                Stream.concat(header.rng().stream(), rng.stream()).distinct().toList();
        return whole.build();
    }

    public Decoded decode(byte[] snapshot) {
        if (state == null) {
            return new Decoded(new Bytes(snapshot).asBlobState(), Optional.empty(), false, false);
        }
        Decoding decoding = new Decoding(types, consulted, snapshot);
        try {
            Struct fields = Decoding.asStruct(decoding.read(state));
            int end = decoding.position();
            // Zeros after the last field are what is left of a buffer.
            if (IntStream.range(end, snapshot.length).allMatch(at -> snapshot[at] == 0)) {
                return new Decoded(fields, Optional.empty(), false, false);
            }
            Struct.Builder partial = Struct.builder();
            IntStream.range(0, fields.size()).forEach(index -> partial.put(fields.key(index), fields.value(index)));
            return inPart(
                    partial, snapshot, end, new Misfit("it ends at byte " + end + " of " + snapshot.length, false));
        } catch (Misfit misfit) {
            if (decoding.isPastQuota()) {
                return new Decoded(Struct.EMPTY, Optional.of(String.valueOf(misfit.getMessage())), false, true);
            }
            return inPart(decoding.wholeFields(), snapshot, decoding.endOfWholeFields(), misfit);
        }
    }

    private static Decoded inPart(Struct.Builder fields, byte[] snapshot, int from, Misfit misfit) {
        String why = "the layout does not fit: " + misfit.getMessage();
        fields.put(unused(fields, "blob"), new Bytes(Arrays.copyOfRange(snapshot, from, snapshot.length), from));
        fields.putLocal(unused(fields, "misfit"), new Value.Text(why));
        return new Decoded(fields.build(), Optional.of(why), misfit.ranOut(), false);
    }

    private static String unused(Struct.Builder fields, String key) {
        return fields.has(key) ? unused(fields, "$" + key) : key;
    }

    /** An input with names for its parts. One that the layout does not fit stays as it was logged. */
    public Value name(Value logged) {
        return input == null ? logged : name(logged, input);
    }

    private Value name(Value logged, Type declared) {
        Type type = declared instanceof Type.Named(String name) ? requireNonNull(types.get(name)) : declared;
        try {
            return switch (logged) {
                case Value.Int(long number)
                when type instanceof Type.Shown shown -> shown.meaning().show(BigInteger.valueOf(number));
                case Value.Int(long packed)
                when type instanceof Type.Fields -> unpack(packed, type).orElse(logged);
                case Value.Text(String base64)
                when type instanceof Type.Fields -> {
                    byte[] bytes = Base64.getDecoder().decode(base64);
                    Decoding decoding = new Decoding(types, consulted, bytes);
                    Value value = decoding.read(type);
                    yield decoding.position() == bytes.length ? value : logged;
                }
                case Struct struct when type instanceof Type.Fields fields -> nameEach(struct, fields);
                default -> logged;
            };
        } catch (Misfit | IllegalArgumentException _) {
            return logged;
        }
    }

    /** The fields lie in the integer from its lowest byte up, and must account for every bit that is set. */
    private Optional<Value> unpack(long packed, Type fields) throws Misfit {
        Decoding decoding = new Decoding(
                types,
                consulted,
                ByteBuffer.allocate(Long.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putLong(packed)
                        .array());
        Value value = decoding.read(fields);
        return decoding.position() == Long.BYTES || packed >>> (Byte.SIZE * decoding.position()) == 0
                ? Optional.of(value)
                : Optional.empty();
    }

    private Value nameEach(Struct logged, Type.Fields fields) {
        Struct.Builder named = Struct.builder();
        IntStream.range(0, logged.size()).forEach(index -> named.put(logged.key(index), logged.value(index)));
        for (Type.Member member : fields.members()) {
            if (member instanceof Type.Field field) {
                Optional.ofNullable(logged.get(field.name()))
                        .ifPresent(part -> named.put(field.name(), name(part, field.type())));
            }
        }
        return named.build();
    }
}
