package dev.rollscope.plugins.dashboard.chart;

import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.text.CsvFormatter;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.ui.chart.BarChart;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.paint.Color;

/**
 * A bar for each zone: its time in first passes, then in resimulations. The {@code named} zones have their own colours.
 */
record ZoneCostChart(List<PeerStatistics.Zone> zones, List<String> named) implements ChartCard.Chart {
    private static final double TOP = 4;
    private static final double LEGEND_HEIGHT = 20;

    /** The colour of a zone, by its place among the named ones. Any other zone is grey. */
    static Color zoneColor(ColorPalette palette, int place) {
        return switch (place) {
            case 0 -> palette.accent();
            case 1 -> palette.good();
            case 2 -> palette.accent().interpolate(palette.bad(), 0.5);
            case 3 -> palette.tint(palette.accent(), 0.45);
            case 4 -> palette.tint(palette.good(), 0.5);
            default -> palette.tint(palette.muted(), 0.5);
        };
    }

    static Color resimulationColor(ColorPalette palette) {
        return palette.tint(palette.warning(), 0.8);
    }

    @Override
    public double minHeight() {
        return TOP + LEGEND_HEIGHT + 13 * zones.size();
    }

    @Override
    public String caption() {
        return "mean per frame";
    }

    private double rowHeight(double height) {
        return Math.min(26, (height - TOP - LEGEND_HEIGHT) / zones.size());
    }

    @Override
    public void paint(CanvasPen pen) {
        Color resimulation = resimulationColor(pen.palette());
        List<BarChart.Bar> bars = new ArrayList<>();
        for (PeerStatistics.Zone zone : zones) {
            List<BarChart.Segment> segments = List.of(
                    new BarChart.Segment(zone.firstPass(), zoneColor(pen.palette(), named.indexOf(zone.name()))),
                    new BarChart.Segment(zone.resimulation(), resimulation));
            bars.add(new BarChart.Bar(zone.name(), segments, List.of()));
        }
        new BarChart(bars, DisplayUnit.MILLISECONDS::text).paint(pen, TOP, rowHeight(pen.height()) * zones.size());
        if (zones.stream().anyMatch(zone -> zone.resimulation() > 0)) {
            pen.swatch(resimulation, "in resimulations", 11, pen.height() - 10);
        }
    }

    @Override
    public Optional<Spot> spotAt(Point2D point, Bounds size) {
        int row = (int) Math.floor((point.getY() - TOP) / rowHeight(size.getHeight()));
        if (row < 0 || row >= zones.size()) {
            return Optional.empty();
        }
        String text = DisplayUnit.MILLISECONDS.text(zones.get(row).firstPass()) + " + "
                + DisplayUnit.MILLISECONDS.text(zones.get(row).resimulation()) + " resimulating";
        return Optional.of(new Spot(text, Optional.empty()));
    }

    @Override
    public Stream<List<String>> table() {
        Stream<List<String>> rows = zones.stream()
                .map(zone -> List.of(
                        zone.name(), CsvFormatter.number(zone.firstPass()), CsvFormatter.number(zone.resimulation())));
        return ScreenContentExporter.withHeader(
                List.of("zone", "first pass (ms per frame)", "resimulation (ms per frame)"), rows);
    }
}
