package dev.rollscope.model.layout;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.layout.LayoutDecoder.MisfitException;
import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decodes a game's snapshot bytes and inputs into named fields. Immutable. docs/layouts.md describes the JSON. */
@PluginApi
public final class SnapshotLayout {
    /** The key that identifies a layout file. Its value is the version. */
    public static final String FILE_KEY = "rollscopeLayout";

    private final Map<String, SnapshotFieldType> types = new HashMap<>();
    private final Set<String> referencedFields = new HashSet<>();
    private final @Nullable SnapshotFieldType state;
    private final @Nullable SnapshotFieldType input;
    private final List<PathPattern> local;
    private final List<PathPattern> rng;
    private final OptionalDouble tickRate;

    /**
     * A snapshot's fields. Where the layout stops fitting, the bytes from there on are under {@code blob}.
     *
     * @param misfit where and why it stopped
     * @param truncated whether the bytes ran out, as in a file that was cut short
     * @param tooLarge whether a size limit was hit, which leaves no state to compare
     */
    public record Decoded(StructValue state, Optional<String> misfit, boolean truncated, boolean tooLarge) {}

    public SnapshotLayout(Value json) throws InvalidSnapshotLayoutException {
        SnapshotLayoutJsonObject spec = SnapshotLayoutJsonObject.of(json, "");
        spec.allowOnly(FILE_KEY, "byteOrder", "types", "state", "input", "local", "rng", "tickRate");
        if (spec.has(FILE_KEY) && spec.atLeast(1, FILE_KEY) != 1) {
            throw spec.error(FILE_KEY, "is a later version than 1, which this Rollscope reads");
        }
        SnapshotLayoutJsonObject declared =
                spec.has("types") ? spec.object("types") : new SnapshotLayoutJsonObject(StructValue.EMPTY, "");
        Set<String> names = Set.copyOf(declared.members().keys());
        LayoutTypeParser reader =
                new LayoutTypeParser(names, referencedFields, ByteOrder.LITTLE_ENDIAN).withByteOrderOf(spec);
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

    public List<PathPattern> local() {
        return local;
    }

    public List<PathPattern> rng() {
        return rng;
    }

    public OptionalDouble tickRate() {
        return tickRate;
    }

    public Decoded decode(byte[] snapshot) {
        return state == null
                ? new Decoded(new BytesValue(snapshot).asBlobState(), Optional.empty(), false, false)
                : new LayoutDecoder(types, referencedFields, snapshot).snapshot(state);
    }

    /** An input with names for its parts. One that the layout does not fit stays as it was logged. */
    public Value nameInput(Value logged) {
        return input == null ? logged : nameInput(logged, input);
    }

    private Value nameInput(Value logged, SnapshotFieldType declared) {
        SnapshotFieldType type =
                declared instanceof SnapshotFieldType.Named(String name) ? requireNonNull(types.get(name)) : declared;
        if (type instanceof SnapshotFieldType.Displayed displayed && logged instanceof Value.Int(long number)) {
            return displayed.display().show(BigInteger.valueOf(number));
        }
        if (!(type instanceof SnapshotFieldType.Fields fields)) {
            return logged;
        }
        if (logged instanceof StructValue struct) {
            return nameEach(struct, fields);
        }
        try {
            if (logged instanceof Value.Int(long packed)) {
                // The fields are packed from the lowest byte up, and must account for every bit that is set.
                ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES).putLong(Long.reverseBytes(packed));
                return unpack(
                        logged, fields, bytes.array(), Long.BYTES - Long.numberOfLeadingZeros(packed) / Byte.SIZE);
            }
            if (logged instanceof Value.Text(String base64)) {
                byte[] bytes = Base64.getDecoder().decode(base64);
                return unpack(logged, fields, bytes, bytes.length);
            }
            return logged;
        } catch (MisfitException | IllegalArgumentException _) {
            return logged;
        }
    }

    private Value unpack(Value logged, SnapshotFieldType fields, byte[] bytes, int used) throws MisfitException {
        LayoutDecoder decoder = new LayoutDecoder(types, referencedFields, bytes);
        Value value = decoder.read(fields);
        return decoder.position() >= used ? value : logged;
    }

    private Value nameEach(StructValue logged, SnapshotFieldType.Fields fields) {
        StructValue.Builder named = logged.toBuilder();
        for (SnapshotFieldType.Member member : fields.members()) {
            if (member instanceof SnapshotFieldType.Field field) {
                Optional.ofNullable(logged.get(field.name()))
                        .ifPresent(part -> named.put(field.name(), nameInput(part, field.type())));
            }
        }
        return named.build();
    }
}
