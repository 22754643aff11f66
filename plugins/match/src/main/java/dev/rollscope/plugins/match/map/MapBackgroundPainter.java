package dev.rollscope.plugins.match.map;

import dev.rollscope.analysis.trace.AxisTickScale;
import dev.rollscope.plugins.match.entities.WorldPoint;
import dev.rollscope.plugins.match.explain.EventExplainer;
import dev.rollscope.plugins.match.scene.PlayAreaBounds;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import java.util.Arrays;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** Paints the map's background: a grid, a heat map of all positions in the match, and the scale. */
final class MapBackgroundPainter {
    private static final int CELL = 5;
    private static final double GRID_PIXELS = 44;

    private MapBackgroundPainter() {}

    static void paint(CanvasPen pen, MapCamera camera, PlayAreaBounds playArea) {
        ColorPalette palette = pen.palette();
        pen.fill(palette.inset(), 0, 0, pen.width(), pen.height());
        if (playArea.isEmpty()) {
            return;
        }
        double step = AxisTickScale.step(GRID_PIXELS / camera.scale());
        double pitch = step * camera.scale();
        Color line = palette.inset().interpolate(palette.line(), 0.45);
        double firstX = camera.xOf(Math.ceil(camera.worldX(0) / step) * step);
        double firstY = camera.yOf(Math.ceil(camera.worldY(0) / step) * step) % pitch;
        for (int index = 0; index < pen.width() / pitch; index++) {
            pen.fill(line, firstX + index * pitch, 0, 1, pen.height());
        }
        for (int index = 0; index < pen.height() / pitch + 1; index++) {
            pen.fill(line, 0, firstY + index * pitch, pen.width(), 1);
        }
        paintHeatMap(pen, camera, playArea);
        double y = pen.height() - 12;
        pen.fill(palette.muted(), 12, y, pitch, 1);
        pen.fill(palette.muted(), 12, y - 3, 1, 4);
        pen.fill(palette.muted(), 11 + pitch, y - 3, 1, 4);
        pen.text(EventExplainer.distance(step) + " units", UiFonts.SMALL, palette.muted(), 18 + pitch, y - 1);
        String axes = camera.plane().horizontalName() + " →   " + camera.plane().verticalName()
                + (camera.upward() ? " ↑" : " ↓");
        pen.text(axes, UiFonts.SMALL, palette.muted(), pen.width() - 10, y - 1, TextAlignment.RIGHT);
    }

    /** A log has no level geometry, but the positions that entities have had trace its paths and floors. */
    private static void paintHeatMap(CanvasPen pen, MapCamera camera, PlayAreaBounds playArea) {
        int columns = (int) pen.width() / CELL + 1;
        int[] visits = new int[columns * ((int) pen.height() / CELL + 1)];
        for (WorldPoint point : playArea.points()) {
            if (camera.shows(point)) {
                visits[(int) camera.y(point) / CELL * columns + (int) camera.x(point) / CELL]++;
            }
        }
        double most = Math.max(8, Arrays.stream(visits).max().orElse(0));
        for (int cell = 0; cell < visits.length; cell++) {
            if (visits[cell] > 0) {
                double heat = Math.log1p(visits[cell]) / Math.log1p(most);
                Color color = pen.palette().inset().interpolate(pen.palette().muted(), 0.04 + 0.36 * heat);
                int row = cell / columns;
                pen.fill(color, cell % columns * CELL + 1.0, row * CELL + 1.0, CELL - 2, CELL - 2);
            }
        }
    }
}
