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
import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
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
    private static final int DIGITS = 7;

    /** A small square, after which the pen is back where it was. */
    private static final String DOT = "m-1-1h2v2h-2zm1 1";

    private final Analysis analysis;
    private final Focus focus;
    private final Cast cast;
    private final Spread spread;

    Traces(Analysis analysis, Focus focus, Cast cast) {
        this.analysis = analysis;
        this.focus = focus;
        this.cast = cast;
        spread = Spread.within(analysis, focus.frames());
    }

    Stream<Tag> sections() {
        List<Tag> traces =
                spread.onsets().stream().limit(SHOWN).map(this::trace).toList();
        Stream<Tag> section = traces.isEmpty()
                ? Stream.empty()
                : Stream.of(Parts.section("Traces", "settled values; shaded where they differ", traces.stream()));
        return Stream.concat(section, spread());
    }

    private Stream<Tag> spread() {
        List<List<Spread.Onset>> steps = spread.steps();
        return steps.size() < 2
                ? Stream.empty()
                : Stream.of(Parts.section(
                        "How it spread",
                        spread.title() + "."
                                + spread.shortfall().map(why -> " " + why).orElse(""),
                        Stream.of(Parts.table(
                                Parts.heading("Frame", "", "First differs"),
                                steps.stream().limit(ONSETS_SHOWN).map(this::step)))));
    }

    private Tag step(List<Spread.Onset> onsets) {
        long frame = onsets.getFirst().frame();
        long later = frame - focus.divergence().frame();
        return Tag.of(
                "tr",
                Tag.of("td.tight.code", Long.toString(frame)),
                Tag.of("td.tight.muted", later == 0 ? "" : "+" + later),
                Parts.prose(
                        "td.code",
                        String.join(
                                ", ",
                                Listing.first(6, onsets, onset -> onset.path().toString()))));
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
            int digits = Words.digitsToTellApart(DIGITS, each -> text(high, each), each -> text(low, each));
            chart.label(".muted.code", text(high, digits), top + MARGIN + 4);
            chart.label(".muted.code", text(low, digits), top + HEIGHT - MARGIN + 4);
        }
        return chart;
    }

    private static String text(double value, int digits) {
        return Words.rounded(BigDecimal.valueOf(value), digits);
    }

    /** Breaks where a frame has no state, or the attribute no finite value. A lone value is a dot. */
    private static String line(Chart chart, Plot.Curve curve, DoubleUnaryOperator y, boolean stepped) {
        StringBuilder steps = new StringBuilder();
        boolean joined = false;
        for (Chart.Column column : chart.columns()) {
            double high = curve.values().max(column.first(), column.last());
            double low = curve.values().min(column.first(), column.last());
            if (Double.isNaN(high)) {
                joined = false;
                continue;
            }
            String x = Tag.number(column.x() + column.width() / 2);
            String height = Tag.number(y.applyAsDouble(high));
            steps.append(
                    !joined || !curve.continuesAt(column.first())
                            ? "M" + x + " " + height
                                    + (curve.isolated().countIn(column.first(), column.last()) > 0 ? DOT : "h0")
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
