package dev.rollscope.lab.arena;

import static dev.rollscope.lab.arena.Field.SPAWNING;
import static dev.rollscope.lab.arena.Field.VX;
import static dev.rollscope.lab.arena.Field.VY;
import static dev.rollscope.lab.arena.Field.X;
import static dev.rollscope.lab.arena.Field.Y;

/** A hazard that swings around the middle of the arena on a spring. It is the one system that uses floats. */
final class Storm {
    private static final int RADIUS = 3 * Fixed.METRE;

    private final World world;
    private final Combat combat;

    Storm(World world, Combat combat) {
        this.world = world;
        this.combat = combat;
    }

    void start() {
        set(X, Fixed.WIDTH / 2f + 2000 + world.draw(SPAWNING, 1500));
        set(Y, Fixed.HEIGHT / 2f);
        set(VY, 1500f + world.draw(SPAWNING, 800));
    }

    int drift() {
        swing(X, VX, Fixed.WIDTH / 2f, -0.37f);
        swing(Y, VY, Fixed.HEIGHT / 2f, -0.53f);
        if (world.tick() % world.rules.frames(500) != 0) {
            return 6;
        }
        combat.hitAround(Combat.NO_TEAM, (int) get(X), (int) get(Y), RADIUS, 16, Events.NOBODY);
        return 20 + world.minions.size();
    }

    private void swing(Field position, Field velocity, float middle, float stiffness) {
        float seconds = 1f / world.rules.tickRate();
        set(velocity, multiplyAdd(stiffness * (get(position) - middle), seconds, get(velocity)));
        set(position, multiplyAdd(get(velocity), seconds, get(position)));
    }

    private float multiplyAdd(float a, float b, float c) {
        return world.suffers(ArenaBug.Kind.FUSED_MULTIPLY_ADD) ? Math.fma(a, b, c) : a * b + c;
    }

    float get(Field field) {
        return Float.intBitsToFloat(world.storm.get(0, field));
    }

    private void set(Field field, float value) {
        world.storm.set(0, field, Float.floatToIntBits(value));
    }
}
