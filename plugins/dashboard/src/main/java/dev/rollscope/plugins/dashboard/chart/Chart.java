package dev.rollscope.plugins.dashboard.chart;

import dev.rollscope.ui.widget.Pen;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;

/** A picture in rows, of values that do not change. */
public interface Chart {
    /** It scrolls in less room than this. */
    double minHeight();

    void paint(Pen pen);

    /** Its numbers under a heading. It may be run on any thread. */
    Stream<List<String>> table();

    /** What to say of it while the pointer is elsewhere. */
    String caption();

    /** What lies at a point, where the chart has this size. */
    default Optional<Spot> spotAt(Point2D point, Bounds size) {
        return Optional.empty();
    }

    record Spot(String text, Optional<Runnable> onClick) {}
}
