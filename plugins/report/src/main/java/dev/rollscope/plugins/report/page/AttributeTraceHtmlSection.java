package dev.rollscope.plugins.report.page;

import static dev.rollscope.plugins.report.html.HtmlBlocks.boundedText;
import static dev.rollscope.plugins.report.html.HtmlElement.element;
import static dev.rollscope.plugins.report.html.HtmlElement.number;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.peer.FrameSettledStatus;
import dev.rollscope.analysis.statediff.StateDiffRow;
import dev.rollscope.analysis.statediff.StateDiffValue;
import dev.rollscope.analysis.statediff.StateDiffValue.Remark;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.trace.AttributePlotData;
import dev.rollscope.analysis.trace.AttributePlotData.Curve;
import dev.rollscope.analysis.trace.AttributeSample;
import dev.rollscope.analysis.trace.AttributeValueTrace;
import dev.rollscope.analysis.trace.DesyncSpread;
import dev.rollscope.analysis.trace.ValueAxisRange;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.report.html.HtmlBlocks;
import dev.rollscope.plugins.report.html.HtmlElement;
import dev.rollscope.plugins.report.html.SvgFrameChart;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Charts of the first attributes that differ, around the divergence, and the order in which others followed. */
final class AttributeTraceHtmlSection {
    private static final int SHOWN = 4;
    private static final int ONSETS_SHOWN = 12;
    private static final int ROWS_AROUND = 2;
    private static final double HEIGHT = 110;
    private static final double MARGIN = 10;
    private static final int DIGITS = 7;

    /** A small square, after which the pen is back where it was. */
    private static final String DOT = "m-1-1h2v2h-2zm1 1";

    private final MatchAnalysis analysis;
    private final FramesAroundDivergence closeUp;
    private final ReportPeerColors peerColors;
    private final DesyncSpread spread;

    AttributeTraceHtmlSection(MatchAnalysis analysis, FramesAroundDivergence closeUp, ReportPeerColors peerColors) {
        this.analysis = analysis;
        this.closeUp = closeUp;
        this.peerColors = peerColors;
        spread = DesyncSpread.within(analysis, closeUp.frames());
    }

    Stream<HtmlElement> build() {
        Stream<HtmlElement> traces = spread.onsets().stream().limit(SHOWN).map(this::trace);
        return Stream.concat(
                HtmlBlocks.sectionIfAny(spread.onsets(), "Traces", "settled values; shaded where they differ", traces),
                spread());
    }

    private Stream<HtmlElement> spread() {
        if (spread.steps().size() < 2) {
            return Stream.empty();
        }
        String aside = spread.title() + "."
                + spread.incompleteReason().map(why -> " " + why).orElse("");
        HtmlElement table = HtmlBlocks.table(
                HtmlBlocks.heading("Frame", "", "First differs"),
                spread.steps().stream().limit(ONSETS_SHOWN).map(this::step));
        return Stream.of(HtmlBlocks.section("How it spread", aside, Stream.of(table)));
    }

    private HtmlElement step(List<DesyncSpread.Onset> onsets) {
        long frame = onsets.getFirst().frame();
        long later = frame - closeUp.divergence().frame();
        List<String> paths =
                MessagePhrases.first(6, onsets, onset -> onset.path().toString());
        HtmlElement delay = element("td.tight.muted", later == 0 ? "" : "+" + later);
        HtmlElement attributes = boundedText("td.code", String.join(", ", paths));
        return element("tr", element("td.tight.code", Long.toString(frame)), delay, attributes);
    }

    private HtmlElement trace(DesyncSpread.Onset onset) {
        AttributePlotData plot = new AttributePlotData(
                AttributeValueTrace.readForPlot(analysis.comparison(), onset.path(), closeUp.frames(), () -> {}));
        List<Curve> curves = plot.curves().stream()
                .filter(curve -> peerColors.peers().contains(curve.line().peer()))
                .toList();
        String name = HtmlBlocks.cut(plot.trace().title(), 200);
        HtmlElement svg = chart(plot, curves).svg("Trace of " + name, OptionalLong.of(onset.frame()));
        return element("figure", element("figcaption.code", name), svg, values(plot, curves, onset.frame()));
    }

