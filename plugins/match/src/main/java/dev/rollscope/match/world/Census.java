package dev.rollscope.match.world;

import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the entities in a state. */
record Census(List<Picked> picks, Players players) {
    private static final int MOST_THINGS = 20_000;
    private static final int MOST_DEPTH = 12;
    private static final List<String> ID_KEYS = List.of("id", "Id", "ID", "uid", "entityId", "entity_id");
    /** Four coordinates and a serializer's tag. */
    private static final int LONGEST_VECTOR = 5;

    Snapshot of(Value state) {
        Map<AttributePath, Thing> things = new LinkedHashMap<>();
        walk(state, AttributePath.ROOT, null, things);
        return new Snapshot(things);
    }

    /** {@code host} is the placed entity that the value is a part of. */
    private void walk(Value value, AttributePath path, @Nullable Who host, Map<AttributePath, Thing> things) {
        if (things.size() >= MOST_THINGS || path.steps().size() > MOST_DEPTH) {
            return;
        }
        if (value instanceof Struct struct) {
            walkObject(struct, path, host, things);
        } else if (value instanceof Value.Seq list) {
            for (int i = 0; i < list.items().size() && isContainer(list.items().get(i)); i++) {
                Value item = list.items().get(i);
                AttributePath byId = path.child(stepTo(item, i, list.alignment()));
                walk(item, things.containsKey(byId) ? path.child(new Step.Index(i)) : byId, host, things);
            }
        }
    }

    private void walkObject(Struct struct, AttributePath path, @Nullable Who host, Map<AttributePath, Thing> things) {
        boolean root = path.steps().isEmpty();
        // A home, an aim or a waypoint, which has nothing to it but its coordinates.
        if (!root && isBareVector(struct) && (host != null || senseOf(path) == FieldName.Sense.NO_PLACE)) {
            return;
        }
        List<Positions.Spot> spots = Positions.picked(struct, picks);
        spots = spots.isEmpty() ? Positions.byName(struct) : spots;
        boolean placed = spots.size() == 1
                && (spots.getFirst().own() || (!root && (!spots.getFirst().isListed() || !picks.isEmpty())));
        Who who = placed || (host == null && isEntity(path)) ? identify(path, struct, host) : null;
        if (who != null) {
            things.put(path, new Thing(path, who, placed ? spots.getFirst().at() : null, struct));
        }
        for (int i = 0; !placed && host == null && i < spots.size() && things.size() < MOST_THINGS; i++) {
            addSpot(path, spots.get(i), things);
        }
        for (int i = 0; i < struct.size(); i++) {
            if (isContainer(struct.value(i)) && mayHoldEntities(struct.key(i), spots)) {
                walk(struct.value(i), path.key(struct.key(i)), placed && !root ? who : host, things);
            }
        }
    }

    private Who identify(AttributePath path, Struct struct, @Nullable Who host) {
        Who who = Identities.of(path, struct, players);
        return host != null && who.player() == null
                ? new Who(path, who.label(), who.kind(), host.player(), false)
                : who;
    }

    private void addSpot(AttributePath holder, Positions.Spot spot, Map<AttributePath, Thing> things) {
        AttributePath path = holder;
        for (Step step : spot.within().steps()) {
            path = path.child(step);
        }
        String name = spot.name();
        if (spot.isListed() && spot.within().steps().getLast() instanceof Step.Index(int row)) {
            String kind = holder.steps().isEmpty()
                    ? "entity"
                    : holder.steps().getLast().label();
            name = (name.isEmpty() ? kind : name) + " " + row;
        }
        things.put(path, new Thing(path, Identities.named(path, name, Struct.EMPTY, players), spot.at(), Struct.EMPTY));
    }

    private static boolean mayHoldEntities(String key, List<Positions.Spot> spots) {
        return FieldName.of(key).sense() != FieldName.Sense.OFF_STAGE
                && spots.stream()
                        .noneMatch(
                                spot -> spot.within().steps().getFirst().label().equals(key));
    }

    /** Without a position, only its place in the state says so. */
    private static boolean isEntity(AttributePath path) {
        return path.steps().size() <= 1
                || !(path.steps().getLast() instanceof Step.Key(String key))
                || Identities.isNumber(key);
    }

    private static FieldName.Sense senseOf(AttributePath path) {
        return FieldName.of(path.steps().getLast().label()).sense();
    }

    private static boolean isBareVector(Struct struct) {
        return struct.size() <= LONGEST_VECTOR
                && struct.keys().stream().allMatch(key -> key.length() == 1)
                && (struct.get("x") != null || struct.get("X") != null);
    }

    private static boolean isContainer(Value value) {
        return value instanceof Struct || value instanceof Value.Seq || value instanceof Value.Null;
    }

    private static Step stepTo(Value item, int position, Alignment alignment) {
        String declared = alignment instanceof Alignment.ByKey(String field) ? field : "id";
        for (int i = -1; i < ID_KEYS.size(); i++) {
            String field = i < 0 ? declared : ID_KEYS.get(i);
            String id = Step.Entity.idOf(item, field);
            if (id != null) {
                return new Step.Entity(field, id);
            }
        }
        return new Step.Index(position);
    }
}
