package dev.rollscope.plugins.match.viewmodel;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.match.entities.CustomPositionPaths;
import dev.rollscope.plugins.match.entities.EntityIdentity;
import dev.rollscope.plugins.match.entities.PlayerRoster;
import dev.rollscope.plugins.match.events.StateChangeEventCriteria.Choice;
import dev.rollscope.plugins.match.scene.EntityDisplayNames;
import dev.rollscope.plugins.match.scene.MapPlane;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import javafx.collections.ObservableMap;

/** The user's choices in Match, stored in the workspace. An invalid value counts as no choice. */
public record MatchViewSettings(ObservableMap<String, String> stored) {
    private static final String NAME = "match.name.";
    private static final String OWNER = "match.avatar.";
    private static final String POSITION = "match.position.";
    private static final String PLANE = "match.plane";
    private static final String UPWARD = "match.upward";
    private static final String SPAWNS = "match.spawns";
    private static final String WATCHED = "match.watched";

    private Map<String, String> under(String prefix) {
        Map<String, String> found = new TreeMap<>();
        stored.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                found.put(key.substring(prefix.length()), value);
            }
        });
        return found;
    }

    private Optional<String> text(String key) {
        return Optional.ofNullable(stored.get(key));
    }

    private Optional<Boolean> flag(String key) {
        return text(key).filter(value -> value.matches("true|false")).map(Boolean::valueOf);
    }

    private void set(String key, Optional<String> value) {
        value.ifPresentOrElse(text -> stored.put(key, text), () -> stored.remove(key));
    }

    Map<String, String> names() {
        return under(NAME);
    }

    /** A blank name restores the one from the logs. */
    public void name(EntityIdentity identity, String name) {
        set(NAME + EntityDisplayNames.keyOf(identity), Optional.of(name.strip()).filter(text -> !text.isEmpty()));
    }

    Map<AttributePath, String> avatars() {
        Map<AttributePath, String> avatars = new HashMap<>();
        under(OWNER).forEach((text, player) -> PlayerRoster.pathOf(text).ifPresent(path -> avatars.put(path, player)));
        return avatars;
    }

    public void assignAvatar(AttributePath entity, Optional<String> player) {
        set(OWNER + entity, player);
    }

    public List<CustomPositionPaths> positions() {
        return under(POSITION).values().stream()
                .flatMap(text -> CustomPositionPaths.parse(text).stream())
                .toList();
    }

    public void addPosition(CustomPositionPaths custom) {
        stored.put(POSITION + custom.axes().getFirst(), custom.toText());
    }

    public void forgetPosition(CustomPositionPaths custom) {
        stored.remove(POSITION + custom.axes().getFirst());
    }

    public Optional<MapPlane> plane() {
        return Arrays.stream(MapPlane.values())
                .filter(plane -> plane.name().equals(stored.get(PLANE)))
                .findFirst();
    }

    public void choosePlane(MapPlane plane) {
        stored.remove(UPWARD);
        stored.put(PLANE, plane.name());
    }

    public Optional<Boolean> upward() {
        return flag(UPWARD);
    }

    public void chooseUpward(boolean upward) {
        stored.put(UPWARD, Boolean.toString(upward));
    }

    Choice watch() {
        return new Choice(flag(SPAWNS), text(WATCHED).map(text -> text.lines().collect(Collectors.toSet())));
    }

    public void watchSpawns(boolean watched) {
        stored.put(SPAWNS, Boolean.toString(watched));
    }

    public void watchAttributes(Set<String> attributes) {
        stored.put(WATCHED, String.join("\n", new TreeSet<>(attributes)));
    }
}
