package dev.rollscope.lab.arena;

import static dev.rollscope.lab.arena.Field.COMBAT;
import static dev.rollscope.lab.arena.Field.SPAWNING;
import static dev.rollscope.lab.arena.Field.X;
import static dev.rollscope.lab.arena.Field.Y;
import static dev.rollscope.lab.arena.Field.ZOOM;

import dev.rollscope.lab.arena.ArenaBug.Kind;
import dev.rollscope.lab.netcode.Lobby;

/** What only the local player sees. It must leave the shared state alone, and most of the game's bugs are that it does not. */
final class Effects {
    private final World world;
    private final int player;

    /** For the server, which has no player, it does nothing. */
    Effects(World world, int player) {
        this.world = world;
        this.player = player;
    }

    int play() {
        if (player == Lobby.SERVER) {
            return 0;
        }
        int x = follow(X);
        int y = follow(Y);
        if (world.suffersNow(Kind.SHAKE_USES_SHARED_RANDOM, 3000)) {
            world.camera.increase(0, X, world.draw(world.bug.variant() ? COMBAT : SPAWNING, Fixed.METRE));
        }
        if (world.suffers(Kind.ZOOM_IN_HASH)) {
            world.camera.set(0, ZOOM, 2);
        }
        if (world.suffersNow(Kind.FOOTPRINTS_IN_TERRAIN, 1000)) {
            world.terrain.dig(x, y);
        }
        if (world.suffersNow(Kind.EFFECTS_OWN_ENTITIES, 3000)) {
            if (world.bug.variant() && !world.projectiles.isFull()) {
                Projectiles.launch(world, player, Fixed.METRE, 0);
            } else {
                cullFurthestMinion(x, y);
            }
        }
        return 15;
    }

    private int follow(Field axis) {
        return world.camera.increase(0, axis, (world.heroes.get(player, axis) - world.camera.get(0, axis)) / 4);
    }

    private void cullFurthestMinion(int x, int y) {
        Table minions = world.minions;
        int furthest = 0;
        for (int row = 1; row < minions.size(); row++) {
            if (World.distanceSquared(minions, row, x, y) > World.distanceSquared(minions, furthest, x, y)) {
                furthest = row;
            }
        }
        if (minions.size() > 0) {
            minions.remove(furthest);
        }
    }
}
