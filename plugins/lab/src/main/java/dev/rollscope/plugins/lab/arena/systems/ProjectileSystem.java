package dev.rollscope.plugins.lab.arena.systems;

import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.OWNER;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.TTL;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.VX;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.VY;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.X;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.Y;

import dev.rollscope.plugins.lab.arena.state.ArenaEntityStore;
import dev.rollscope.plugins.lab.arena.state.ArenaGameSettings;
import dev.rollscope.plugins.lab.arena.state.ArenaWorld;
import dev.rollscope.plugins.lab.arena.state.FixedPointMath;

/** Moves shots in a straight line and resolves their hits. */
public record ProjectileSystem(ArenaWorld world, ArenaEntityStore projectiles, ArenaCombat combat) {
    private static final int RADIUS = FixedPointMath.METRE;

    /** From a hero towards (dx, dy). Returns the row. */
    static int launch(ArenaWorld world, int hero, int dx, int dy) {
        ArenaEntityStore projectiles = world.projectiles;
        int row = world.spawn(projectiles, world.heroes.get(hero, X), world.heroes.get(hero, Y));
        int speed = world.rules.perFrame(16);
        projectiles.set(row, OWNER, hero);
        projectiles.set(row, VX, FixedPointMath.along(dx, dy, speed));
        projectiles.set(row, VY, FixedPointMath.along(dy, dx, speed));
        projectiles.set(row, TTL, world.rules.frames(900));
        return row;
    }

    public int fly() {
        for (int row = 0; row < projectiles.size(); row++) {
            int x = projectiles.get(row, X) + projectiles.get(row, VX);
            int y = projectiles.get(row, Y) + projectiles.get(row, VY);
            ArenaWorld.place(projectiles, row, x, y);
            projectiles.countDown(row, TTL);
            int owner = projectiles.get(row, OWNER);
            int struck = combat.nearestEnemy(ArenaGameSettings.teamOf(owner), x, y, RADIUS);
            if (struck != ArenaCombat.NO_TARGET) {
                ArenaEntityStore units = world.tableOf(struck);
                combat.hit(units, units.rowOf(struck), 40, owner);
                projectiles.set(row, TTL, 0);
            }
        }
        return projectiles.size() * (8 + world.minions.size() / 4);
    }
}
