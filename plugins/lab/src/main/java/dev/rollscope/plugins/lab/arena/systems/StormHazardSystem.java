package dev.rollscope.plugins.lab.arena.systems;

import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.SPAWNING;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.VX;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.VY;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.X;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.Y;

import dev.rollscope.plugins.lab.arena.state.ArenaBug;
import dev.rollscope.plugins.lab.arena.state.ArenaEntityField;
import dev.rollscope.plugins.lab.arena.state.ArenaEventList;
import dev.rollscope.plugins.lab.arena.state.ArenaWorld;
import dev.rollscope.plugins.lab.arena.state.FixedPointMath;

/** A hazard that swings around the middle of the arena on a spring. It is the one system that uses floats. */
public record StormHazardSystem(ArenaWorld world, ArenaCombat combat) {
    private static final int RADIUS = 3 * FixedPointMath.METRE;

    public void start() {
        set(X, FixedPointMath.WIDTH / 2f + 2000 + world.random(SPAWNING, 1500));
        set(Y, FixedPointMath.HEIGHT / 2f);
        set(VY, 1500f + world.random(SPAWNING, 800));
    }

    public int drift() {
        swing(X, VX, FixedPointMath.WIDTH / 2f, -0.37f);
        swing(Y, VY, FixedPointMath.HEIGHT / 2f, -0.53f);
        if (world.frame() % world.rules.frames(500) != 0) {
            return 6;
        }
        combat.hitAround(ArenaCombat.NO_TEAM, (int) get(X), (int) get(Y), RADIUS, 16, ArenaEventList.NOBODY);
        return 20 + world.minions.size();
    }

    private void swing(ArenaEntityField position, ArenaEntityField velocity, float middle, float stiffness) {
        float seconds = 1f / world.rules.tickRate();
        set(velocity, multiplyAdd(stiffness * (get(position) - middle), seconds, get(velocity)));
        set(position, multiplyAdd(get(velocity), seconds, get(position)));
    }

    private float multiplyAdd(float a, float b, float c) {
        return world.hasBug(ArenaBug.Kind.FUSED_MULTIPLY_ADD) ? Math.fma(a, b, c) : a * b + c;
    }

    float get(ArenaEntityField field) {
        return Float.intBitsToFloat(world.storm.get(0, field));
    }

    private void set(ArenaEntityField field, float value) {
        world.storm.set(0, field, Float.floatToIntBits(value));
    }
}
