package dev.rollscope.plugins.match.entities;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Works out an entity's name, kind and owner from its path and its attributes. */
final class EntityIdentityResolver {
    private static final List<String> KIND_KEYS = List.of("kind", "type", "class");
    private static final List<String> OWNER_KEYS =
            List.of("player", "owner", "playerId", "player_id", "ownerId", "owner_id", "port");
    /** For these kinds, the entity's id may be a player's id. */
    private static final Set<String> PLAYER_KINDS = Set.of("player", "port", "p");

    private static final Set<String> AVATAR_KINDS =
            Set.of("player", "port", "p", "hero", "fighter", "character", "avatar", "champion", "ship");
    private static final int MAX_NAME_LENGTH = 40;

    private EntityIdentityResolver() {}

    static EntityIdentity of(AttributePath path, StructValue fields, PlayerRoster players) {
        if (path.steps().isEmpty()) {
            return new EntityIdentity(path, "the game", "game", null, false);
        }
        PathStep last = path.steps().getLast();
        String number = switch (last) {
            case PathStep.Entity entity -> entity.id();
            case PathStep.Index(int position) -> Integer.toString(position);
            case PathStep.Key(String key) -> isNumber(key) ? key : "";
        };
        if (!number.isEmpty()) {
            String kind = text(fields, KIND_KEYS).orElseGet(() -> singular(container(path)));
            return of(path, kind + " " + number, kind, number, fields, players);
        }
        String node = PositionAttributeNameHint.lastSegment(last.label());
        EntityIdentity identity = named(path, node, fields, players);
        return identity.label().equals(node)
                ? new EntityIdentity(path, wholeOf(path) + node, identity.kind(), identity.player(), identity.avatar())
                : identity;
    }

    /** Every entity in a list may have a part with the same name, so the entity's name is prefixed: "team 2 base". */
    private static String wholeOf(AttributePath part) {
        for (int depth = part.steps().size() - 2; depth >= 0; depth--) {
            if (part.steps().get(depth) instanceof PathStep.Entity(String _, String id)) {
                return (isNumber(id) ? singular(container(part.prefix(depth))) + " " : "") + id + " ";
            }
        }
        return "";
    }

    /** For an entity with a name of its own, which may end in its number: "Drone03". */
    static EntityIdentity named(AttributePath path, String name, StructValue fields, PlayerRoster players) {
        int digitsFrom = name.length();
        while (digitsFrom > 1 && Character.isDigit(name.charAt(digitsFrom - 1))) {
            digitsFrom--;
        }
        String kind = name.substring(0, digitsFrom).strip();
        return of(path, name, kind, name.substring(digitsFrom), fields, players);
    }

    private static EntityIdentity of(
            AttributePath path, String label, String kind, String number, StructValue fields, PlayerRoster players) {
        String shown = text(fields, List.of("name")).orElse(label);
        String assigned = players.avatars().get(path);
        if (assigned != null) {
            return new EntityIdentity(path, shown, kind, assigned, true);
        }
        String lowerKind = kind.toLowerCase(Locale.ROOT);
        for (String key : OWNER_KEYS) {
            String owner = PathStep.Entity.idOf(fields, key);
            if (owner != null && players.ids().contains(owner)) {
                return new EntityIdentity(path, shown, kind, owner, AVATAR_KINDS.contains(lowerKind));
            }
        }
        // "P1" may be player 0 or player 1, so a name's number counts only where players count from 1.
        boolean isPlayer = PLAYER_KINDS.contains(lowerKind)
                && players.ids().contains(number)
                && (label.contains(" ") || !players.ids().contains("0"));
        return new EntityIdentity(path, shown, kind, isPlayer ? number : null, isPlayer);
    }

    static boolean isNumber(String key) {
        for (int i = 0; i < key.length(); i++) {
            if (!Character.isDigit(key.charAt(i))) {
                return false;
            }
        }
        return !key.isEmpty();
    }

    private static Optional<String> text(StructValue fields, List<String> keys) {
        for (String key : keys) {
            if (fields.get(key) instanceof Value.Text(String text)
                    && !text.isBlank()
                    && text.length() <= MAX_NAME_LENGTH) {
                return Optional.of(text);
            }
        }
        return Optional.empty();
    }

    private static String container(AttributePath path) {
        for (PathStep step : path.steps().reversed()) {
            if (step instanceof PathStep.Key(String key) && !isNumber(key)) {
                return PositionAttributeNameHint.lastSegment(key);
            }
        }
        return "entity";
    }

    private static String singular(String plural) {
        if (plural.endsWith("ies")) {
            return plural.substring(0, plural.length() - 3) + "y";
        }
        if (plural.endsWith("roes") || plural.endsWith("xes") || plural.endsWith("sses")) {
            return plural.substring(0, plural.length() - 2);
        }
        return plural.length() > 2 && plural.endsWith("s") && !plural.endsWith("ss")
                ? plural.substring(0, plural.length() - 1)
                : plural;
    }
}
