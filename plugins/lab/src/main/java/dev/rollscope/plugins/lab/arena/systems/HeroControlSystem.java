package dev.rollscope.plugins.lab.arena.systems;

import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.COOLDOWN;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.GOLD;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.HASTE;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.HP;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.MANA;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.TEAM;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.X;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.XP;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.Y;

import dev.rollscope.plugins.lab.arena.state.ArenaBug;
import dev.rollscope.plugins.lab.arena.state.ArenaEntityStore;
import dev.rollscope.plugins.lab.arena.state.ArenaInputBits;
import dev.rollscope.plugins.lab.arena.state.ArenaWorld;
import dev.rollscope.plugins.lab.arena.state.FixedPointMath;

/** Applies each player's input to their hero. */
public record HeroControlSystem(ArenaWorld world, ArenaEntityStore heroes, ArenaCombat combat) {
    public static final int HEALTH = 400;
    static final int MAX_MANA = 200;
    public static final int BLAST_MANA = 90;
    public static final int FIRE_RANGE = 11 * FixedPointMath.METRE;
    public static final int BLAST_RADIUS = 4 * FixedPointMath.METRE;

    private static final int FIRE_MANA = 12;
    private static final int DASH_MANA = 30;

    /** Returns the modelled cost in microseconds, as every system does. */
    public int act(long[] inputs) {
        int cost = 0;
        for (int hero = 0; hero < heroes.size(); hero++) {
            if (world.frame() % world.rules.frames(500) == 0) {
                heroes.increase(hero, XP, 5);
            }
            if (world.frame() % world.rules.frames(2000) == 0) {
                heroes.increase(hero, GOLD, 5);
            }
            if (heroes.get(hero, HP) > 0) {
                int regained = world.hasBug(ArenaBug.Kind.MANA_NOT_HASHED) ? 2 : 1;
                if (world.frame() % world.rules.frames(50) == 0) {
                    heroes.set(hero, MANA, Math.min(MAX_MANA, heroes.get(hero, MANA) + regained));
                }
                move(hero, ArenaInputBits.heading(inputs[hero]), world.rules.perFrame(speed(hero)));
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
        if (heading != ArenaInputBits.STILL) {
            int x = heroes.get(hero, X) + FixedPointMath.east(heading) * distance / FixedPointMath.METRE;
            int y = heroes.get(hero, Y) + FixedPointMath.south(heading) * distance / FixedPointMath.METRE;
            ArenaWorld.place(heroes, hero, x, y);
        }
    }

    private boolean use(int hero, long keys) {
        return switch (ArenaInputBits.action(keys)) {
            case NONE -> false;
            case FIRE -> fire(hero);
            case BLAST -> blast(hero);
            case DASH -> dash(hero, ArenaInputBits.heading(keys));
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
        if (target == ArenaCombat.NO_TARGET || world.projectiles.isFull() || !pay(hero, FIRE_MANA, 350)) {
            return false;
        }
        ArenaEntityStore units = world.tableOf(target);
        int row = units.rowOf(target);
        int shot = ProjectileSystem.launch(world, hero, units.get(row, X) - x, units.get(row, Y) - y);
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
        for (int heading = 0; heading < FixedPointMath.HEADINGS; heading++) {
            world.terrain.dig(x + FixedPointMath.east(heading), y + FixedPointMath.south(heading));
        }
        return true;
    }

    private boolean dash(int hero, int heading) {
        if (heading == ArenaInputBits.STILL || !pay(hero, DASH_MANA, 500)) {
            return false;
        }
        move(hero, heading, 3 * FixedPointMath.METRE);
        world.events.add("dash", hero, heroes, hero, 0);
        return true;
    }
}
