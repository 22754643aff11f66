package dev.rollscope.plugins.match.scene;

import dev.rollscope.plugins.match.entities.WorldPoint;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A sample of the positions that entities have had, and their bounding box without outliers. */
public record PlayAreaBounds(List<WorldPoint> points, WorldPoint low, WorldPoint high) {
    /** This share of the points at either end may be outliers, such as pooled entities parked far away. */
    private static final double OUTLIER_SHARE = 0.02;

    public static PlayAreaBounds of(List<WorldPoint> points) {
        Span x = Span.of(points, WorldPoint::x);
        Span y = Span.of(points, WorldPoint::y);
        Span z = Span.of(points, WorldPoint::z);
        return new PlayAreaBounds(points, new WorldPoint(x.low, y.low, z.low), new WorldPoint(x.high, y.high, z.high));
    }

    private record Span(double low, double high) {
        static Span of(List<WorldPoint> points, ToDoubleFunction<WorldPoint> axis) {
            double[] sorted = points.stream().mapToDouble(axis).sorted().toArray();
            if (sorted.length == 0) {
                return new Span(0, 0);
            }
            int trimmed = (int) (sorted.length * OUTLIER_SHARE);
            double low = sorted[trimmed];
            double high = sorted[sorted.length - 1 - trimmed];
            double slack = (high - low) / 4;
            return slack == 0
                    ? new Span(sorted[0], sorted[sorted.length - 1])
                    : new Span(Math.max(sorted[0], low - slack), Math.min(sorted[sorted.length - 1], high + slack));
        }
    }

    public boolean isEmpty() {
        return points.isEmpty();
    }

    public boolean isFlat() {
        return low.z() == high.z();
    }

    public double diagonal() {
        return low.distanceTo(high);
    }

    /** The plane in which the positions spread most. */
    public MapPlane widestPlane() {
        double x = high.x() - low.x();
        double y = high.y() - low.y();
        double z = high.z() - low.z();
        return z <= y && z <= x ? MapPlane.XY : y <= x ? MapPlane.XZ : MapPlane.ZY;
    }
}
