package dev.rollscope.plugins.lab.arena.systems;

import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.COMBAT;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.SPAWNING;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.X;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.Y;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.ZOOM;

import dev.rollscope.plugins.lab.arena.state.ArenaBug.Kind;
import dev.rollscope.plugins.lab.arena.state.ArenaEntityField;
import dev.rollscope.plugins.lab.arena.state.ArenaEntityStore;
import dev.rollscope.plugins.lab.arena.state.ArenaWorld;
import dev.rollscope.plugins.lab.arena.state.FixedPointMath;
import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;

/** The local player's camera and effects. They must not touch the shared state, and several planted bugs make them. */
public record LocalEffectsSystem(ArenaWorld world, int player, boolean cameraShake) {

    public int play() {
        if (player == AgreedMatchParameters.SERVER) {
            return 0;
        }
        int x = follow(X);
        int y = follow(Y);
        shakeAfterBlast();
        if (world.bugFiresNow(Kind.SHAKE_USES_SHARED_RANDOM, 3000)) {
            world.camera.increase(0, X, world.random(world.bug.variant() ? COMBAT : SPAWNING, FixedPointMath.METRE));
        }
        if (world.hasBug(Kind.ZOOM_IN_HASH)) {
            world.camera.set(0, ZOOM, 2);
        }
        if (world.bugFiresNow(Kind.FOOTPRINTS_IN_TERRAIN, 1000)) {
            world.terrain.dig(x, y);
        }
        if (world.bugFiresNow(Kind.EFFECTS_OWN_ENTITIES, 3000)) {
            if (world.bug.variant() && !world.projectiles.isFull()) {
                ProjectileSystem.launch(world, player, FixedPointMath.METRE, 0);
            } else {
                cullFurthestMinion(x, y);
            }
        }
        return 15;
    }

    /** A planted bug: effects need a generator of their own. */
    private void shakeAfterBlast() {
        if (cameraShake && world.events.has("blast")) {
            int shake = world.random(COMBAT, FixedPointMath.METRE);
            world.camera.increase(0, Y, shake);
        }
    }

    private int follow(ArenaEntityField axis) {
        return world.camera.increase(0, axis, (world.heroes.get(player, axis) - world.camera.get(0, axis)) / 4);
    }

    private void cullFurthestMinion(int x, int y) {
        ArenaEntityStore minions = world.minions;
        int furthest = 0;
        for (int row = 1; row < minions.size(); row++) {
            if (ArenaWorld.distanceSquared(minions, row, x, y) > ArenaWorld.distanceSquared(minions, furthest, x, y)) {
                furthest = row;
            }
        }
        if (minions.size() > 0) {
            minions.remove(furthest);
        }
    }
}
