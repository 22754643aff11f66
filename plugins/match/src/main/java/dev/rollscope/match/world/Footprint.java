package dev.rollscope.match.world;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** A sample of the places where things have been, and the box around them, strays aside. */
public record Footprint(List<Point> points, Point low, Point high) {
    /** This share of the points at either end may be strays, as are things that a game parks far away. */
    private static final double STRAYS = 0.02;

    public static Footprint of(List<Point> points) {
        Span x = Span.of(points, Point::x);
        Span y = Span.of(points, Point::y);
        Span z = Span.of(points, Point::z);
        return new Footprint(points, new Point(x.low, y.low, z.low), new Point(x.high, y.high, z.high));
    }

    private record Span(double low, double high) {
        static Span of(List<Point> points, ToDoubleFunction<Point> axis) {
            double[] sorted = points.stream().mapToDouble(axis).sorted().toArray();
            if (sorted.length == 0) {
                return new Span(0, 0);
            }
            int trimmed = (int) (sorted.length * STRAYS);
            double low = sorted[trimmed];
            double high = sorted[sorted.length - 1 - trimmed];
            double slack = (high - low) / 4;
            return slack == 0
                    ? new Span(sorted[0], sorted[sorted.length - 1])
                    : new Span(Math.max(sorted[0], low - slack), Math.min(sorted[sorted.length - 1], high + slack));
        }
    }

    public boolean isFlat() {
        return low.z() == high.z();
    }

    public double diagonal() {
        return low.distanceTo(high);
    }

    /** The plane in which things spread most. */
    public Plane widestPlane() {
        double x = high.x() - low.x();
        double y = high.y() - low.y();
        double z = high.z() - low.z();
        return z <= y && z <= x ? Plane.XY : y <= x ? Plane.XZ : Plane.ZY;
    }
}
