package dev.rollscope.lab.arena;

import static dev.rollscope.lab.arena.Field.HP;
import static dev.rollscope.lab.arena.Field.ID;
import static dev.rollscope.lab.arena.Field.MANA;
import static dev.rollscope.lab.arena.Field.MAX_HP;
import static dev.rollscope.lab.arena.Field.NEXT_WAVE;
import static dev.rollscope.lab.arena.Field.PLAYER;
import static dev.rollscope.lab.arena.Field.RESPAWN;
import static dev.rollscope.lab.arena.Field.SPAWNING;
import static dev.rollscope.lab.arena.Field.TARGET;
import static dev.rollscope.lab.arena.Field.TEAM;
import static dev.rollscope.lab.arena.Field.TTL;
import static dev.rollscope.lab.arena.Field.X;

/** Brings heroes and minions into the arena, and takes away what is spent. */
final class Lifecycle {
    private static final int MODDED_HEALTH = 20;

    private final World world;

    Lifecycle(World world) {
        this.world = world;
    }

    void start() {
        for (int player = 0; player < world.rules.players(); player++) {
            world.heroes.add();
            world.heroes.set(player, ID, player);
            world.heroes.set(player, PLAYER, player);
            world.heroes.set(player, MAX_HP, Heroes.HEALTH + extraHealth(true));
            world.heroes.set(player, TEAM, ArenaRules.teamOf(player));
            revive(player);
        }
        sendWave(world.rules.minions());
    }

    int sweep() {
        int entities = world.minions.size() + world.projectiles.size();
        for (int hero = 0; hero < world.heroes.size(); hero++) {
            if (world.heroes.get(hero, HP) == 0 && world.heroes.countDown(hero, RESPAWN)) {
                revive(hero);
            }
        }
        for (int row = 0; row < world.minions.size(); row++) {
            if (world.minions.get(row, X) == (world.minions.get(row, TEAM) == 0 ? Fixed.WIDTH : 0)) {
                world.minions.set(row, HP, 0);
            }
        }
        int spawned = world.match.countDown(0, NEXT_WAVE) ? sendWave(Math.ceilDiv(world.rules.minions(), 2)) : 0;
        removeSpent(world.minions, HP);
        removeSpent(world.projectiles, TTL);
        return 10 + entities + 40 * spawned;
    }

    private void removeSpent(Table table, Field life) {
        for (int row = table.size() - 1; row >= 0; row--) {
            if (table.get(row, life) > 0) {
                continue;
            }
            if (world.suffers(ArenaBug.Kind.UNSTABLE_REMOVAL)) {
                table.replaceWithLast(row);
            } else {
                table.remove(row);
            }
        }
    }

    private void revive(int hero) {
        Table heroes = world.heroes;
        World.place(heroes, hero, entrance(heroes.get(hero, TEAM)), lane());
        heroes.set(hero, HP, heroes.get(hero, MAX_HP));
        heroes.set(hero, MANA, Heroes.MOST_MANA / 2);
        world.events.add("spawn", hero, heroes, hero, 0);
    }

    private int sendWave(int size) {
        Table minions = world.minions;
        int before = minions.size();
        for (int team = 0; team < 2; team++) {
            int alive = 0;
            for (int row = 0; row < before; row++) {
                alive += minions.get(row, TEAM) == team ? 1 : 0;
            }
            for (int count = Math.min(size, world.rules.minions() - alive); count > 0; count--) {
                int row = world.spawn(minions, entrance(team), lane());
                minions.set(row, TEAM, team);
                minions.set(row, HP, Minions.HEALTH + extraHealth(false));
                minions.set(row, TARGET, Combat.NO_TARGET);
                world.events.add("spawn", Events.NOBODY, minions, row, 0);
            }
        }
        world.match.set(0, NEXT_WAVE, world.rules.frames(2500));
        return minions.size() - before;
    }

    private int extraHealth(boolean ofHeroes) {
        return world.suffers(ArenaBug.Kind.MODDED_HEALTH) && world.bug.variant() == ofHeroes ? MODDED_HEALTH : 0;
    }

    private int entrance(int team) {
        int fromEdge = 8 * Fixed.METRE + world.draw(SPAWNING, 8 * Fixed.METRE);
        return team == 0 ? fromEdge : Fixed.WIDTH - fromEdge;
    }

    private int lane() {
        return 3 * Fixed.METRE + world.draw(SPAWNING, Fixed.HEIGHT - 6 * Fixed.METRE);
    }
}
