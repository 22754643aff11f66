package dev.rollscope.match.view;

import dev.rollscope.match.story.Names;
import dev.rollscope.match.story.Watch;
import dev.rollscope.match.world.Picked;
import dev.rollscope.match.world.Plane;
import dev.rollscope.match.world.Players;
import dev.rollscope.match.world.Who;
import dev.rollscope.model.value.AttributePath;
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

/** What the user has chosen, as it is kept with the workspace. A value that makes no sense counts as no choice. */
record Choices(ObservableMap<String, String> settings) {
    private static final String NAME = "match.name.";
    private static final String OWNER = "match.avatar.";
    private static final String POSITION = "match.position.";
    private static final String PLANE = "match.plane";
    private static final String UPWARD = "match.upward";
    private static final String SPAWNS = "match.spawns";
    private static final String WATCHED = "match.watched";

    private Map<String, String> under(String prefix) {
        Map<String, String> found = new TreeMap<>();
        settings.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                found.put(key.substring(prefix.length()), value);
            }
        });
        return found;
    }

    private Optional<String> text(String key) {
        return Optional.ofNullable(settings.get(key));
    }

    private Optional<Boolean> flag(String key) {
        return text(key).filter(value -> value.matches("true|false")).map(Boolean::valueOf);
    }

    private void set(String key, Optional<String> value) {
        value.ifPresentOrElse(text -> settings.put(key, text), () -> settings.remove(key));
    }

    Map<String, String> names() {
        return under(NAME);
    }

    /** A blank name restores the logs' own. */
    void name(Who who, String name) {
        set(NAME + Names.keyOf(who), Optional.of(name.strip()).filter(text -> !text.isEmpty()));
    }

    Map<AttributePath, String> avatars() {
        Map<AttributePath, String> avatars = new HashMap<>();
        under(OWNER).forEach((text, player) -> Players.pathOf(text).ifPresent(path -> avatars.put(path, player)));
        return avatars;
    }

    void tie(AttributePath entity, Optional<String> player) {
        set(OWNER + entity, player);
    }

    List<Picked> positions() {
        return under(POSITION).values().stream()
                .flatMap(text -> Picked.parse(text).stream())
                .toList();
    }

    void addPosition(Picked picked) {
        settings.put(POSITION + picked.axes().getFirst(), picked.toText());
    }

    void forgetPosition(Picked picked) {
        settings.remove(POSITION + picked.axes().getFirst());
    }

    Optional<Plane> plane() {
        return Arrays.stream(Plane.values())
                .filter(plane -> plane.name().equals(settings.get(PLANE)))
                .findFirst();
    }

    void choosePlane(Plane plane) {
        settings.remove(UPWARD);
        settings.put(PLANE, plane.name());
    }

    Optional<Boolean> upward() {
        return flag(UPWARD);
    }

    void chooseUpward(boolean upward) {
        settings.put(UPWARD, Boolean.toString(upward));
    }

    Watch.Wish watch() {
        return new Watch.Wish(
                flag(SPAWNS), text(WATCHED).map(text -> text.lines().collect(Collectors.toSet())));
    }

    void watchSpawns(boolean watched) {
        settings.put(SPAWNS, Boolean.toString(watched));
    }

    void watchAttributes(Set<String> attributes) {
        settings.put(WATCHED, String.join("\n", new TreeSet<>(attributes)));
    }
}
