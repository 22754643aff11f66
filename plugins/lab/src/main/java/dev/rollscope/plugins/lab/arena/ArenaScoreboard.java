package dev.rollscope.plugins.lab.arena;

import dev.rollscope.plugins.lab.arena.state.ArenaEntityField;
import dev.rollscope.plugins.lab.arena.state.ArenaEntityStore;
import dev.rollscope.plugins.lab.arena.state.ArenaGameSettings;
import dev.rollscope.plugins.lab.netcode.config.LabAttributeSchema;
import dev.rollscope.plugins.lab.netcode.config.LabAttributeSchema.Attribute;
import dev.rollscope.plugins.lab.netcode.config.LabAttributeSchema.Attribute.Broadcast;
import dev.rollscope.plugins.lab.netcode.config.LabAttributeSchema.Attribute.Direction;
import dev.rollscope.plugins.lab.netcode.peer.ReplicatedAttributeStore;
import java.util.List;
import java.util.stream.IntStream;

/** The arena's replicated attributes. The server sets the scores from its state, and each player sets their name. */
public final class ArenaScoreboard {
    public static final Attribute NAME =
            new Attribute("name", Attribute.Type.TEXT, Direction.CLIENT_TO_SERVER, Broadcast.EVERYONE);
    public static final Attribute KILLS = fromServer("kills", Attribute.Type.INT, Broadcast.EVERYONE);
    public static final Attribute DEATHS = fromServer("deaths", Attribute.Type.INT, Broadcast.EVERYONE);
    public static final Attribute LEVEL = fromServer("level", Attribute.Type.INT, Broadcast.EVERYONE);
    public static final Attribute HASTED = fromServer("hasted", Attribute.Type.BOOL, Broadcast.TEAM);
    public static final Attribute GOLD = fromServer("gold", Attribute.Type.INT, Broadcast.OWNER);

    private static final int XP_PER_LEVEL = 100;

    private ArenaScoreboard() {}

    private static Attribute fromServer(String name, Attribute.Type type, Broadcast broadcast) {
        return new Attribute(name, type, Direction.SERVER_TO_CLIENT, broadcast);
    }

    public static LabAttributeSchema schema(int players) {
        return new LabAttributeSchema(
                List.of(NAME, KILLS, DEATHS, LEVEL, HASTED, GOLD),
                IntStream.range(0, players).mapToObj(ArenaGameSettings::teamOf).toList());
    }

    public static void publish(ArenaGame arena, ReplicatedAttributeStore attributes) {
        ArenaEntityStore heroes = arena.world().heroes;
        for (int hero = 0; hero < heroes.size(); hero++) {
            attributes.set(KILLS, hero, heroes.get(hero, ArenaEntityField.KILLS));
            attributes.set(DEATHS, hero, heroes.get(hero, ArenaEntityField.DEATHS));
            attributes.set(LEVEL, hero, 1L + heroes.get(hero, ArenaEntityField.XP) / XP_PER_LEVEL);
            attributes.set(HASTED, hero, Math.min(1, heroes.get(hero, ArenaEntityField.HASTE)));
            attributes.set(GOLD, hero, heroes.get(hero, ArenaEntityField.GOLD));
        }
    }
}
