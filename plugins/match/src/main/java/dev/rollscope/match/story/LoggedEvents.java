package dev.rollscope.match.story;

import dev.rollscope.match.world.Thing;
import dev.rollscope.match.world.Who;
import dev.rollscope.match.world.World;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Reads who did what to whom from the events that a game logs. */
final class LoggedEvents {
    private static final List<String> ACTOR_KEYS =
            List.of("player", "by", "actor", "attacker", "killer", "shooter", "caster", "source", "from", "owner");
    private static final List<String> TARGET_KEYS =
            List.of("target", "victim", "defender", "to", "on", "unit", "entity");
    private static final Set<String> PLAYER_KEYS = Set.of("player", "owner");

    private LoggedEvents() {}

    static List<Happening> of(World world, int pass) throws UnreadableException {
        return world.viewer().passes().details(pass).events().stream()
                .map(event -> read(event, world, pass))
                .toList();
    }

    private static Happening read(Struct event, World world, int pass) {
        Optional<Party> actor = party(event, ACTOR_KEYS);
        Optional<Party> target = party(event, TARGET_KEYS);
        Who doer = actor.map(party -> identify(party, world, pass)).orElse(null);
        // A dash names its own hero and a shot its own projectile, whose id a rollback may change: neither is a target.
        Optional<Who> other = target.map(party -> identify(party, world, pass))
                .filter(who -> doer == null || doer.player() == null || !Objects.equals(who.player(), doer.player()))
                // Nor is something that came and went within the frame.
                .filter(who ->
                        doer == null || !who.isUnknown() || event.get("entity") == null || world.after(pass) == null);
        return new Happening(
                Happening.Sort.LOGGED,
                event.get("name") == null ? "event" : Happening.brief(event.get("name")),
                actor.map(Party::id).orElse("") + "\n"
                        + other.flatMap(_ -> target).map(Party::id).orElse(""),
                doer,
                other.orElse(null),
                event);
    }

    /** Ids of players are text in the rest of a log, so a bare number is more likely an entity's. */
    private record Party(String id, boolean likelyPlayer) {}

    private static Optional<Party> party(Struct event, List<String> keys) {
        for (String key : keys) {
            String id = Step.Entity.idOf(event, key);
            if (id != null) {
                return Optional.of(new Party(id, PLAYER_KEYS.contains(key) || event.get(key) instanceof Value.Text));
            }
        }
        return Optional.empty();
    }

    private static Who identify(Party party, World world, int pass) {
        Optional<Who> player = world.players().ids().stream()
                .filter(id ->
                        id.equals(party.id) || world.match().playerName(id).equals(party.id))
                .findFirst()
                .map(Who::ofPlayer);
        return player.filter(_ -> party.likelyPlayer)
                .or(() -> entity(party.id, world, pass))
                // The event may be the very thing that removed it.
                .or(() -> world.baseOf(pass).stream()
                        .boxed()
                        .flatMap(base -> entity(party.id, world, base).stream())
                        .findFirst())
                .or(() -> player)
                .orElseGet(() -> Who.unknown(party.id.matches("-?[0-9]+") ? "#" + party.id : party.id));
    }

    private static Optional<Who> entity(String id, World world, int pass) {
        return Optional.ofNullable(world.after(pass))
                .flatMap(snapshot -> snapshot.withId(id))
                .map(Thing::who);
    }
}
