package dev.rollscope.adapters.loose;

import dev.rollscope.adapters.support.ColumnOrKeyRole;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.dump.DumpValueNormalizer;
import dev.rollscope.adapters.support.json.PrintedValueParser;
import dev.rollscope.model.Hash;
import dev.rollscope.model.adapter.FormatDetectionScore;
import dev.rollscope.model.adapter.FormatDetectionScore.Strength;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The top-level keys that describe a dump and not the game: its frame, hash, match, peer and time. */
record LooseStateDumpMetadata(StructValue fields) {
    /** A dump that is a list becomes a state with this one key. */
    static final String ITEMS = "items";

    /** The key given to a first line that has none, which often names the peer. */
    static final String TITLE = "title";

    static final String STATE = "state";

    private static final Set<ColumnOrKeyRole> LOCAL =
            Set.of(ColumnOrKeyRole.PEER, ColumnOrKeyRole.PLAYER, ColumnOrKeyRole.CLOCK);
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    static boolean isMetadataKey(String key) {
        ColumnOrKeyRole role = ColumnOrKeyRole.of(key);
        return role != null && role != ColumnOrKeyRole.ENTITY;
    }

    static boolean isScalar(Value value) {
        return value instanceof Value.Numeric || value instanceof Value.Text;
    }

    /** Drops these keys, but never the frame, since the state may be indented beneath it. */
    LooseStateDumpMetadata without(Set<String> keys) {
        StructValue.Builder kept = StructValue.builder();
        for (int at = 0; at < fields.size(); at++) {
            if (!keys.contains(fields.key(at)) || ColumnOrKeyRole.FRAME.matches(fields.key(at))) {
                kept.put(fields.key(at), fields.value(at));
            }
        }
        return new LooseStateDumpMetadata(kept.build());
    }

    OptionalLong frame() {
        Value frame = get(ColumnOrKeyRole.FRAME);
        return PrintedValueParser.frame(frame == null ? null : DumpValueNormalizer.normalize(frame));
    }

    @Nullable
    Hash hash() {
        return switch (get(ColumnOrKeyRole.HASH)) {
            case Value.Text(String text)
            when !text.isEmpty() && !DumpLineReader.isGarbled(text) ->
                PrintedValueParser.hash(DumpValueNormalizer.normalize(text));
            case Value.Int(long number) -> new Hash.Int(number);
            case Value.Real(double number)
            when number == Math.rint(number) && Math.abs(number) < 0x1p53 -> new Hash.Int((long) number);
            case Value.Wide(BigDecimal number) when number.scale() == 0 -> Hash.ofInteger(number.toBigInteger());
            case null, default -> null;
        };
    }

    Optional<String> match() {
        return Optional.ofNullable(get(ColumnOrKeyRole.MATCH))
                .map(id -> id instanceof Value.Text(String text) ? text : JsonPrinter.text(id));
    }

    /** The keys that always differ between peers, such as their names and clocks. */
    List<PathPattern> localPaths() {
        return fields.keys().stream()
                .filter(key -> key.equals(TITLE) || LOCAL.stream().anyMatch(role -> role.matches(key)))
                .map(key -> PathPattern.parse(AttributePath.ROOT.key(key).toString()))
                .toList();
    }

    AttributePathPatternMatcher notCompared(Reading reading) {
        return AttributePathPatternMatcher.of(
                Stream.concat(localPaths().stream(), reading.ignored().stream()).toList());
    }

    /** Whether the dump has only metadata and a "state" key, as a record of the native log does. */
    boolean wrapsState(Collection<String> keys) {
        return keys.contains(STATE) && keys.stream().allMatch(key -> key.equals(STATE) || describesDump(key));
    }

    /** Only the best-named hash is metadata. A second one is compared as part of the state. */
    private boolean describesDump(String key) {
        return fields.get(key) != null
                && (!ColumnOrKeyRole.HASH.matches(key)
                        || key.equals(fields.key(ColumnOrKeyRole.HASH.bestIndexIn(fields.keys()))));
    }

    /** The state within a decoded dump, without the hash. */
    StructValue stateOf(Value dump) {
        if (!(dump instanceof StructValue struct)) {
            return StructValue.builder().put(ITEMS, dump).build();
        }
        if (struct.get(STATE) instanceof StructValue state && wrapsState(struct.keys())) {
            return state;
        }
        String hashKey = hashKey();
        StructValue.Builder state = StructValue.builder();
        for (int at = 0; at < struct.size(); at++) {
            if (!struct.key(at).equals(hashKey)) {
                state.put(struct.key(at), struct.value(at));
            }
        }
        return state.build();
    }

    @Nullable
    String hashKey() {
        return hash() == null ? null : fields.key(ColumnOrKeyRole.HASH.bestIndexIn(fields.keys()));
    }

    FormatDetectionScore resemblance(Stream<String> keys, boolean numbered, boolean partial) {
        Strength strength = numbered || frame().isPresent() ? Strength.HAS_FRAME_AND_RESULT : Strength.FORM_ONLY;
        Stream<String> names = keys.map(key -> DIGITS.matcher(key).replaceAll("0"));
        return new FormatDetectionScore(strength, names.distinct().limit(256).collect(Collectors.toSet()), partial);
    }

    private @Nullable Value get(ColumnOrKeyRole role) {
        int at = role.bestIndexIn(fields.keys());
        return at < 0 ? null : fields.value(at);
    }
}
