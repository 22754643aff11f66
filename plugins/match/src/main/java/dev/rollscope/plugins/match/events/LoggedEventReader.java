package dev.rollscope.plugins.match.events;

import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.match.entities.EntityIdentity;
import dev.rollscope.plugins.match.entities.GameEntity;
import dev.rollscope.plugins.match.scene.PeerWorldView;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Reads who did what to whom from the events that a game logs. */
public final class LoggedEventReader {
    private static final List<String> ACTOR_KEYS =
            List.of("player", "by", "actor", "attacker", "killer", "shooter", "caster", "source", "from", "owner");
    private static final List<String> TARGET_KEYS =
            List.of("target", "victim", "defender", "to", "on", "unit", "entity");
    private static final Set<String> PLAYER_KEYS = Set.of("player", "owner");

    private LoggedEventReader() {}

    public static List<GameEvent> of(PeerWorldView world, int pass) throws UnreadableException {
        return world.viewer().passes().details(pass).events().stream()
                .map(event -> read(event, world, pass))
                .toList();
    }

    private static GameEvent read(StructValue event, PeerWorldView world, int pass) {
        Optional<Reference> actor = reference(event, ACTOR_KEYS);
        Optional<Reference> target = reference(event, TARGET_KEYS);
        EntityIdentity doer = actor.map(party -> identify(party, world, pass)).orElse(null);
        // A dash names its own hero and a shot its own projectile, whose id a rollback may change: neither is a target.
        Optional<EntityIdentity> other = target.map(party -> identify(party, world, pass))
                .filter(identity ->
                        doer == null || doer.player() == null || !Objects.equals(identity.player(), doer.player()))
                // Nor is something that came and went within the frame.
                .filter(identity -> doer == null
                        || !identity.isUnknown()
                        || event.get("entity") == null
                        || world.entitiesAfter(pass) == null);
        return new GameEvent(
                GameEvent.Source.LOGGED,
                event.get("name") == null ? "event" : GameEvent.brief(event.get("name")),
                actor.map(Reference::id).orElse("") + "\n"
                        + other.flatMap(_ -> target).map(Reference::id).orElse(""),
                doer,
                other.orElse(null),
                event);
    }

    /** Ids of players are text in the rest of a log, so a bare number is more likely an entity's. */
    private record Reference(String id, boolean likelyPlayer) {}

    private static Optional<Reference> reference(StructValue event, List<String> keys) {
        for (String key : keys) {
            String id = PathStep.Entity.idOf(event, key);
            if (id != null) {
                return Optional.of(
                        new Reference(id, PLAYER_KEYS.contains(key) || event.get(key) instanceof Value.Text));
            }
        }
        return Optional.empty();
    }

    private static EntityIdentity identify(Reference party, PeerWorldView world, int pass) {
        Optional<EntityIdentity> player = world.players().ids().stream()
                .filter(id ->
                        id.equals(party.id) || world.match().playerName(id).equals(party.id))
                .findFirst()
                .map(EntityIdentity::ofPlayer);
        return player.filter(_ -> party.likelyPlayer)
                .or(() -> entity(party.id, world, pass))
                // The event may be the very thing that removed it.
                .or(() -> world.previousPassWithState(pass).stream()
                        .boxed()
                        .flatMap(base -> entity(party.id, world, base).stream())
                        .findFirst())
                .or(() -> player)
                .orElseGet(() -> EntityIdentity.unknown(party.id.matches("-?[0-9]+") ? "#" + party.id : party.id));
    }

    private static Optional<EntityIdentity> entity(String id, PeerWorldView world, int pass) {
        return Optional.ofNullable(world.entitiesAfter(pass))
                .flatMap(entities -> entities.withId(id))
                .map(GameEntity::identity);
    }
}
