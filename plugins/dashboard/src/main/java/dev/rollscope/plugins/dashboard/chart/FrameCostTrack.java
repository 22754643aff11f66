package dev.rollscope.plugins.dashboard.chart;

import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.sampling.PerformanceSampleKind;
import dev.rollscope.analysis.text.CsvFormatter;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.trace.AxisTickScale;
import dev.rollscope.analysis.trace.FrameSeries;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.dashboard.model.MatchPerformanceSeries;
import dev.rollscope.plugins.dashboard.model.MatchPerformanceSeries.Peak;
import dev.rollscope.plugins.dashboard.model.PerformanceTileKind;
import dev.rollscope.plugins.dashboard.model.PerformanceViewModel;
import dev.rollscope.plugins.dashboard.model.SelectedRangeStatistics;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.FrameAxis;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import javafx.scene.paint.Color;

/** A bar for the cost of each frame. Where frames or peers share a pixel, the most expensive one is drawn. */
record FrameCostTrack(SelectedRangeStatistics selection, Kind kind) implements TimelineTrack {
    private static final double TOP_MARGIN = 11;

    enum Kind {
        /** The first pass, with the resimulations before it stacked on top. */
        WHOLE("Frame cost", PerformanceSampleKind.FRAME_COST),
        /** The first pass alone, by zone, with its spikes marked. */
        FIRST_PASS("First pass alone", PerformanceSampleKind.FIRST_PASS_COST),
        /** For a log without costs. */
        RESIMULATED("Frames resimulated", PerformanceSampleKind.RESIMULATED);

        private final String title;
        private final PerformanceSampleKind sampleKind;

        Kind(String title, PerformanceSampleKind sampleKind) {
            this.title = title;
            this.sampleKind = sampleKind;
        }
    }

    private record Part(String name, double amount, Function<ColorPalette, Color> color) {}

    @Override
    public double minHeight() {
        return kind == Kind.FIRST_PASS ? 78 : 98;
    }

    private MatchPerformanceSeries series() {
        return selection.series();
    }

    /** The microseconds of each zone in a frame's first pass. */
    private Map<String, Double> zonesAt(int peer, long frame) {
        return series().profiles().peers().get(peer).firstPassZones(new FrameRange(frame, frame));
    }

    private Optional<Peak> peak(long first, long last) {
        return series().peak(kind.sampleKind, selection.peers(), first, last);
    }

    private String text(double amount) {
        return kind == Kind.RESIMULATED
                ? DisplayUnit.FRAMES.text(amount)
                : DisplayUnit.MILLISECONDS.text(amount / 1000);
    }

    /** The parts of a frame's bar, from the bottom up. */
    private List<Part> parts(Peak peak) {
        if (kind == Kind.RESIMULATED) {
            return List.of(new Part("", peak.value(), ZoneCostChart::resimulationColor));
        }
        double own = series().costs(PerformanceSampleKind.FIRST_PASS_COST, peak.peer())
                .at(peak.frame());
        if (kind == Kind.WHOLE) {
            return List.of(
                    new Part("first pass", own, ColorPalette::accent),
                    new Part("resimulation", peak.value() - own, ZoneCostChart::resimulationColor));
        }
        Map<String, Double> zones = zonesAt(peak.peer(), peak.frame());
        List<Part> parts = new ArrayList<>();
        double rest = own;
        for (String name : series().zones()) {
            int place = parts.size();
            parts.add(
                    new Part(name, zones.getOrDefault(name, 0.0), palette -> ZoneCostChart.zoneColor(palette, place)));
            rest -= parts.getLast().amount;
        }
        Part other = new Part("other", rest, palette -> ZoneCostChart.zoneColor(palette, -1));
        parts.add(zones.isEmpty() ? new Part("", own, ColorPalette::accent) : other);
        return parts;
    }

