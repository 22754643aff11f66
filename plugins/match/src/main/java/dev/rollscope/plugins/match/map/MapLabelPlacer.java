package dev.rollscope.plugins.match.map;

import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;

/** Places labels on the map so that none overlap, and leaves out those that do not fit. */
final class MapLabelPlacer {
    private static final double LONGEST = 170;
    private static final double HEIGHT = 15;

    private final CanvasPen pen;
    private final List<Rectangle2D> taken = new ArrayList<>();

    MapLabelPlacer(CanvasPen pen) {
        this.pen = pen;
        taken.add(new Rectangle2D(0, Math.max(0, pen.height() - 22), pen.width(), 22));
    }

    void keepClear(double x, double y, double radius) {
        taken.add(new Rectangle2D(x - radius, y - radius, 2 * radius, 2 * radius));
    }

    /** Above the point if it can, else below or beside it, at least {@code clearance} away. */
    Optional<Rectangle2D> add(String words, Font font, Color color, double x, double y, double clearance) {
        String text = TextFitter.elideEnd(words, font, LONGEST);
        double width = TextFitter.width(text, font) + 6;
        Optional<Rectangle2D> place = Stream.of(
                        new Point2D(x - width / 2, y - clearance - HEIGHT),
                        new Point2D(x - width / 2, y + clearance),
                        new Point2D(x + clearance, y - HEIGHT / 2),
                        new Point2D(x - clearance - width, y - HEIGHT / 2),
                        new Point2D(x - width / 2, y - clearance - 2 * HEIGHT),
                        new Point2D(x - width / 2, y + clearance + HEIGHT))
                .map(corner -> new Rectangle2D(corner.getX(), corner.getY(), width, HEIGHT))
                .filter(box -> box.getMinX() >= 0
                        && box.getMinY() >= 0
                        && box.getMaxX() <= pen.width()
                        && box.getMaxY() <= pen.height()
                        && taken.stream().noneMatch(box::intersects))
                .findFirst();
        place.ifPresent(box -> {
            taken.add(box);
            pen.text(text, font, color, box.getMinX() + 3, box.getMinY() + HEIGHT / 2);
        });
        return place;
    }
}
