package dev.rollscope.plugins.dashboard.chart;

import dev.rollscope.analysis.performance.Budget;
import dev.rollscope.analysis.performance.Figure;
import dev.rollscope.analysis.performance.Measure;
import dev.rollscope.analysis.performance.Profile;
import dev.rollscope.analysis.performance.Unit;
import dev.rollscope.analysis.text.Csv;
import dev.rollscope.analysis.trace.Series;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.dashboard.model.Curves;
import dev.rollscope.plugins.dashboard.model.Selection;
import dev.rollscope.plugins.dashboard.model.Topic;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.timeline.Axis;
import dev.rollscope.ui.timeline.Lane;
import dev.rollscope.ui.timeline.Track;
import dev.rollscope.ui.widget.Pen;
import dev.rollscope.ui.widget.TextFit;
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

/** A bar for each frame. Where frames or peers share a pixel, the dearest is drawn. */
record CostTrack(Selection selection, Budget budget, Kind kind) implements Track {
    private static final double TOP_MARGIN = 11;

    enum Kind {
        /** The new frame, with the re-runs before it on top. */
        WHOLE("Frame cost", Measure.FRAME_COST),
        /** The first pass alone, by zone, with its spikes marked. */
        OWN("New frame alone", Measure.OWN_COST),
        /** For a log without costs. */
        RERUNS("Frames re-run", Measure.RERUNS);

        private final String title;
        private final Measure measure;

        Kind(String title, Measure measure) {
            this.title = title;
            this.measure = measure;
        }
    }

    private record Part(String name, double amount, Function<Palette, Color> colour) {}

    @Override
    public double minHeight() {
        return kind == Kind.OWN ? 78 : 98;
    }

    private Curves curves() {
        return selection.curves();
    }

    private Profile profile(int peer) {
        return curves().profiles().all().get(peer);
    }

    private Optional<Curves.Peak> peak(long first, long last) {
        return curves().peak(kind.measure, selection.peers(), first, last);
    }

    private String text(double amount) {
        return kind == Kind.RERUNS ? Unit.FRAMES.text(amount) : Unit.MILLISECONDS.text(amount / 1000);
    }

    /** From the bottom up. */
    private List<Part> parts(Curves.Peak peak) {
        if (kind == Kind.RERUNS) {
            return List.of(new Part("re-run", peak.value(), Ink::rerun));
        }
        double own = curves().series(Measure.OWN_COST, peak.peer()).at(peak.frame());
        if (kind == Kind.WHOLE) {
            return List.of(
                    new Part("new frame", own, Palette::accent), new Part("rollback", peak.value() - own, Ink::rerun));
        }
        Map<String, Double> zones = profile(peak.peer()).ownZones(new FrameRange(peak.frame(), peak.frame()));
        List<Part> parts = new ArrayList<>();
        double rest = own;
        for (String name : curves().zones()) {
            int place = parts.size();
            parts.add(new Part(name, zones.getOrDefault(name, 0.0), palette -> Ink.zone(palette, place)));
            rest -= parts.getLast().amount;
        }
        parts.add(
                zones.isEmpty()
                        ? new Part("", own, Palette::accent)
                        : new Part("the rest", rest, palette -> Ink.zone(palette, -1)));
        return parts;
    }

    @Override
    public void paint(Lane lane) {
        lane.grid();
        Pen pen = lane.pen();
        Axis axis = lane.axis();
        FrameRange inView = axis.view().frames();
        double highest =
                peak(inView.first(), inView.last()).map(Curves.Peak::value).orElse(0.0);
        if (highest == 0 && kind == Kind.RERUNS) {
            lane.note("None of these frames was run again.", lane.top() + 15);
            return;
        }
        double top = Ink.roundedUp(Math.min(highest, curves().ceiling(kind.measure)));
        double base = lane.bottom() - 3;
        double scale = (base - lane.top() - TOP_MARGIN) / top;
        axis.columns((x, width, first, last) -> peak(first, last).ifPresent(peak -> {
            double bar = width >= 4 ? width - 1 : width;
            double below = 0;
            for (Part part : parts(peak)) {
                // Zones may nest, and then add up to more than the pass.
                double upTo = Math.min(below + Math.max(0, part.amount), Math.min(top, peak.value()));
                if ((upTo - below) * scale >= 0.5 || below == 0) {
                    pen.fill(part.colour.apply(lane.palette()), x, base - upTo * scale, bar, (upTo - below) * scale);
                }
                below = upTo;
            }
            if (peak.value() > top) {
                pen.pointer(lane.palette().text(), x + bar / 2, lane.top() + 3, -Math.PI / 2, 7);
            } else if (kind == Kind.OWN && curves().hasSpike(selection.peers(), first, last)) {
                pen.fill(lane.palette().bad(), x, lane.top() + 4, bar, 3);
            }
        }));
        Ink.plate(pen, text(top), lane.palette().muted(), axis.right(), lane.top() + TOP_MARGIN + 4);
        if (kind == Kind.WHOLE) {
            paintLimits(lane, top, base, scale);
        }
    }

