package dev.rollscope.adapters.loose;

import dev.rollscope.adapters.support.FieldRole;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.dump.DumpValueNormalizer;
import dev.rollscope.adapters.support.json.PrintedValueParser;
import dev.rollscope.model.Hash;
import dev.rollscope.model.adapter.FormatResemblance;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.AttributeMatcher;
import dev.rollscope.model.value.AttributePath;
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

/** The top-level keys that say what a dump is of: its frame, hash and match, who wrote it and when. */
record LooseDumpMetadata(StructValue fields) {
    /** The key under which a dump that is a list stands in its state. */
    static final String ITEMS = "items";

    /** A first line without a key, which often names the peer. */
    static final String TITLE = "title";

    static final String STATE = "state";

    private static final Set<FieldRole> LOCAL = Set.of(FieldRole.PEER, FieldRole.PLAYER, FieldRole.CLOCK);
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    static boolean isMetadataKey(String key) {
        FieldRole role = FieldRole.of(key);
        return role != null && role != FieldRole.ENTITY;
    }

    static boolean isScalar(Value value) {
        return value instanceof Value.Numeric || value instanceof Value.Text;
    }

    /** The frame stays, since the state may stand beneath it. */
    LooseDumpMetadata without(Set<String> keys) {
        StructValue.Builder kept = StructValue.builder();
        for (int at = 0; at < fields.size(); at++) {
            if (!keys.contains(fields.key(at)) || FieldRole.FRAME.matches(fields.key(at))) {
                kept.put(fields.key(at), fields.value(at));
            }
        }
        return new LooseDumpMetadata(kept.build());
    }

    OptionalLong frame() {
        Value frame = get(FieldRole.FRAME);
        return PrintedValueParser.frame(frame == null ? null : DumpValueNormalizer.normalize(frame));
    }

    @Nullable
    Hash hash() {
        return switch (get(FieldRole.HASH)) {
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
        return Optional.ofNullable(get(FieldRole.MATCH))
                .map(id -> id instanceof Value.Text(String text) ? text : JsonPrinter.text(id));
    }

    /** What differs between peers by its nature. */
    List<PathPattern> localPaths() {
        return fields.keys().stream()
                .filter(key -> key.equals(TITLE) || LOCAL.stream().anyMatch(role -> role.matches(key)))
                .map(key -> PathPattern.parse(AttributePath.ROOT.key(key).toString()))
                .toList();
    }

    AttributeMatcher mask(Reading reading) {
        return AttributeMatcher.of(
                Stream.concat(localPaths().stream(), reading.ignored().stream()).toList());
    }

    /** Whether a dump with these keys only wraps its state, as a native record does. */
    boolean wrapsState(Collection<String> keys) {
        return keys.contains(STATE) && keys.stream().allMatch(key -> key.equals(STATE) || describesDump(key));
    }

    /** A second checksum is compared as part of the state. */
    private boolean describesDump(String key) {
        return fields.get(key) != null
                && (!FieldRole.HASH.matches(key) || key.equals(fields.key(FieldRole.HASH.bestIndexIn(fields.keys()))));
    }

    /** The state in a whole dump. The hash is no part of it. */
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
        return hash() == null ? null : fields.key(FieldRole.HASH.bestIndexIn(fields.keys()));
    }

    FormatResemblance likeness(Stream<String> keys, boolean numbered, boolean partial) {
        return new FormatResemblance(
                numbered || frame().isPresent()
                        ? FormatResemblance.Strength.HAS_FRAME_AND_RESULT
                        : FormatResemblance.Strength.FORM_ONLY,
                keys.map(key -> DIGITS.matcher(key).replaceAll("0"))
                        .distinct()
                        .limit(256)
                        .collect(Collectors.toSet()),
                partial);
    }

    private @Nullable Value get(FieldRole role) {
        int at = role.bestIndexIn(fields.keys());
        return at < 0 ? null : fields.value(at);
    }
}
