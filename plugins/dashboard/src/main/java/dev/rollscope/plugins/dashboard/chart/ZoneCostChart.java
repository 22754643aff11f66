package dev.rollscope.plugins.dashboard.chart;

import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.text.CsvFormatter;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.plugins.dashboard.chart.ChartCard.Chart;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.text.TextAlignment;

/** A bar for each zone: its time in a frame's first pass, and then in re-runs. {@code named} have colours of their own. */
record ZoneCostChart(List<PeerStatistics.Zone> zones, List<String> named) implements Chart {
    private static final double MARGIN = 11;
    private static final double LEGEND = 20;
    private static final double VALUE_WIDTH = 66;

    @Override
    public double minHeight() {
        return LEGEND + 4 + 13 * zones.size();
    }

    @Override
    public String caption() {
        return "mean for a frame";
    }

    private double rowHeight(double height) {
        return Math.min(26, (height - LEGEND - 4) / zones.size());
    }

    @Override
    public void paint(CanvasPen pen) {
        ColorPalette palette = pen.palette();
        double names = zones.stream()
                .mapToDouble(zone -> TextFitter.width(zone.name(), UiFonts.SMALL))
                .max()
                .orElse(0);
        double left = Math.min(pen.width() * 0.4, names + MARGIN + 10);
        double scale = (pen.width() - left - VALUE_WIDTH - MARGIN)
                / Math.max(Double.MIN_NORMAL * 1e9, zones.getFirst().total());
        double pitch = rowHeight(pen.height());
        double thickness = Math.min(12, pitch - 5);
        for (int row = 0; row < zones.size(); row++) {
            PeerStatistics.Zone zone = zones.get(row);
            double y = 4 + (row + 0.5) * pitch;
            pen.text(
                    TextFitter.elideEnd(zone.name(), UiFonts.SMALL, left - MARGIN - 4),
                    UiFonts.SMALL,
                    palette.text(),
                    MARGIN,
                    y);
            pen.fill(
                    CostChartColors.zone(palette, named.indexOf(zone.name())),
                    left,
                    y - thickness / 2,
                    zone.firstPass() * scale,
                    thickness);
            if (zone.resimulation() > 0) {
                pen.fill(
                        CostChartColors.rerun(palette),
                        left + zone.firstPass() * scale + 1,
                        y - thickness / 2,
                        zone.resimulation() * scale,
                        thickness);
            }
            pen.text(
                    DisplayUnit.MILLISECONDS.text(zone.total()),
                    UiFonts.SMALL,
                    palette.muted(),
                    pen.width() - MARGIN,
                    y,
                    TextAlignment.RIGHT);
        }
        if (zones.stream().anyMatch(zone -> zone.resimulation() > 0)) {
            CostChartColors.key(pen, CostChartColors.rerun(palette), "in re-runs", left, pen.height() - 10);
        }
    }

    @Override
    public Optional<Spot> spotAt(Point2D point, Bounds size) {
        int row = (int) Math.floor((point.getY() - 4) / rowHeight(size.getHeight()));
        return row < 0 || row >= zones.size()
                ? Optional.empty()
                : Optional.of(zones.get(row))
                        .map(zone -> new Spot(
                                DisplayUnit.MILLISECONDS.text(zone.firstPass()) + " + "
                                        + DisplayUnit.MILLISECONDS.text(zone.resimulation()) + " re-run",
                                Optional.empty()));
    }

    @Override
    public Stream<List<String>> table() {
        return Stream.concat(
                Stream.of(List.of("zone", "first pass (ms a frame)", "re-runs (ms a frame)")),
                zones.stream()
                        .map(zone -> List.of(
                                zone.name(),
                                CsvFormatter.number(zone.firstPass()),
                                CsvFormatter.number(zone.resimulation()))));
    }
}
