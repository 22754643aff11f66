package dev.rollscope.lab.arena;

import static dev.rollscope.lab.arena.Field.OWNER;
import static dev.rollscope.lab.arena.Field.TTL;
import static dev.rollscope.lab.arena.Field.VX;
import static dev.rollscope.lab.arena.Field.VY;
import static dev.rollscope.lab.arena.Field.X;
import static dev.rollscope.lab.arena.Field.Y;

/** Shots fly straight, so that they can be dodged. */
final class Projectiles {
    private static final int RADIUS = Fixed.METRE;

    private final World world;
    private final Table projectiles;
    private final Combat combat;

    Projectiles(World world, Combat combat) {
        this.world = world;
        this.combat = combat;
        projectiles = world.projectiles;
    }

    /** From a hero towards (dx, dy). Returns the row. */
    static int launch(World world, int hero, int dx, int dy) {
        Table projectiles = world.projectiles;
        int row = world.spawn(projectiles, world.heroes.get(hero, X), world.heroes.get(hero, Y));
        int speed = world.rules.perFrame(16);
        projectiles.set(row, OWNER, hero);
        projectiles.set(row, VX, Fixed.along(dx, dy, speed));
        projectiles.set(row, VY, Fixed.along(dy, dx, speed));
        projectiles.set(row, TTL, world.rules.frames(900));
        return row;
    }

    int fly() {
        for (int row = 0; row < projectiles.size(); row++) {
            int x = projectiles.get(row, X) + projectiles.get(row, VX);
            int y = projectiles.get(row, Y) + projectiles.get(row, VY);
            World.place(projectiles, row, x, y);
            projectiles.countDown(row, TTL);
            int owner = projectiles.get(row, OWNER);
            int struck = combat.nearestEnemy(ArenaRules.teamOf(owner), x, y, RADIUS);
            if (struck != Combat.NO_TARGET) {
                Table units = world.tableOf(struck);
                combat.hit(units, units.rowOf(struck), 40, owner);
                projectiles.set(row, TTL, 0);
            }
        }
        return projectiles.size() * (8 + world.minions.size() / 4);
    }
}
