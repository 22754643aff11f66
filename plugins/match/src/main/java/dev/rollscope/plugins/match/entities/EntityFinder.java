package dev.rollscope.plugins.match.entities;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.match.entities.PositionAttributeNameHint.Meaning;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the entities in a state. */
public record EntityFinder(List<CustomPositionPaths> customPositions, PlayerRoster players) {
    private static final int MAX_ENTITIES = 20_000;
    private static final int MAX_DEPTH = 12;
    private static final List<String> ID_KEYS = List.of("id", "Id", "ID", "uid", "entityId", "entity_id");
    /** Four coordinates and a serializer's tag. */
    private static final int MAX_VECTOR_LENGTH = 5;

    public FrameEntities find(Value state) {
        Map<AttributePath, GameEntity> entities = new LinkedHashMap<>();
        walk(state, AttributePath.ROOT, null, entities);
        return new FrameEntities(entities);
    }

    /** {@code host} is the entity with a position that contains the value. */
    private void walk(
            Value value, AttributePath path, @Nullable EntityIdentity host, Map<AttributePath, GameEntity> entities) {
        if (entities.size() >= MAX_ENTITIES || path.steps().size() > MAX_DEPTH) {
            return;
        }
        if (value instanceof StructValue struct) {
            walkObject(struct, path, host, entities);
        } else if (value instanceof Value.Seq list) {
            for (int i = 0; i < list.items().size() && isContainer(list.items().get(i)); i++) {
                Value item = list.items().get(i);
                AttributePath byId = path.child(stepTo(item, i, list.alignment()));
                walk(item, entities.containsKey(byId) ? path.child(new PathStep.Index(i)) : byId, host, entities);
            }
        }
    }

    private void walkObject(
            StructValue struct,
            AttributePath path,
            @Nullable EntityIdentity host,
            Map<AttributePath, GameEntity> entities) {
        boolean root = path.steps().isEmpty();
        // A bare vector inside an entity, such as its home or a waypoint, is not an entity itself.
        if (!root && isBareVector(struct) && (host != null || meaningOf(path) == Meaning.OTHER_VECTOR)) {
            return;
        }
        List<PositionFinder.FoundPosition> positions = PositionFinder.custom(struct, customPositions);
        positions = positions.isEmpty() ? PositionFinder.byName(struct) : positions;
        boolean placed = positions.size() == 1
                && (positions.getFirst().own()
                        || (!root && (!positions.getFirst().isListed() || !customPositions.isEmpty())));
        EntityIdentity identity = placed || (host == null && isEntity(path)) ? identify(path, struct, host) : null;
        if (identity != null) {
            entities.put(
                    path,
                    new GameEntity(path, identity, placed ? positions.getFirst().at() : null, struct));
        }
        for (int i = 0; !placed && host == null && i < positions.size() && entities.size() < MAX_ENTITIES; i++) {
            addUnowned(path, positions.get(i), entities);
        }
        for (int i = 0; i < struct.size(); i++) {
            if (isContainer(struct.value(i)) && mayHoldEntities(struct.key(i), positions)) {
                walk(struct.value(i), path.key(struct.key(i)), placed && !root ? identity : host, entities);
            }
        }
    }

    private EntityIdentity identify(AttributePath path, StructValue struct, @Nullable EntityIdentity host) {
        EntityIdentity identity = EntityIdentityResolver.of(path, struct, players);
        return host != null && identity.player() == null
                ? new EntityIdentity(path, identity.label(), identity.kind(), host.player(), false)
                : identity;
    }

    private void addUnowned(
            AttributePath holder, PositionFinder.FoundPosition found, Map<AttributePath, GameEntity> entities) {
        AttributePath path = holder;
        for (PathStep step : found.within().steps()) {
            path = path.child(step);
        }
        String name = found.name();
        if (found.isListed() && found.within().steps().getLast() instanceof PathStep.Index(int row)) {
            String kind = holder.steps().isEmpty()
                    ? "entity"
                    : holder.steps().getLast().label();
            name = (name.isEmpty() ? kind : name) + " " + row;
        }
        EntityIdentity identity = EntityIdentityResolver.named(path, name, StructValue.EMPTY, players);
        entities.put(path, new GameEntity(path, identity, found.at(), StructValue.EMPTY));
    }

    private static boolean mayHoldEntities(String key, List<PositionFinder.FoundPosition> positions) {
        return PositionAttributeNameHint.of(key).meaning() != Meaning.NOT_IN_WORLD
                && positions.stream()
                        .noneMatch(found ->
                                found.within().steps().getFirst().label().equals(key));
    }

    /** An object without a position is an entity if it is at the top level, in a list or under a numeric key. */
    private static boolean isEntity(AttributePath path) {
        return path.steps().size() <= 1
                || !(path.steps().getLast() instanceof PathStep.Key(String key))
                || EntityIdentityResolver.isNumber(key);
    }

    private static Meaning meaningOf(AttributePath path) {
        return PositionAttributeNameHint.of(path.steps().getLast().label()).meaning();
    }

    private static boolean isBareVector(StructValue struct) {
        return struct.size() <= MAX_VECTOR_LENGTH
                && struct.keys().stream().allMatch(key -> key.length() == 1)
                && (struct.get("x") != null || struct.get("X") != null);
    }

    private static boolean isContainer(Value value) {
        return value instanceof StructValue || value instanceof Value.Seq || value instanceof Value.Null;
    }

    private static PathStep stepTo(Value item, int position, ListAlignment alignment) {
        String declared = alignment instanceof ListAlignment.ByKey(String field) ? field : "id";
        for (int i = -1; i < ID_KEYS.size(); i++) {
            String field = i < 0 ? declared : ID_KEYS.get(i);
            String id = PathStep.Entity.idOf(item, field);
            if (id != null) {
                return new PathStep.Entity(field, id);
            }
        }
        return new PathStep.Index(position);
    }
}
