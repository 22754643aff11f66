package dev.rollscope.plugins.lab.arena.systems;

import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.HP;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.ID;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.TARGET;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.TEAM;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.X;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.Y;

import dev.rollscope.plugins.lab.arena.state.ArenaEntityStore;
import dev.rollscope.plugins.lab.arena.state.ArenaEventList;
import dev.rollscope.plugins.lab.arena.state.ArenaGameSettings;
import dev.rollscope.plugins.lab.arena.state.ArenaWorld;
import dev.rollscope.plugins.lab.arena.state.FixedPointMath;

/** Minions march on the other team's side, and attack what they meet. Those far from every hero think less often. */
public record MinionAiSystem(ArenaWorld world, ArenaEntityStore minions, ArenaCombat combat) {
    static final int HEALTH = 70;

    private static final int NEAR = 3 * FixedPointMath.METRE;
    private static final int SIGHT = 7 * FixedPointMath.METRE;
    private static final int REACH = FixedPointMath.METRE;

    public int think() {
        int thinkers = 0;
        for (int row = 0; row < minions.size(); row++) {
            int x = minions.get(row, X);
            int y = minions.get(row, Y);
            int turn = world.frame() + (world.rules.staggered() ? minions.get(row, ID) : 0);
            if (turn % ArenaGameSettings.THINK_EVERY == 0
                    || ArenaCombat.nearest(world.heroes, ArenaCombat.NO_TEAM, x, y, NEAR * NEAR) >= 0) {
                minions.set(row, TARGET, combat.nearestEnemy(minions.get(row, TEAM), x, y, SIGHT));
                thinkers++;
            }
        }
        return minions.size() + thinkers * (80 + (minions.size() + world.heroes.size()) / 4);
    }

    public int move() {
        int step = world.rules.perFrame(3);
        for (int row = 0; row < minions.size(); row++) {
            int x = minions.get(row, X);
            int y = minions.get(row, Y);
            int target = minions.get(row, TARGET);
            ArenaEntityStore units = world.tableOf(target);
            int enemy = units.rowOf(target);
            if (enemy < 0 || units.get(enemy, HP) == 0) {
                ArenaWorld.place(minions, row, x + (minions.get(row, TEAM) == 0 ? step : -step), y);
            } else if (ArenaWorld.distanceSquared(units, enemy, x, y) > REACH * REACH) {
                int dx = units.get(enemy, X) - x;
                int dy = units.get(enemy, Y) - y;
                ArenaWorld.place(
                        minions, row, x + FixedPointMath.along(dx, dy, step), y + FixedPointMath.along(dy, dx, step));
            } else if ((world.frame() + minions.get(row, ID)) % world.rules.frames(700) == 0) {
                combat.hit(units, enemy, 20, ArenaEventList.NOBODY);
            }
        }
        return 5 * minions.size();
    }
}
