package dev.rollscope.plugins.dashboard.chart;

import dev.rollscope.analysis.performance.Scorecard;
import dev.rollscope.analysis.performance.Unit;
import dev.rollscope.analysis.text.Csv;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.widget.Pen;
import dev.rollscope.ui.widget.TextFit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.text.TextAlignment;

/** A bar for each zone: its time in a frame's first pass, and then in re-runs. {@code named} have colours of their own. */
record ZoneChart(List<Scorecard.Zone> zones, List<String> named) implements Chart {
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
    public void paint(Pen pen) {
        Palette palette = pen.palette();
        double names = zones.stream()
                .mapToDouble(zone -> TextFit.width(zone.name(), Fonts.SMALL))
                .max()
                .orElse(0);
        double left = Math.min(pen.width() * 0.4, names + MARGIN + 10);
        double scale = (pen.width() - left - VALUE_WIDTH - MARGIN)
                / Math.max(Double.MIN_NORMAL * 1e9, zones.getFirst().total());
        double pitch = rowHeight(pen.height());
        double thickness = Math.min(12, pitch - 5);
        for (int row = 0; row < zones.size(); row++) {
            Scorecard.Zone zone = zones.get(row);
            double y = 4 + (row + 0.5) * pitch;
            pen.text(
                    TextFit.start(zone.name(), Fonts.SMALL, left - MARGIN - 4), Fonts.SMALL, palette.text(), MARGIN, y);
            pen.fill(
                    Ink.zone(palette, named.indexOf(zone.name())),
                    left,
                    y - thickness / 2,
                    zone.own() * scale,
                    thickness);
            if (zone.rerun() > 0) {
                pen.fill(
                        Ink.rerun(palette),
                        left + zone.own() * scale + 1,
                        y - thickness / 2,
                        zone.rerun() * scale,
                        thickness);
            }
            pen.text(
                    Unit.MILLISECONDS.text(zone.total()),
                    Fonts.SMALL,
                    palette.muted(),
                    pen.width() - MARGIN,
                    y,
                    TextAlignment.RIGHT);
        }
        if (zones.stream().anyMatch(zone -> zone.rerun() > 0)) {
            Ink.key(pen, Ink.rerun(palette), "in re-runs", left, pen.height() - 10);
        }
    }

    @Override
    public Optional<Spot> spotAt(Point2D point, Bounds size) {
        int row = (int) Math.floor((point.getY() - 4) / rowHeight(size.getHeight()));
        return row < 0 || row >= zones.size()
                ? Optional.empty()
                : Optional.of(zones.get(row))
                        .map(zone -> new Spot(
                                Unit.MILLISECONDS.text(zone.own()) + " + " + Unit.MILLISECONDS.text(zone.rerun())
                                        + " re-run",
                                Optional.empty()));
    }

    @Override
    public Stream<List<String>> table() {
        return Stream.concat(
                Stream.of(List.of("zone", "first pass (ms a frame)", "re-runs (ms a frame)")),
                zones.stream().map(zone -> List.of(zone.name(), Csv.number(zone.own()), Csv.number(zone.rerun()))));
    }
}
