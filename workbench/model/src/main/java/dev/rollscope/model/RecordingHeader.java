package dev.rollscope.model;

import dev.rollscope.model.layout.SnapshotLayout;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a log says about its peer and match. All of it is optional.
 *
 * @param driverFields the fields that a replay passes between the game and its driver, exactly as they were written
 */
@PluginApi
public record RecordingHeader(
        @Nullable String match,
        @Nullable String peer,
        Role role,
        List<String> localPlayers,
        OptionalDouble tickRate,
        OptionalInt ringSize,
        OptionalInt inputRingSize,
        OptionalInt inputDelay,
        boolean singlePrecision,
        boolean partialInputs,
        Map<String, String> names,
        StructValue meta,
        List<PathPattern> local,
        List<PathPattern> rng,
        List<Replicated> attributes,
        Map<String, String> teams,
        StructValue driverFields) {

    /** The snapshot ring size that is assumed when a log gives none. */
    public static final int DEFAULT_RING_SIZE = 64;

    public static final RecordingHeader EMPTY = new Builder().build();

    public int ringSizeOrDefault() {
        return ringSize.orElse(DEFAULT_RING_SIZE);
    }

    public Builder toBuilder() {
        Builder copy = new Builder();
        copy.match = match;
        copy.peer = peer;
        copy.role = role;
        copy.localPlayers = localPlayers;
        copy.tickRate = tickRate;
        copy.ringSize = ringSize;
        copy.inputRingSize = inputRingSize;
        copy.inputDelay = inputDelay;
        copy.singlePrecision = singlePrecision;
        copy.partialInputs = partialInputs;
        copy.names = names;
        copy.meta = meta;
        copy.local = local;
        copy.rng = rng;
        copy.attributes = attributes;
        copy.teams = teams;
        copy.driverFields = driverFields;
        return copy;
    }

    /** Adds what a layout says about the match. */
    RecordingHeader withLayout(SnapshotLayout layout) {
        Builder merged = toBuilder();
        merged.tickRate = tickRate.isPresent() ? tickRate : layout.tickRate();
        merged.local = Stream.concat(local.stream(), layout.local().stream())
                .distinct()
                .toList();
        merged.rng =
                Stream.concat(rng.stream(), layout.rng().stream()).distinct().toList();
        return merged.build();
    }

    public enum Role {
        CLIENT,
        SERVER,
        REPLAY
    }

    /** The schema of replicated attributes. The owner is a player id, or {@code *} for the one in the path. */
    public record Replicated(
            PathPattern paths,
            @Nullable String type,
            @Nullable String direction,
            @Nullable String broadcast,
            @Nullable String owner) {}

    /** The build that {@code meta} names, if any. */
    public @Nullable String build() {
        return metaText("build", "version");
    }

    public @Nullable String platform() {
        return metaText("platform", "os");
    }

    private @Nullable String metaText(String key, String otherKey) {
        return switch (meta.get(meta.get(key) != null ? key : otherKey)) {
            case null -> null;
            case Value.Text(String text) -> text;
            case Value value -> JsonPrinter.text(value);
        };
    }

    /** Fields to set by name, since most logs give only a few. */
    public static final class Builder {
        public @Nullable String match;
        public @Nullable String peer;
        public Role role = Role.CLIENT;
        public List<String> localPlayers = List.of();
        public OptionalDouble tickRate = OptionalDouble.empty();
        public OptionalInt ringSize = OptionalInt.empty();
        public OptionalInt inputRingSize = OptionalInt.empty();
        public OptionalInt inputDelay = OptionalInt.empty();
        public boolean singlePrecision;

        /** Whether the simulation reads more than the logged inputs, so that two passes on the same ones may differ. */
        public boolean partialInputs;

        public Map<String, String> names = Map.of();
        public StructValue meta = StructValue.EMPTY;
        public List<PathPattern> local = List.of();
        public List<PathPattern> rng = List.of();
        public List<Replicated> attributes = List.of();
        public Map<String, String> teams = Map.of();
        public StructValue driverFields = StructValue.EMPTY;

        public RecordingHeader build() {
            return new RecordingHeader(
                    match,
                    peer,
                    role,
                    localPlayers,
                    tickRate,
                    ringSize,
                    inputRingSize,
                    inputDelay,
                    singlePrecision,
                    partialInputs,
                    names,
                    meta,
                    local,
                    rng,
                    attributes,
                    teams,
                    driverFields);
        }
    }
}
