package dev.rollscope.match.view;

import dev.rollscope.match.world.Plane;
import dev.rollscope.match.world.Point;

/**
 * Which part of a plane is on the map.
 *
 * @param across and {@code along} are the game's coordinates of the middle
 * @param scale in pixels per unit
 */
record Camera(Plane plane, boolean upward, double across, double along, double scale, double width, double height) {
    private static final double MARGIN = 30;

    /** Shows the box between two corners whole. */
    static Camera fitting(Plane plane, boolean upward, Point low, Point high, double width, double height) {
        double wide = plane.across(high) - plane.across(low);
        double tall = plane.along(high) - plane.along(low);
        double scale = Math.min(
                Math.max(1, width - 2 * MARGIN) / Math.max(wide, Double.MIN_NORMAL),
                Math.max(1, height - 2 * MARGIN) / Math.max(tall, Double.MIN_NORMAL));
        Point middle = low.toward(high, 0.5);
        return new Camera(
                plane, upward, plane.across(middle), plane.along(middle), scale < 1e30 ? scale : 10, width, height);
    }

    double x(Point point) {
        return xOf(plane.across(point));
    }

    double y(Point point) {
        return yOf(plane.along(point));
    }

    double xOf(double coordinate) {
        return width / 2 + (coordinate - across) * scale;
    }

    double yOf(double coordinate) {
        return height / 2 + (coordinate - along) * scale * direction();
    }

    double acrossAt(double x) {
        return across + (x - width / 2) / scale;
    }

    double alongAt(double y) {
        return along + (y - height / 2) / scale * direction();
    }

    private double direction() {
        return upward ? -1 : 1;
    }

    boolean shows(Point point) {
        return x(point) >= 0 && x(point) <= width && y(point) >= 0 && y(point) <= height;
    }

    Camera dragged(double xPixels, double yPixels) {
        return at(acrossAt(width / 2 - xPixels), alongAt(height / 2 - yPixels), scale);
    }

    /** What is under the pixel stays there. */
    Camera zoomed(double factor, double x, double y) {
        return at(acrossAt(x), alongAt(y), scale * factor).dragged(x - width / 2, y - height / 2);
    }

    Camera at(double newAcross, double newAlong, double newScale) {
        return new Camera(plane, upward, newAcross, newAlong, newScale, width, height);
    }
}
