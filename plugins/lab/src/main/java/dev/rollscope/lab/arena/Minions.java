package dev.rollscope.lab.arena;

import static dev.rollscope.lab.arena.Field.HP;
import static dev.rollscope.lab.arena.Field.ID;
import static dev.rollscope.lab.arena.Field.TARGET;
import static dev.rollscope.lab.arena.Field.TEAM;
import static dev.rollscope.lab.arena.Field.X;
import static dev.rollscope.lab.arena.Field.Y;

/** Minions march on the other team's side, and attack what they meet. Those far from every hero think less often. */
final class Minions {
    static final int HEALTH = 70;

    private static final int NEAR = 3 * Fixed.METRE;
    private static final int SIGHT = 7 * Fixed.METRE;
    private static final int REACH = Fixed.METRE;

    private final World world;
    private final Table minions;
    private final Combat combat;

    Minions(World world, Combat combat) {
        this.world = world;
        this.combat = combat;
        minions = world.minions;
    }

    int think() {
        int thinkers = 0;
        for (int row = 0; row < minions.size(); row++) {
            int x = minions.get(row, X);
            int y = minions.get(row, Y);
            int turn = world.tick() + (world.rules.staggered() ? minions.get(row, ID) : 0);
            if (turn % ArenaRules.THINK_EVERY == 0
                    || Combat.nearest(world.heroes, Combat.NO_TEAM, x, y, NEAR * NEAR) >= 0) {
                minions.set(row, TARGET, combat.nearestEnemy(minions.get(row, TEAM), x, y, SIGHT));
                thinkers++;
            }
        }
        return minions.size() + thinkers * (80 + (minions.size() + world.heroes.size()) / 4);
    }

    int move() {
        int step = world.rules.perFrame(3);
        for (int row = 0; row < minions.size(); row++) {
            int x = minions.get(row, X);
            int y = minions.get(row, Y);
            int target = minions.get(row, TARGET);
            Table units = world.tableOf(target);
            int enemy = units.rowOf(target);
            if (enemy < 0 || units.get(enemy, HP) == 0) {
                World.place(minions, row, x + (minions.get(row, TEAM) == 0 ? step : -step), y);
            } else if (World.distanceSquared(units, enemy, x, y) > REACH * REACH) {
                int dx = units.get(enemy, X) - x;
                int dy = units.get(enemy, Y) - y;
                World.place(minions, row, x + Fixed.along(dx, dy, step), y + Fixed.along(dy, dx, step));
            } else if ((world.tick() + minions.get(row, ID)) % world.rules.frames(700) == 0) {
                combat.hit(units, enemy, 20, Events.NOBODY);
            }
        }
        return 5 * minions.size();
    }
}
