package dev.rollscope.plugins.match.map;

import dev.rollscope.plugins.match.entities.WorldPoint;
import dev.rollscope.plugins.match.scene.MapPlane;
import dev.rollscope.plugins.match.scene.PlayAreaBounds;

/** Converts between the game's coordinates and the map's pixels.
 *
 * @param centerX and {@code centerY} are the game's coordinates of the middle
 * @param scale in pixels per unit
 */
record MapCamera(
        MapPlane plane, boolean upward, double centerX, double centerY, double scale, double width, double height) {
    private static final double MARGIN = 30;

    /** Shows the whole of the area. */
    static MapCamera fitting(MapPlane plane, boolean upward, PlayAreaBounds area, double width, double height) {
        double wide = plane.horizontal(area.high()) - plane.horizontal(area.low());
        double tall = plane.vertical(area.high()) - plane.vertical(area.low());
        double fitted = Math.min(
                Math.max(1, width - 2 * MARGIN) / Math.max(wide, Double.MIN_NORMAL),
                Math.max(1, height - 2 * MARGIN) / Math.max(tall, Double.MIN_NORMAL));
        // A single point would give an all but infinite scale.
        double scale = fitted < 1e30 ? fitted : 10;
        WorldPoint middle = area.low().toward(area.high(), 0.5);
        return new MapCamera(plane, upward, plane.horizontal(middle), plane.vertical(middle), scale, width, height);
    }

    double x(WorldPoint point) {
        return xOf(plane.horizontal(point));
    }

    double y(WorldPoint point) {
        return yOf(plane.vertical(point));
    }

    double xOf(double coordinate) {
        return width / 2 + (coordinate - centerX) * scale;
    }

    double yOf(double coordinate) {
        return height / 2 + (coordinate - centerY) * scale * direction();
    }

    double worldX(double x) {
        return centerX + (x - width / 2) / scale;
    }

    double worldY(double y) {
        return centerY + (y - height / 2) / scale * direction();
    }

    private double direction() {
        return upward ? -1 : 1;
    }

    boolean shows(WorldPoint point) {
        return x(point) >= 0 && x(point) <= width && y(point) >= 0 && y(point) <= height;
    }

    MapCamera dragged(double xPixels, double yPixels) {
        return at(worldX(width / 2 - xPixels), worldY(height / 2 - yPixels), scale);
    }

    /** What is under the pixel stays there. */
    MapCamera zoomed(double factor, double x, double y) {
        return at(worldX(x), worldY(y), scale * factor).dragged(x - width / 2, y - height / 2);
    }

    MapCamera at(double newX, double newY, double newScale) {
        return new MapCamera(plane, upward, newX, newY, newScale, width, height);
    }
}
