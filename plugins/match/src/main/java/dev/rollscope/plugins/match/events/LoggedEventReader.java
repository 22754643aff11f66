package dev.rollscope.plugins.match.events;

import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.match.entities.EntityIdentity;
import dev.rollscope.plugins.match.entities.GameEntity;
import dev.rollscope.plugins.match.scene.MatchAsSeenByPeer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Reads the events that a game logs, and finds each one's actor and target by the usual key names. */
public final class LoggedEventReader {
    private static final List<String> ACTOR_KEYS =
            List.of("player", "by", "actor", "attacker", "killer", "shooter", "caster", "source", "from", "owner");
    private static final List<String> TARGET_KEYS =
            List.of("target", "victim", "defender", "to", "on", "unit", "entity");
    private static final Set<String> PLAYER_KEYS = Set.of("player", "owner");

    private LoggedEventReader() {}

    public static List<GameEvent> of(MatchAsSeenByPeer world, int pass) throws UnreadableException {
        return world.viewer().passes().details(pass).events().stream()
                .map(event -> read(event, world, pass))
                .toList();
    }

    private static GameEvent read(StructValue event, MatchAsSeenByPeer world, int pass) {
        Optional<Reference> actor = reference(event, ACTOR_KEYS);
        Optional<Reference> target = reference(event, TARGET_KEYS);
        EntityIdentity actorIdentity =
                actor.map(reference -> identify(reference, world, pass)).orElse(null);
        // The actor's own hero (in a dash) or projectile (in a shot) is not a target: a rollback may change its id.
        Optional<EntityIdentity> other = target.map(reference -> identify(reference, world, pass))
                .filter(identity -> actorIdentity == null
                        || actorIdentity.player() == null
                        || !Objects.equals(identity.player(), actorIdentity.player()))
                // Nor is an entity that was spawned and removed within the frame.
                .filter(identity -> actorIdentity == null
                        || !identity.isUnknown()
                        || event.get("entity") == null
                        || world.entitiesAfter(pass) == null);
        String name = event.get("name") == null ? "event" : GameEvent.brief(event.get("name"));
        String subject = actor.map(Reference::id).orElse("") + "\n"
                + other.flatMap(_ -> target).map(Reference::id).orElse("");
        return new GameEvent(GameEvent.Source.LOGGED, name, subject, actorIdentity, other.orElse(null), event);
    }

    /** An id in an event. Players' ids are text elsewhere in a log, so a bare number more likely means an entity. */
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

    private static EntityIdentity identify(Reference reference, MatchAsSeenByPeer world, int pass) {
        Optional<EntityIdentity> player = world.players().ids().stream()
                .filter(id ->
                        id.equals(reference.id) || world.match().playerName(id).equals(reference.id))
                .findFirst()
                .map(EntityIdentity::ofPlayer);
        return player.filter(_ -> reference.likelyPlayer)
                .or(() -> entity(reference.id, world, pass))
                // The event may have removed the entity, so look in the state before it too.
                .or(() -> world.previousPassWithState(pass).stream()
                        .boxed()
                        .flatMap(base -> entity(reference.id, world, base).stream())
                        .findFirst())
                .or(() -> player)
                .orElseGet(() ->
                        EntityIdentity.unknown(reference.id.matches("-?[0-9]+") ? "#" + reference.id : reference.id));
    }

    private static Optional<EntityIdentity> entity(String id, MatchAsSeenByPeer world, int pass) {
        return Optional.ofNullable(world.entitiesAfter(pass))
                .flatMap(entities -> entities.withId(id))
                .map(GameEntity::identity);
    }
}
