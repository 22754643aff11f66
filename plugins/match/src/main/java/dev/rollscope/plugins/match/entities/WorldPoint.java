package dev.rollscope.plugins.match.entities;

/** A place in the game's own units. A flat game has z at 0. */
public record WorldPoint(double x, double y, double z) {
    public double distanceTo(WorldPoint other) {
        return Math.hypot(Math.hypot(x - other.x, y - other.y), z - other.z);
    }

    public WorldPoint toward(WorldPoint other, double share) {
        return new WorldPoint(x + (other.x - x) * share, y + (other.y - y) * share, z + (other.z - z) * share);
    }
}
