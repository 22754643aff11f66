package dev.rollscope.plugins.lab.arena.systems;

import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.HP;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.ID;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.MANA;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.MAX_HP;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.NEXT_WAVE;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.PLAYER;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.RESPAWN;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.SPAWNING;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.TARGET;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.TEAM;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.TTL;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.X;

import dev.rollscope.plugins.lab.arena.state.ArenaBug;
import dev.rollscope.plugins.lab.arena.state.ArenaEntityField;
import dev.rollscope.plugins.lab.arena.state.ArenaEntityStore;
import dev.rollscope.plugins.lab.arena.state.ArenaEventList;
import dev.rollscope.plugins.lab.arena.state.ArenaGameSettings;
import dev.rollscope.plugins.lab.arena.state.ArenaWorld;
import dev.rollscope.plugins.lab.arena.state.FixedPointMath;

/** Spawns heroes and minions, and removes dead minions and spent projectiles. */
public record EntityLifecycleSystem(ArenaWorld world) {
    private static final int MODDED_HEALTH = 20;

    public void start() {
        for (int player = 0; player < world.rules.players(); player++) {
            world.heroes.add();
            world.heroes.set(player, ID, player);
            world.heroes.set(player, PLAYER, player);
            world.heroes.set(player, MAX_HP, HeroControlSystem.HEALTH + extraHealth(true));
            world.heroes.set(player, TEAM, ArenaGameSettings.teamOf(player));
            revive(player);
        }
        sendWave(world.rules.minions());
    }

    public int sweep() {
        int entities = world.minions.size() + world.projectiles.size();
        for (int hero = 0; hero < world.heroes.size(); hero++) {
            if (world.heroes.get(hero, HP) == 0 && world.heroes.countDown(hero, RESPAWN)) {
                revive(hero);
            }
        }
        for (int row = 0; row < world.minions.size(); row++) {
            if (world.minions.get(row, X) == (world.minions.get(row, TEAM) == 0 ? FixedPointMath.WIDTH : 0)) {
                world.minions.set(row, HP, 0);
            }
        }
        int spawned = world.match.countDown(0, NEXT_WAVE) ? sendWave(Math.ceilDiv(world.rules.minions(), 2)) : 0;
        removeSpent(world.minions, HP);
        removeSpent(world.projectiles, TTL);
        return 10 + entities + 40 * spawned;
    }

    private void removeSpent(ArenaEntityStore table, ArenaEntityField life) {
        for (int row = table.size() - 1; row >= 0; row--) {
            if (table.get(row, life) > 0) {
                continue;
            }
            if (world.hasBug(ArenaBug.Kind.UNSTABLE_REMOVAL)) {
                table.replaceWithLast(row);
            } else {
                table.remove(row);
            }
        }
    }

    private void revive(int hero) {
        ArenaEntityStore heroes = world.heroes;
        ArenaWorld.place(heroes, hero, entrance(heroes.get(hero, TEAM)), lane());
        heroes.set(hero, HP, heroes.get(hero, MAX_HP));
        heroes.set(hero, MANA, HeroControlSystem.MAX_MANA / 2);
        world.events.add("spawn", hero, heroes, hero, 0);
    }

    private int sendWave(int size) {
        ArenaEntityStore minions = world.minions;
        int before = minions.size();
        for (int team = 0; team < 2; team++) {
            int alive = 0;
            for (int row = 0; row < before; row++) {
                alive += minions.get(row, TEAM) == team ? 1 : 0;
            }
            for (int count = Math.min(size, world.rules.minions() - alive); count > 0; count--) {
                int row = world.spawn(minions, entrance(team), lane());
                minions.set(row, TEAM, team);
                minions.set(row, HP, MinionAiSystem.HEALTH + extraHealth(false));
                minions.set(row, TARGET, ArenaCombat.NO_TARGET);
                world.events.add("spawn", ArenaEventList.NOBODY, minions, row, 0);
            }
        }
        world.match.set(0, NEXT_WAVE, world.rules.frames(2500));
        return minions.size() - before;
    }

    private int extraHealth(boolean ofHeroes) {
        return world.hasBug(ArenaBug.Kind.MODDED_HEALTH) && world.bug.variant() == ofHeroes ? MODDED_HEALTH : 0;
    }

    private int entrance(int team) {
        int fromEdge = 8 * FixedPointMath.METRE + world.random(SPAWNING, 8 * FixedPointMath.METRE);
        return team == 0 ? fromEdge : FixedPointMath.WIDTH - fromEdge;
    }

    private int lane() {
        return 3 * FixedPointMath.METRE + world.random(SPAWNING, FixedPointMath.HEIGHT - 6 * FixedPointMath.METRE);
    }
}
