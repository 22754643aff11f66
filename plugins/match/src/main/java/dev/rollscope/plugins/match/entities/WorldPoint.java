package dev.rollscope.plugins.match.entities;

/** A position in the game's own units. In a 2D game, z is 0. */
public record WorldPoint(double x, double y, double z) {
    public double distanceTo(WorldPoint other) {
        return Math.hypot(Math.hypot(x - other.x, y - other.y), z - other.z);
    }

    public WorldPoint toward(WorldPoint other, double share) {
        return new WorldPoint(x + (other.x - x) * share, y + (other.y - y) * share, z + (other.z - z) * share);
    }
}
