package dev.rollscope.lab.arena;

import dev.rollscope.lab.netcode.Attribute;
import dev.rollscope.lab.netcode.Attribute.Broadcast;
import dev.rollscope.lab.netcode.Attribute.Direction;
import dev.rollscope.lab.netcode.Schema;
import dev.rollscope.lab.netcode.peer.Attributes;
import java.util.List;
import java.util.stream.IntStream;

/** The arena's replicated attributes. The server reads them off its game; a player chooses their own name. */
public final class Scoreboard {
    public static final Attribute NAME =
            new Attribute("name", Attribute.Type.TEXT, Direction.CLIENT_TO_SERVER, Broadcast.EVERYONE);
    public static final Attribute KILLS = fromServer("kills", Attribute.Type.INT, Broadcast.EVERYONE);
    public static final Attribute DEATHS = fromServer("deaths", Attribute.Type.INT, Broadcast.EVERYONE);
    public static final Attribute LEVEL = fromServer("level", Attribute.Type.INT, Broadcast.EVERYONE);
    public static final Attribute HASTED = fromServer("hasted", Attribute.Type.BOOL, Broadcast.TEAM);
    public static final Attribute GOLD = fromServer("gold", Attribute.Type.INT, Broadcast.OWNER);

    private static final int XP_PER_LEVEL = 100;

    private Scoreboard() {}

    private static Attribute fromServer(String name, Attribute.Type type, Broadcast broadcast) {
        return new Attribute(name, type, Direction.SERVER_TO_CLIENT, broadcast);
    }

    public static Schema schema(int players) {
        return new Schema(
                List.of(NAME, KILLS, DEATHS, LEVEL, HASTED, GOLD),
                IntStream.range(0, players).mapToObj(ArenaRules::teamOf).toList());
    }

    public static void publish(Arena arena, Attributes attributes) {
        Table heroes = arena.world().heroes;
        for (int hero = 0; hero < heroes.size(); hero++) {
            attributes.set(KILLS, hero, heroes.get(hero, Field.KILLS));
            attributes.set(DEATHS, hero, heroes.get(hero, Field.DEATHS));
            attributes.set(LEVEL, hero, 1L + heroes.get(hero, Field.XP) / XP_PER_LEVEL);
            attributes.set(HASTED, hero, Math.min(1, heroes.get(hero, Field.HASTE)));
            attributes.set(GOLD, hero, heroes.get(hero, Field.GOLD));
        }
    }
}