    private void paintLimits(Lane lane, double top, double base, double scale) {
        double right = lane.axis().right() - 64;
        for (Figure figure : Topic.FRAME_COST.figures()) {
            double micros = 1000 * budget.limits().getOrDefault(figure, Double.NaN);
            if (micros <= top) {
                String label = "- - " + figure.noun() + " budget";
                Ink.dashesAcross(
                        lane.pen(),
                        lane.palette().bad(),
                        lane.axis().left(),
                        lane.axis().right(),
                        base - micros * scale);
                Ink.plate(lane.pen(), label, lane.palette().bad(), right, lane.top() + TOP_MARGIN + 4);
                right -= TextFit.width(label, Fonts.SMALL) + 24;
            }
        }
    }

    @Override
    public void paintLabel(Lane lane, Cursor cursor) {
        Palette palette = lane.palette();
        lane.label(kind.title, Fonts.STRONG, palette.text(), lane.top() + 15);
        lane.label(
                peak(cursor.frame(), cursor.frame()).map(this::headline).orElse("–"),
                Fonts.SMALL,
                palette.text(),
                lane.top() + 32);
        if (kind == Kind.WHOLE) {
            Ink.key(lane.pen(), Ink.rerun(palette), "rollback before it", Lane.LABEL_X, lane.top() + 52);
            Ink.key(lane.pen(), palette.accent(), "new frame", Lane.LABEL_X, lane.top() + 67);
        } else if (kind == Kind.OWN) {
            Ink.key(lane.pen(), palette.bad(), "spike", Lane.LABEL_X, lane.top() + 49);
            lane.label(
                    curves().zones().isEmpty() ? "" : "coloured by zone",
                    Fonts.SMALL,
                    palette.muted(),
                    lane.top() + 64);
        }
    }

    private String headline(Curves.Peak peak) {
        return text(peak.value()) + selection.onPeer(peak.peer());
    }

    @Override
    public List<String> describe(FrameRange frames) {
        return peak(frames.first(), frames.last()).stream()
                .flatMap(peak -> Stream.concat(
                        Stream.of(kind.title + ": " + headline(peak)
                                + (frames.length() > 1 ? ", at frame " + peak.frame() : "")),
                        parts(peak).reversed().stream()
                                .filter(part -> kind != Kind.RERUNS && part.amount >= 1 && !part.name.isEmpty())
                                .map(part -> "   " + part.name + " " + text(part.amount))))
                .toList();
    }

    @Override
    public void pick(MatchState state, FrameRange near) {
        peak(near.first(), near.last()).ifPresent(peak -> MatchCharts.goTo(state, peak.peer(), peak.frame()));
    }

    @Override
    public Map<String, LongFunction<String>> columns() {
        Map<String, LongFunction<String>> columns = new LinkedHashMap<>();
        for (int peer : selection.peers()) {
            String name = profile(peer).peer().name() + " ";
            Series series = curves().series(kind.measure, peer);
            columns.put(
                    name + kind.title.toLowerCase(Locale.ROOT) + (kind == Kind.RERUNS ? "" : " (µs)"),
                    frame -> Csv.number(series.at(frame)));
            if (kind == Kind.OWN) {
                curves().zones()
                        .forEach(zone -> columns.put(
                                name + zone + " (µs)",
                                frame -> Double.isNaN(series.at(frame))
                                        ? ""
                                        : Csv.number(profile(peer)
                                                .ownZones(new FrameRange(frame, frame))
                                                .getOrDefault(zone, Double.NaN))));
            }
        }
        return columns;
    }
}