    @Override
    public void paint(TrackLane lane) {
        lane.grid();
        CanvasPen pen = lane.pen();
        FrameAxis axis = lane.axis();
        FrameRange inView = axis.view().frames();
        double highest = peak(inView.first(), inView.last()).map(Peak::value).orElse(0.0);
        if (highest == 0 && kind == Kind.RESIMULATED) {
            lane.note("None of these frames was resimulated.", lane.top() + 15);
            return;
        }
        double top = AxisTickScale.axisEnd(Math.min(highest, series().ceiling(kind.sampleKind)));
        double base = lane.bottom() - 3;
        double scale = (base - lane.top() - TOP_MARGIN) / top;
        axis.columns((x, width, first, last) -> peak(first, last).ifPresent(peak -> {
            double bar = width >= 4 ? width - 1 : width;
            double below = 0;
            for (Part part : parts(peak)) {
                // Nested zones can add up to more than the pass, so the stack is cut at the pass's cost.
                double upTo = Math.min(below + Math.max(0, part.amount), Math.min(top, peak.value()));
                if ((upTo - below) * scale >= 0.5 || below == 0) {
                    pen.fill(part.color.apply(lane.palette()), x, base - upTo * scale, bar, (upTo - below) * scale);
                }
                below = upTo;
            }
            if (peak.value() > top) {
                pen.triangle(lane.palette().text(), x + bar / 2, lane.top() + 3, -Math.PI / 2, 7);
            } else if (kind == Kind.FIRST_PASS && series().hasSpike(selection.peers(), first, last)) {
                pen.fill(lane.palette().bad(), x, lane.top() + 4, bar, 3);
            }
        }));
        pen.tag(text(top), UiFonts.SMALL, lane.palette().muted(), axis.right(), lane.top() + TOP_MARGIN + 4);
        if (kind == Kind.WHOLE) {
            paintLimits(lane, top, base, scale);
        }
    }

    private void paintLimits(TrackLane lane, double top, double base, double scale) {
        double right = lane.axis().right() - 64;
        for (PerformanceFigure figure : PerformanceTileKind.FRAME_COST.figures()) {
            double micros = 1000 * selection.limitOf(figure);
            if (micros <= top) {
                String label = "- - " + figure.noun() + " budget";
                Color bad = lane.palette().bad();
                lane.pen().dashesAcross(bad, lane.axis().left(), lane.axis().right(), base - micros * scale);
                lane.pen().tag(label, UiFonts.SMALL, bad, right, lane.top() + TOP_MARGIN + 4);
                right -= TextFitter.width(label, UiFonts.SMALL) + 24;
            }
        }
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        ColorPalette palette = lane.palette();
        lane.label(kind.title, UiFonts.STRONG, palette.text(), lane.top() + 15);
        String value = peak(cursor.frame(), cursor.frame()).map(this::headline).orElse(NumberFormatter.UNKNOWN);
        lane.label(value, UiFonts.SMALL, palette.text(), lane.top() + 32);
        if (kind == Kind.WHOLE) {
            Color resimulation = ZoneCostChart.resimulationColor(palette);
            lane.pen().swatch(resimulation, "resimulation", TrackLane.LABEL_X, lane.top() + 52);
            lane.pen().swatch(palette.accent(), "first pass", TrackLane.LABEL_X, lane.top() + 67);
        } else if (kind == Kind.FIRST_PASS) {
            lane.pen().swatch(palette.bad(), "spike", TrackLane.LABEL_X, lane.top() + 49);
            lane.caption(series().zones().isEmpty() ? "" : "coloured by zone", lane.top() + 64);
        }
    }

    private String headline(Peak peak) {
        return text(peak.value()) + selection.onPeer(peak.peer());
    }

    @Override
    public List<String> describe(FrameRange frames) {
        return peak(frames.first(), frames.last()).stream()
                .flatMap(peak -> Stream.concat(
                        Stream.of(kind.title + ": " + headline(peak)
                                + (frames.length() > 1 ? ", at frame " + peak.frame() : "")),
                        parts(peak).reversed().stream()
                                .filter(part -> part.amount >= 1 && !part.name.isEmpty())
                                .map(part -> "   " + part.name + " " + text(part.amount))))
                .toList();
    }

    @Override
    public void clickedNear(MatchState state, FrameRange near) {
        peak(near.first(), near.last()).ifPresent(peak -> PerformanceViewModel.goTo(state, peak.peer(), peak.frame()));
    }

    @Override
    public Map<String, LongFunction<String>> csvColumns() {
        Map<String, LongFunction<String>> columns = new LinkedHashMap<>();
        for (int peer : selection.peers()) {
            String name = selection.nameOf(peer) + " ";
            FrameSeries costs = series().costs(kind.sampleKind, peer);
            String heading = name + kind.title.toLowerCase(Locale.ROOT) + (kind == Kind.RESIMULATED ? "" : " (µs)");
            columns.put(heading, frame -> CsvFormatter.number(costs.at(frame)));
            for (String zone : kind == Kind.FIRST_PASS ? series().zones() : List.<String>of()) {
                LongFunction<String> cell =
                        frame -> CsvFormatter.number(zonesAt(peer, frame).getOrDefault(zone, Double.NaN));
                columns.put(name + zone + " (µs)", frame -> Double.isNaN(costs.at(frame)) ? "" : cell.apply(frame));
            }
        }
        return columns;
    }
}
