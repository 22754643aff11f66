package dev.rollscope.plugins.lab.arena.systems;

import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.COMBAT;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.DEATHS;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.GOLD;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.HASTE;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.HP;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.ID;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.KILLS;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.RESPAWN;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.TEAM;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.XP;

import dev.rollscope.plugins.lab.arena.state.ArenaBug;
import dev.rollscope.plugins.lab.arena.state.ArenaEntityStore;
import dev.rollscope.plugins.lab.arena.state.ArenaEventList;
import dev.rollscope.plugins.lab.arena.state.ArenaWorld;

/** Finds enemies and deals damage, for heroes and minions alike. */
public record ArenaCombat(ArenaWorld world) {
    public static final int NO_TARGET = -1;
    /** The team of something that hurts everyone. */
    static final int NO_TEAM = -1;

    private static final int ARMOUR = 3;

    /** The id of the nearest living enemy within a range, or {@link #NO_TARGET}. */
    public int nearestEnemy(int team, int x, int y, int range) {
        int hero = nearest(world.heroes, team, x, y, range * range);
        int limit = hero < 0 ? range * range : ArenaWorld.distanceSquared(world.heroes, hero, x, y);
        int minion = nearest(world.minions, team, x, y, limit);
        return minion >= 0 ? world.minions.get(minion, ID) : hero;
    }

    /** The row of the nearest living unit that is not of a team, or -1. */
    public static int nearest(ArenaEntityStore units, int team, int x, int y, int limitSquared) {
        int best = -1;
        int least = limitSquared;
        for (int row = 0; row < units.size(); row++) {
            if (isEnemy(units, row, team) && ArenaWorld.distanceSquared(units, row, x, y) < least) {
                least = ArenaWorld.distanceSquared(units, row, x, y);
                best = row;
            }
        }
        return best;
    }

    private static boolean isEnemy(ArenaEntityStore units, int row, int team) {
        return units.get(row, TEAM) != team && units.get(row, HP) > 0;
    }

    void hitAround(int team, int x, int y, int radius, int damage, int player) {
        hitAround(world.heroes, team, x, y, radius, damage, player);
        hitAround(world.minions, team, x, y, radius, damage, player);
    }

    private void hitAround(ArenaEntityStore units, int team, int x, int y, int radius, int damage, int player) {
        for (int row = 0; row < units.size(); row++) {
            if (isEnemy(units, row, team) && ArenaWorld.distanceSquared(units, row, x, y) < radius * radius) {
                hit(units, row, damage, player);
            }
        }
    }

    /** {@code player} is the attacker, or {@link ArenaEventList#NOBODY}. */
    void hit(ArenaEntityStore units, int row, int strength, int player) {
        int armour = world.hasBug(ArenaBug.Kind.DOUBLE_ARMOUR) ? 2 * ARMOUR : ARMOUR;
        int damage = strength + world.random(COMBAT, strength / 4) - armour;
        units.set(row, HP, Math.max(0, units.get(row, HP) - damage));
        boolean hero = units.equals(world.heroes);
        if (hero || player != ArenaEventList.NOBODY) {
            world.events.add("hit", player, units, row, damage);
        }
        if (units.get(row, HP) > 0) {
            return;
        }
        world.events.add("kill", player, units, row, damage);
        if (hero) {
            world.events.add("death", row, units, row, 0);
            units.increase(row, DEATHS, 1);
            units.set(row, RESPAWN, world.rules.frames(2500));
        }
        if (player != ArenaEventList.NOBODY) {
            world.heroes.increase(player, GOLD, hero ? 100 : 20);
            world.heroes.increase(player, XP, hero ? 50 : 10);
            world.heroes.increase(player, KILLS, hero ? 1 : 0);
            world.heroes.set(player, HASTE, world.rules.frames(2000));
        }
    }
}
