package dev.rollscope.plugins.match.entities;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entities of one state, in the state's order. */
public final class FrameEntities {
    private static final int MAX_DEPTH = 4;
    /** A longer list is data, such as a grid, rather than a few attributes. */
    private static final int MAX_ITEMS = 16;

    private static final int MAX_OFFERED = 200;

    private final Map<AttributePath, GameEntity> all;

    FrameEntities(Map<AttributePath, GameEntity> entities) {
        this.all = entities;
    }

    public Collection<GameEntity> all() {
        return Collections.unmodifiableCollection(all.values());
    }

    public @Nullable GameEntity at(AttributePath path) {
        return all.get(path);
    }

    public List<WorldPoint> positions() {
        return all.values().stream()
                .flatMap(entity -> Stream.ofNullable(entity.position()))
                .toList();
    }

    /** This state's version of an entity from another state. */
    public @Nullable GameEntity versionOf(GameEntity other) {
        GameEntity found = all.get(other.path());
        return found != null && found.isSameAs(other) ? found : null;
    }

    /** As {@link #versionOf}, for two passes of one frame, where a different owner means a different entity. */
    public @Nullable GameEntity sameFrameVersionOf(GameEntity other) {
        GameEntity found = versionOf(other);
        var player = other.identity().player();
        return found != null && Objects.equals(found.identity().player(), player) ? found : null;
    }

    public Optional<GameEntity> find(EntityIdentity identity) {
        return all.values().stream().filter(identity::refersTo).findFirst();
    }

    /** The one entity with this id, list key, node name or path. */
    public Optional<GameEntity> withId(String id) {
        List<GameEntity> found = all.values().stream()
                .filter(entity -> hasId(entity.path(), id))
                .limit(2)
                .toList();
        return found.size() == 1
                ? Optional.of(found.getFirst())
                : Optional.of(id)
                        .filter(text -> text.contains("."))
                        .flatMap(PlayerRoster::pathOf)
                        .map(this::at);
    }

    private static boolean hasId(AttributePath path, String id) {
        return !path.steps().isEmpty()
                && switch (path.steps().getLast()) {
                    case PathStep.Entity entity -> entity.id().equals(id);
                    case PathStep.Key(String key) ->
                        key.equals(id)
                                || PositionAttributeNameHint.lastSegment(key).equals(id);
                    case PathStep.Index _ -> false;
                };
    }

    /** Whether an entity's path means the same in both states. A list index does only if no entity came or went. */
    public boolean linesUpWith(FrameEntities other, GameEntity entity) {
        return all.size() == other.all.size() || !entity.identity().isIdentifiedByIndex();
    }

    /** An entity's wanted attributes, by their paths within it. Those of nested entities are left out. */
    public Map<AttributePath, Value> attributes(GameEntity entity, Predicate<String> wanted) {
        Map<AttributePath, Value> found = new LinkedHashMap<>();
        collect(entity.fields(), entity.path(), AttributePath.ROOT, wanted, found);
        return found;
    }

    /** The names of the plain values that entities have. */
    public List<String> attributeNames() {
        return examples()
                .flatMap(attribute -> attribute.getKey().steps().reversed().stream()
                        .filter(PathStep.Key.class::isInstance)
                        .limit(1))
                .map(PathStep::label)
                .distinct()
                .limit(MAX_OFFERED)
                .toList();
    }

    /** The entities' numeric attributes, each with the first value found. */
    public Map<AttributePath, Value> numbers() {
        Map<AttributePath, Value> numbers = new LinkedHashMap<>();
        examples()
                .filter(attribute -> attribute.getValue() instanceof Value.Numeric)
                .takeWhile(_ -> numbers.size() < MAX_OFFERED)
                .forEach(attribute -> numbers.putIfAbsent(attribute.getKey(), attribute.getValue()));
        return numbers;
    }

    /** The attributes of one entity of each kind. */
    private Stream<Map.Entry<AttributePath, Value>> examples() {
        Map<String, GameEntity> byKind = new LinkedHashMap<>();
        all.values().forEach(entity -> byKind.putIfAbsent(entity.identity().kind(), entity));
        return byKind.values().stream().flatMap(entity -> attributes(entity, _ -> true).entrySet().stream());
    }

    private void collect(
            StructValue struct,
            AttributePath whole,
            AttributePath within,
            Predicate<String> wanted,
            Map<AttributePath, Value> found) {
        for (int i = 0; i < struct.size(); i++) {
            String key = struct.key(i);
            switch (struct.value(i)) {
                case StructValue inner -> {
                    if (within.steps().size() < MAX_DEPTH && !all.containsKey(whole.key(key))) {
                        collect(inner, whole.key(key), within.key(key), wanted, found);
                    }
                }
                case Value.Seq(List<Value> items, ListAlignment _) -> {
                    for (int item = 0; items.size() <= MAX_ITEMS && item < items.size(); item++) {
                        if (items.get(item) instanceof Value.Numeric && wanted.test(key)) {
                            found.put(within.key(key).child(new PathStep.Index(item)), items.get(item));
                        }
                    }
                }
                case BytesValue _ -> {}
                case Value plain -> {
                    if (wanted.test(key)) {
                        found.put(within.key(key), plain);
                    }
                }
            }
        }
    }
}
