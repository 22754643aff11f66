package dev.rollscope.lab.arena;

import static dev.rollscope.lab.arena.Field.COOLDOWN;
import static dev.rollscope.lab.arena.Field.GOLD;
import static dev.rollscope.lab.arena.Field.HASTE;
import static dev.rollscope.lab.arena.Field.HP;
import static dev.rollscope.lab.arena.Field.MANA;
import static dev.rollscope.lab.arena.Field.TEAM;
import static dev.rollscope.lab.arena.Field.X;
import static dev.rollscope.lab.arena.Field.XP;
import static dev.rollscope.lab.arena.Field.Y;

/** What the players' keys do. */
final class Heroes {
    static final int HEALTH = 400;
    static final int MOST_MANA = 200;
    static final int BLAST_MANA = 90;
    static final int FIRE_RANGE = 11 * Fixed.METRE;
    static final int BLAST_RADIUS = 4 * Fixed.METRE;

    private static final int FIRE_MANA = 12;
    private static final int DASH_MANA = 30;

    private final World world;
    private final Table heroes;
    private final Combat combat;

    Heroes(World world, Combat combat) {
        this.world = world;
        this.combat = combat;
        heroes = world.heroes;
    }

    /** Returns the modelled cost in microseconds, as every system does. */
    int act(long[] inputs) {
        int cost = 0;
        for (int hero = 0; hero < heroes.size(); hero++) {
            if (world.tick() % world.rules.frames(500) == 0) {
                heroes.increase(hero, XP, 5);
            }
            if (world.tick() % world.rules.frames(2000) == 0) {
                heroes.increase(hero, GOLD, 5);
            }
            if (heroes.get(hero, HP) > 0) {
                int regained = world.suffers(ArenaBug.Kind.MANA_NOT_HASHED) ? 2 : 1;
                if (world.tick() % world.rules.frames(50) == 0) {
                    heroes.set(hero, MANA, Math.min(MOST_MANA, heroes.get(hero, MANA) + regained));
                }
                move(hero, Keys.heading(inputs[hero]), world.rules.perFrame(speed(hero)));
                cost += heroes.countDown(hero, COOLDOWN) && use(hero, inputs[hero]) ? 90 : 25;
            }
        }
        return cost;
    }

    private int speed(int hero) {
        boolean hasted = !heroes.countDown(hero, HASTE);
        boolean inCrater = world.terrain.depthAt(heroes.get(hero, X), heroes.get(hero, Y)) > 0;
        return 6 + (hasted ? 2 : 0) - (inCrater ? 2 : 0);
    }

    private void move(int hero, int heading, int distance) {
        if (heading != Keys.STILL) {
            World.place(
                    heroes,
                    hero,
                    heroes.get(hero, X) + Fixed.east(heading) * distance / Fixed.METRE,
                    heroes.get(hero, Y) + Fixed.south(heading) * distance / Fixed.METRE);
        }
    }

    private boolean use(int hero, long keys) {
        return switch (Keys.action(keys)) {
            case NONE -> false;
            case FIRE -> fire(hero);
            case BLAST -> blast(hero);
            case DASH -> dash(hero, Keys.heading(keys));
        };
    }

    private boolean pay(int hero, int mana, int cooldownMillis) {
        if (heroes.get(hero, MANA) < mana) {
            return false;
        }
        heroes.increase(hero, MANA, -mana);
        heroes.set(hero, COOLDOWN, world.rules.frames(cooldownMillis));
        return true;
    }

    private boolean fire(int hero) {
        int x = heroes.get(hero, X);
        int y = heroes.get(hero, Y);
        int target = combat.nearestEnemy(heroes.get(hero, TEAM), x, y, FIRE_RANGE);
        if (target == Combat.NO_TARGET || world.projectiles.isFull() || !pay(hero, FIRE_MANA, 350)) {
            return false;
        }
        Table units = world.tableOf(target);
        int row = units.rowOf(target);
        int shot = Projectiles.launch(world, hero, units.get(row, X) - x, units.get(row, Y) - y);
        world.events.add("shot", hero, world.projectiles, shot, 0);
        return true;
    }

    private boolean blast(int hero) {
        if (!pay(hero, BLAST_MANA, 700)) {
            return false;
        }
        int x = heroes.get(hero, X);
        int y = heroes.get(hero, Y);
        world.events.add("blast", hero, heroes, hero, 0);
        combat.hitAround(heroes.get(hero, TEAM), x, y, BLAST_RADIUS, 110, hero);
        for (int heading = 0; heading < Fixed.HEADINGS; heading++) {
            world.terrain.dig(x + Fixed.east(heading), y + Fixed.south(heading));
        }
        return true;
    }

    private boolean dash(int hero, int heading) {
        if (heading == Keys.STILL || !pay(hero, DASH_MANA, 500)) {
            return false;
        }
        move(hero, heading, 3 * Fixed.METRE);
        world.events.add("dash", hero, heroes, hero, 0);
        return true;
    }
}
