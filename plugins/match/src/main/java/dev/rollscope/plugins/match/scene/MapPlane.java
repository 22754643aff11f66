package dev.rollscope.plugins.match.scene;

import dev.rollscope.plugins.match.entities.WorldPoint;

/** The two axes of the game that the map shows. */
public enum MapPlane {
    XY,
    XZ,
    ZY;

    public double horizontal(WorldPoint point) {
        return this == ZY ? point.z() : point.x();
    }

    public double vertical(WorldPoint point) {
        return this == XZ ? point.z() : point.y();
    }

    public String horizontalName() {
        return this == ZY ? "z" : "x";
    }

    public String verticalName() {
        return this == XZ ? "z" : "y";
    }
}
