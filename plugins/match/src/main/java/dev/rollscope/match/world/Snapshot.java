package dev.rollscope.match.world;

import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Bytes;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Struct;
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
public final class Snapshot {
    private static final int MOST_DEPTH = 4;
    /** A longer list is data, such as a grid, rather than a few attributes. */
    private static final int MOST_ITEMS = 16;

    private static final int MOST_OFFERED = 200;

    private final Map<AttributePath, Thing> things;

    Snapshot(Map<AttributePath, Thing> things) {
        this.things = things;
    }

    public Collection<Thing> things() {
        return Collections.unmodifiableCollection(things.values());
    }

    public @Nullable Thing at(AttributePath path) {
        return things.get(path);
    }

    /** This state's version of a thing from another. */
    public @Nullable Thing versionOf(Thing other) {
        Thing found = things.get(other.path());
        return found != null && found.isSameAs(other) ? found : null;
    }

    /** As {@link #versionOf}, between two runs of one frame. With another owner it is another thing with that id. */
    public @Nullable Thing twinOf(Thing other) {
        Thing found = versionOf(other);
        return found != null && Objects.equals(found.who().player(), other.who().player()) ? found : null;
    }

    public Optional<Thing> find(Who who) {
        return things.values().stream().filter(who::means).findFirst();
    }

    /** The one entity with this id, list key, node name or path. */
    public Optional<Thing> withId(String id) {
        List<Thing> found = things.values().stream()
                .filter(thing -> hasId(thing.path(), id))
                .limit(2)
                .toList();
        return found.size() == 1
                ? Optional.of(found.getFirst())
                : Optional.of(id)
                        .filter(text -> text.contains("."))
                        .flatMap(Players::pathOf)
                        .map(this::at);
    }

    private static boolean hasId(AttributePath path, String id) {
        return !path.steps().isEmpty()
                && switch (path.steps().getLast()) {
                    case Step.Entity entity -> entity.id().equals(id);
                    case Step.Key(String key) ->
                        key.equals(id) || FieldName.lastSegment(key).equals(id);
                    case Step.Index _ -> false;
                };
    }

    /** Whether the list that holds an anonymous thing is as long here as in the other state, so that places in it agree. */
    public boolean linesUpWith(Snapshot other, Thing thing) {
        return things.size() == other.things.size() || !thing.who().isAnonymous();
    }

    /** The plain values of a thing whose names are wanted, by their paths within it. Entities inside it keep their own. */
    public Map<AttributePath, Value> attributes(Thing thing, Predicate<String> wanted) {
        Map<AttributePath, Value> found = new LinkedHashMap<>();
        collect(thing.fields(), thing.path(), AttributePath.ROOT, wanted, found);
        return found;
    }

    /** The names of the plain values that entities have. */
    public List<String> attributeNames() {
        return examples()
                .flatMap(attribute -> attribute.getKey().steps().reversed().stream()
                        .filter(Step.Key.class::isInstance)
                        .limit(1))
                .map(Step::label)
                .distinct()
                .limit(MOST_OFFERED)
                .toList();
    }

    /** The numbers that entities have, each with the first one's value. */
    public Map<AttributePath, Value> numbers() {
        Map<AttributePath, Value> numbers = new LinkedHashMap<>();
        examples()
                .filter(attribute -> attribute.getValue() instanceof Value.Numeric)
                .takeWhile(_ -> numbers.size() < MOST_OFFERED)
                .forEach(attribute -> numbers.putIfAbsent(attribute.getKey(), attribute.getValue()));
        return numbers;
    }

    /** The attributes of one entity of each kind. */
    private Stream<Map.Entry<AttributePath, Value>> examples() {
        Map<String, Thing> byKind = new LinkedHashMap<>();
        things.values().forEach(thing -> byKind.putIfAbsent(thing.who().kind(), thing));
        return byKind.values().stream().flatMap(thing -> attributes(thing, _ -> true).entrySet().stream());
    }

    private void collect(
            Struct struct,
            AttributePath whole,
            AttributePath within,
            Predicate<String> wanted,
            Map<AttributePath, Value> found) {
        for (int i = 0; i < struct.size(); i++) {
            String key = struct.key(i);
            switch (struct.value(i)) {
                case Struct inner -> {
                    if (within.steps().size() < MOST_DEPTH && !things.containsKey(whole.key(key))) {
                        collect(inner, whole.key(key), within.key(key), wanted, found);
                    }
                }
                case Value.Seq(List<Value> items, Alignment _) -> {
                    for (int item = 0; items.size() <= MOST_ITEMS && item < items.size(); item++) {
                        if (items.get(item) instanceof Value.Numeric && wanted.test(key)) {
                            found.put(within.key(key).child(new Step.Index(item)), items.get(item));
                        }
                    }
                }
                case Bytes _ -> {}
                case Value plain -> {
                    if (wanted.test(key)) {
                        found.put(within.key(key), plain);
                    }
                }
            }
        }
    }
}
