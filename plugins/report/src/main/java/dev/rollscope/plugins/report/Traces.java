package dev.rollscope.plugins.report;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.peer.Standing;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.analysis.trace.Plot;
import dev.rollscope.analysis.trace.Sample;
import dev.rollscope.analysis.trace.Spread;
import dev.rollscope.analysis.trace.Trace;
import dev.rollscope.api.cli.Listing;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.AttributePath;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The first fields that differ, each over the frames around the difference, and the order in which others followed. */
final class Traces {
    private static final int SHOWN = 4;
    private static final int ONSETS_SHOWN = 12;
    private static final int ROWS_AROUND = 2;
    private static final double HEIGHT = 110;
    private static final double MARGIN = 10;

    private final Analysis analysis;
    private final Focus focus;
    private final Cast cast;
    private final List<Spread.Onset> onsets;

    Traces(Analysis analysis, Focus focus, Cast cast) {
        this.analysis = analysis;
        this.focus = focus;
        this.cast = cast;
        onsets = Spread.within(analysis, focus.frames()).onsets();
    }

    Stream<Tag> sections() {
        List<Tag> traces = onsets.stream().limit(SHOWN).map(this::trace).toList();
        Stream<Tag> section = traces.isEmpty()
                ? Stream.empty()
                : Stream.of(Parts.section("Traces", "settled values; shaded where they differ", traces.stream()));
        return Stream.concat(section, spread());
    }

    private Stream<Tag> spread() {
        long first = focus.divergence().frame();
        Map<Long, List<AttributePath>> byFrame = new TreeMap<>();
        onsets.forEach(onset ->
                byFrame.computeIfAbsent(onset.frame(), _ -> new ArrayList<>()).add(onset.path()));
        Stream<Tag> rows = byFrame.entrySet().stream()
                .limit(ONSETS_SHOWN)
                .map(step -> Tag.of(
                        "tr",
                        Tag.of("td.tight.code", step.getKey().toString()),
                        Tag.of("td.tight.muted", step.getKey() == first ? "" : "+" + (step.getKey() - first)),
                        Parts.prose(
                                "td.code",
                                String.join(", ", Listing.first(6, step.getValue(), AttributePath::toString)))));
        return byFrame.size() < 2
                ? Stream.empty()
                : Stream.of(Parts.section(
                        "How it spread",
                        Words.count(onsets.size(), "attribute") + " by frame "
                                + focus.frames().last(),
                        Stream.of(Parts.table(Parts.heading("Frame", "", "First differs"), rows))));
    }

    private Tag trace(Spread.Onset onset) {
        Plot plot = new Plot(Trace.outline(analysis.comparison(), onset.path(), focus.frames(), () -> {}));
        List<Plot.Curve> curves = plot.curves().stream()
                .filter(curve -> cast.peers().contains(curve.line().peer()))
                .toList();
        String name = Parts.cut(plot.trace().title(), 200);
        return Tag.of(
                "figure",
                Tag.of("figcaption.code", name),
                chart(plot, curves).svg("Trace of " + name, OptionalLong.of(onset.frame())),
                values(plot, curves, onset.frame()));
    }

    private Chart chart(Plot plot, List<Plot.Curve> curves) {
        FrameRange frames = focus.frames();
        DoubleSummaryStatistics range = curves.stream()
                .map(Plot.Curve::values)
                .flatMapToDouble(values -> DoubleStream.of(
                        values.min(frames.first(), frames.last()), values.max(frames.first(), frames.last())))
                .filter(Double::isFinite)
                .summaryStatistics();
        Chart chart = new Chart(frames);
        double top = chart.lane(HEIGHT);
        chart.bars(
                top,
                column -> Optional.of(new Chart.Bar(".shade", 0, HEIGHT))
                        .filter(_ -> plot.differing().countIn(column.first(), column.last()) > 0));
        double low = range.getMin();
        double high = range.getMax();
        for (int at = 0; at < curves.size(); at++) {
            // Lines sit slightly apart, so that all of them show where they agree.
            double base = top + HEIGHT - MARGIN + 1.5 * (at - (curves.size() - 1) / 2.0);
            DoubleUnaryOperator y = value ->
                    base - (HEIGHT - 2 * MARGIN) * (high > low ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5);
            chart.path(
                    ".line" + cast.color(curves.get(at).line().peer()),
                    line(chart, curves.get(at), y, plot.isStepped()));
        }
        if (plot.isNumeric() && high > low) {
            chart.label(".muted.code", Words.rounded(BigDecimal.valueOf(high), 7), top + MARGIN + 4);
            chart.label(".muted.code", Words.rounded(BigDecimal.valueOf(low), 7), top + HEIGHT - MARGIN + 4);
        }
        return chart;
    }

    /** Joins the frames that have a state, and breaks where the attribute has no finite value. */
    private static String line(Chart chart, Plot.Curve curve, DoubleUnaryOperator y, boolean stepped) {
        StringBuilder steps = new StringBuilder();
        boolean joined = false;
        for (Chart.Column column : chart.columns()) {
            double high = curve.values().max(column.first(), column.last());
            double low = curve.values().min(column.first(), column.last());
            if (Double.isNaN(high)) {
                joined &= curve.drawn().countIn(column.first(), column.last()) == 0;
                continue;
            }
            String x = Tag.number(column.x() + column.width() / 2);
            String height = Tag.number(y.applyAsDouble(high));
            steps.append(
                    !joined
                            ? "M" + x + " " + height + "h0"
                            : stepped ? "H" + x + "V" + height : "L" + x + " " + height);
            steps.append(low < high ? "V" + Tag.number(y.applyAsDouble(low)) : "");
            joined = true;
        }
        return steps.toString();
    }

    /** In digits, since a difference of one bit is none in a picture. */
    private Tag values(Plot plot, List<Plot.Curve> curves, long onset) {
        Frames logged = Frames.union(curves.stream().map(Plot.Curve::drawn).toList());
        int centre = logged.slotFrom(onset);
        Stream<Tag> rows = IntStream.range(
                        Math.max(0, centre - ROWS_AROUND + 1), Math.min(logged.size(), centre + ROWS_AROUND))
                .mapToObj(at -> {
                    long frame = logged.at(at);
                    int slot = plot.trace().frames().slotOf(frame);
                    boolean differs = plot.trace().differs(slot);
                    return Tag.of(differs ? "tr.differs" : "tr", Tag.of("td.code", Long.toString(frame)))
                            .add(Cells.of(
                                    curves.stream()
                                            .map(curve -> entry(curve.line(), slot, frame))
                                            .toList(),
                                    differs));
                });
        Stream<Tag> peers =
                curves.stream().map(curve -> curve.line().peer()).map(peer -> cast.label("th", peer, peer.name()));
        return Parts.table(Stream.concat(Parts.heading("Frame"), peers), rows);
    }

    private static Cells.Entry entry(Trace.Line line, int slot, long frame) {
        Sample sample = line.samples().get(slot);
        if (sample.isKnown() && line.peer().standing(frame) != Standing.SETTLED) {
            return new Cells.Entry("unsettled", false);
        }
        return Cells.Entry.of(
                sample.valueOrNull(),
                sample.isKnown() ? "absent" : sample instanceof Sample.Damaged ? "damaged" : "not logged");
    }
}
