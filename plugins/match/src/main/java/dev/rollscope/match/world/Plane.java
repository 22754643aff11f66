package dev.rollscope.match.world;

/** The two axes of the game that the map shows. */
public enum Plane {
    XY,
    XZ,
    ZY;

    public double across(Point point) {
        return this == ZY ? point.z() : point.x();
    }

    public double along(Point point) {
        return this == XZ ? point.z() : point.y();
    }

    public String acrossName() {
        return this == ZY ? "z" : "x";
    }

    public String alongName() {
        return this == XZ ? "z" : "y";
    }
}