    private SvgFrameChart chart(AttributePlotData plot, List<Curve> curves) {
        FrameRange frames = closeUp.frames();
        ValueAxisRange range = ValueAxisRange.of(curves.stream().map(Curve::values), frames);
        SvgFrameChart chart = new SvgFrameChart(frames);
        double top = chart.lane(HEIGHT);
        chart.bars(
                top,
                column -> Optional.of(new SvgFrameChart.Bar(".shade", 0, HEIGHT))
                        .filter(_ -> plot.differing().countIn(column.first(), column.last()) > 0));
        for (int at = 0; at < curves.size(); at++) {
            // Lines sit slightly apart, so that all of them show where they agree.
            double base = top + HEIGHT - MARGIN + 1.5 * (at - (curves.size() - 1) / 2.0);
            DoubleUnaryOperator y = value -> base - (HEIGHT - 2 * MARGIN) * range.share(value);
            chart.path(
                    ".line" + peerColors.color(curves.get(at).line().peer()),
                    line(chart, curves.get(at), y, plot.isStepped()));
        }
        if (plot.isNumeric() && range.high() > range.low()) {
            chart.label(".muted.code", range.label(range.high(), DIGITS), top + MARGIN + 4);
            chart.label(".muted.code", range.label(range.low(), DIGITS), top + HEIGHT - MARGIN + 4);
        }
        return chart;
    }

    /** Breaks where a frame has no state, or the attribute no finite value. A lone value is a dot. */
    private static String line(SvgFrameChart chart, Curve curve, DoubleUnaryOperator y, boolean stepped) {
        StringBuilder steps = new StringBuilder();
        boolean joined = false;
        for (SvgFrameChart.Column column : chart.columns()) {
            double high = curve.values().max(column.first(), column.last());
            double low = curve.values().min(column.first(), column.last());
            if (Double.isNaN(high)) {
                joined = false;
                continue;
            }
            String x = number(column.x() + column.width() / 2);
            String height = number(y.applyAsDouble(high));
            steps.append(
                    !joined || !curve.continuesAt(column.first())
                            ? "M" + x + " " + height
                                    + (curve.isolated().countIn(column.first(), column.last()) > 0 ? DOT : "h0")
                            : stepped ? "H" + x + "V" + height : "L" + x + " " + height);
            steps.append(low < high ? "V" + number(y.applyAsDouble(low)) : "");
            joined = true;
        }
        return steps.toString();
    }

    /** A table of the exact values, since a chart cannot show a difference of one ULP. */
    private HtmlElement values(AttributePlotData plot, List<Curve> curves, long onset) {
        FrameSet logged = FrameSet.union(curves.stream().map(Curve::drawn).toList());
        int centre = logged.slotFrom(onset);
        Stream<HtmlElement> rows = IntStream.range(
                        Math.max(0, centre - ROWS_AROUND + 1), Math.min(logged.size(), centre + ROWS_AROUND))
                .mapToObj(at -> {
                    long frame = logged.at(at);
                    int slot = plot.trace().frames().slotOf(frame);
                    var cells = curves.stream().map(curve -> cell(curve.line(), slot, frame));
                    var status = plot.trace().differs(slot) ? StateDiffRow.Status.DIFFERS : StateDiffRow.Status.PLAIN;
                    return StateDiffHtmlSection.row(
                            new StateDiffRow(Long.toString(frame), Optional.empty(), cells.toList(), status, ""));
                });
        Stream<HtmlElement> peers = curves.stream()
                .map(curve -> curve.line().peer())
                .map(peer -> peerColors.label("th", peer, peer.name()));
        return HtmlBlocks.table(Stream.concat(HtmlBlocks.heading("Frame"), peers), rows);
    }

    private static StateDiffValue cell(AttributeValueTrace.Line line, int slot, long frame) {
        AttributeSample sample = line.samples().get(slot);
        if (sample.isKnown() && line.peer().status(frame) != FrameSettledStatus.SETTLED) {
            return Remark.UNSETTLED;
        }
        return switch (sample) {
            case AttributeSample.Present present -> new StateDiffValue.Logged(present.value());
            case AttributeSample.Absent _ -> Remark.ABSENT;
            case AttributeSample.Damaged _ -> Remark.DAMAGED;
            case AttributeSample.NotLogged _ -> Remark.NOT_LOGGED;
        };
    }
}
