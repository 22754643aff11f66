package dev.rollscope.adapters.loose;

import dev.rollscope.adapters.support.Scalars;
import dev.rollscope.adapters.support.dump.Lines;
import dev.rollscope.adapters.support.dump.Role;
import dev.rollscope.adapters.support.dump.Spelling;
import dev.rollscope.model.Hash;
import dev.rollscope.model.adapter.Likeness;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.PathMask;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.Struct;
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
record Envelope(Struct fields) {
    /** The key under which a dump that is a list stands in its state. */
    static final String ITEMS = "items";

    /** A first line without a key, which often names the peer. */
    static final String TITLE = "title";

    static final String STATE = "state";

    private static final Set<Role> LOCAL = Set.of(Role.PEER, Role.PLAYER, Role.CLOCK);
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    static boolean holds(String key) {
        Role role = Role.of(key);
        return role != null && role != Role.ENTITY;
    }

    static boolean isScalar(Value value) {
        return value instanceof Value.Numeric || value instanceof Value.Text;
    }

    /** The frame stays, since the state may stand beneath it. */
    Envelope without(Set<String> keys) {
        Struct.Builder kept = Struct.builder();
        for (int at = 0; at < fields.size(); at++) {
            if (!keys.contains(fields.key(at)) || Role.FRAME.isNamed(fields.key(at))) {
                kept.put(fields.key(at), fields.value(at));
            }
        }
        return new Envelope(kept.build());
    }

    OptionalLong frame() {
        Value frame = get(Role.FRAME);
        return Scalars.frame(frame == null ? null : Spelling.plain(frame));
    }

    @Nullable
    Hash hash() {
        return switch (get(Role.HASH)) {
            case Value.Text(String text)
            when !text.isEmpty() && !Lines.isGarbled(text) -> Scalars.hash(Spelling.plain(text));
            case Value.Int(long number) -> new Hash.Int(number);
            case Value.Real(double number)
            when number == Math.rint(number) && Math.abs(number) < 0x1p53 -> new Hash.Int((long) number);
            case Value.Wide(BigDecimal number) when number.scale() == 0 -> Hash.ofInteger(number.toBigInteger());
            case null, default -> null;
        };
    }

    Optional<String> match() {
        return Optional.ofNullable(get(Role.MATCH))
                .map(id -> id instanceof Value.Text(String text) ? text : Json.text(id));
    }

    /** What differs between peers by its nature. */
    List<PathPattern> local() {
        return fields.keys().stream()
                .filter(key -> key.equals(TITLE) || LOCAL.stream().anyMatch(role -> role.isNamed(key)))
                .map(key -> PathPattern.parse(AttributePath.ROOT.key(key).toString()))
                .toList();
    }

    PathMask mask(Reading reading) {
        return PathMask.of(
                Stream.concat(local().stream(), reading.ignored().stream()).toList());
    }

    /** Whether a dump with these keys only wraps its state, as a native record does. */
    boolean wrapsState(Collection<String> keys) {
        return keys.contains(STATE) && keys.stream().allMatch(key -> key.equals(STATE) || describesDump(key));
    }

    /** A second checksum is compared as part of the state. */
    private boolean describesDump(String key) {
        return fields.get(key) != null
                && (!Role.HASH.isNamed(key) || key.equals(fields.key(Role.HASH.in(fields.keys()))));
    }

    /** The state in a whole dump. The hash is no part of it. */
    Struct open(Value dump) {
        if (!(dump instanceof Struct struct)) {
            return Struct.builder().put(ITEMS, dump).build();
        }
        if (struct.get(STATE) instanceof Struct state && wrapsState(struct.keys())) {
            return state;
        }
        String hashKey = hashKey();
        Struct.Builder state = Struct.builder();
        for (int at = 0; at < struct.size(); at++) {
            if (!struct.key(at).equals(hashKey)) {
                state.put(struct.key(at), struct.value(at));
            }
        }
        return state.build();
    }

    @Nullable
    String hashKey() {
        return hash() == null ? null : fields.key(Role.HASH.in(fields.keys()));
    }

    Likeness likeness(Stream<String> keys, boolean numbered, boolean partial) {
        return new Likeness(
                numbered || frame().isPresent() ? Likeness.Strength.CLEAR : Likeness.Strength.FAINT,
                keys.map(key -> DIGITS.matcher(key).replaceAll("0"))
                        .distinct()
                        .limit(256)
                        .collect(Collectors.toSet()),
                partial);
    }

    private @Nullable Value get(Role role) {
        int at = role.in(fields.keys());
        return at < 0 ? null : fields.value(at);
    }
}
