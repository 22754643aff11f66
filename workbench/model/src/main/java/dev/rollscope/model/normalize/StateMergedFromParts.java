package dev.rollscope.model.normalize;

import dev.rollscope.model.Hash;
import dev.rollscope.model.Pass;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.EntityIdNameMatcher;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One state made of a frame's parts. Parts with an id go into {@code entities}; the others are merged by key. */
final class StateMergedFromParts implements StateRef {
    private static final String ENTITIES = "entities";
    private static final String HASH = "hash";

    private record Part(StateRef state, @Nullable Hash hash) {}

    private final List<Part> parts;

    private StateMergedFromParts(List<Part> parts) {
        this.parts = parts;
    }

    /** With {@code ownHashes}, each part's hash covers that part alone, and is kept as one of its fields. */
    static @Nullable StateRef of(List<Pass> passes, boolean ownHashes) {
        List<Part> parts = passes.stream()
                .flatMap(pass ->
                        Stream.ofNullable(pass.state()).map(state -> new Part(state, ownHashes ? pass.hash() : null)))
                .toList();
        // A patch applies to the state as logged, so it must not be wrapped.
        StateRef only = parts.size() == 1 ? parts.getFirst().state : null;
        if (only != null && (only.base() != null || only.isLost())) {
            return only;
        }
        return parts.isEmpty() ? null : new StateMergedFromParts(parts);
    }

    /** Whether two states are of different entities or share no key, and so cannot be two passes of one frame. */
    static boolean areParts(StateRef a, StateRef b) {
        try {
            if (a.base() != null
                    || b.base() != null
                    || StateRef.sameDigest(a, b)
                    || !(a.read() instanceof StructValue x && b.read() instanceof StructValue y)) {
                return false;
            }
            String key = idField(x);
            return (key != null && !Objects.equals(PathStep.Entity.idOf(x, key), PathStep.Entity.idOf(y, key)))
                    || (x.size() > 0 && y.size() > 0 && Collections.disjoint(x.keys(), y.keys()));
        } catch (UnreadableException _) {
            // The comparison reports it when it asks for the state.
            return false;
        }
    }

    private static @Nullable String idField(StructValue part) {
        String key = EntityIdNameMatcher.idField(part);
        return key == null && part.get("name") instanceof Value.Text ? "name" : key;
    }

    /** A header's patterns were written for single parts, so they must also match under {@code entities}. */
    static Stream<PathPattern> alsoInEntities(PathPattern pattern) {
        String text = pattern.toString();
        return Stream.of(pattern, PathPattern.parse(ENTITIES + "[*]" + (text.startsWith("[") ? "" : ".") + text));
    }

    @Override
    public Value read() throws UnreadableException {
        StructValue.Builder state = StructValue.builder();
        // Sorted, since the order of records means nothing. A repeated entity is a one-frame rollback: the last wins.
        Map<String, Value> entities =
                new TreeMap<>(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
        String idField = null;
        for (Part part : parts) {
            if (part.state.read() instanceof StructValue fields) {
                String key = idField(fields);
                StructValue.Builder into = key == null ? state : StructValue.builder();
                IntStream.range(0, fields.size()).forEach(at -> into.add(fields.key(at), fields.value(at)));
                if (part.hash != null) {
                    into.add(HASH, new Value.Text(part.hash.text()));
                }
                if (key != null) {
                    StructValue entity = into.build();
                    String keys = String.join(" ", new TreeSet<>(entity.keys()));
                    entities.put(PathStep.Entity.idOf(entity, key) + " " + keys, entity);
                    idField = key;
                }
            }
        }
        return idField == null
                ? state.build()
                : state.add(ENTITIES, new Value.Seq(List.copyOf(entities.values()), new ListAlignment.ByKey(idField)))
                        .build();
    }

    @Override
    public long digest() {
        long digest = 1;
        for (Part part : parts) {
            if (part.state.digest() == NO_DIGEST) {
                return NO_DIGEST;
            }
            // The parts' digests are well mixed already.
            digest = 31 * digest + part.state.digest() + Objects.hashCode(part.hash);
        }
        return digest;
    }

    @Override
    public int byteLength() {
        return Math.clamp(
                parts.stream().mapToLong(part -> part.state.byteLength()).sum(), 0, Integer.MAX_VALUE);
    }
}
