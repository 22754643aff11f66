package dev.rollscope.match.world;

/** A place in the game's own units. A flat game has z at 0. */
public record Point(double x, double y, double z) {
    public double distanceTo(Point other) {
        return Math.hypot(Math.hypot(x - other.x, y - other.y), z - other.z);
    }

    public Point toward(Point other, double share) {
        return new Point(x + (other.x - x) * share, y + (other.y - y) * share, z + (other.z - z) * share);
    }
}
