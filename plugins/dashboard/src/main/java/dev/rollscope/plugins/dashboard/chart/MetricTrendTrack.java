package dev.rollscope.plugins.dashboard.chart;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.performance.MatchProfile;
import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.performance.metric.MetricValue;
import dev.rollscope.analysis.text.CsvFormatter;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.dashboard.model.MatchMetricSeries;
import dev.rollscope.plugins.dashboard.model.PerSecondMetric;
import dev.rollscope.plugins.dashboard.model.SelectedMetrics;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.FrameAxis;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import dev.rollscope.ui.track.TrackLinePainter;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** One figure second by second, as a line for each peer. */
record MetricTrendTrack(
        SelectedMetrics selection, PerformanceBudget budget, Metric figure, List<PerSecondMetric> byPeer)
        implements TimelineTrack {
    @Override
    public double minHeight() {
        return 50;
    }

    @Override
    public double maxHeight() {
        return 80;
    }

    private double worst(int peer, long first, long last) {
        return figure.moreIsBetter()
                ? byPeer.get(peer).min(first, last)
                : byPeer.get(peer).max(first, last);
    }

    private String nameOf(int peer) {
        return selection.allPeers().peers().get(peer).peer();
    }

    @Override
    public void paint(TrackLane lane) {
        lane.grid();
        CanvasPen pen = lane.pen();
        FrameRange inView = lane.axis().view().frames();
        double top = CostChartColors.roundedUp(selection.peers().stream()
                .mapToDouble(peer -> byPeer.get(peer).max(inView.first(), inView.last()))
                .filter(Double::isFinite)
                .max()
                .orElse(0));
        double base = lane.bottom() - 5;
        double scale = (base - lane.top() - 7) / top;
        selection.peers().forEach(peer -> paintLine(lane, peer, base, scale));
        double limit = budget.limits().getOrDefault(figure, Double.NaN);
        if (limit <= top) {
            CostChartColors.dashesAcross(
                    pen, lane.palette().bad(), lane.axis().left(), lane.axis().right(), base - limit * scale);
            CostChartColors.plate(
                    pen,
                    "budget",
                    lane.palette().bad(),
                    lane.axis().right() - 84,
                    Math.clamp(base - limit * scale, lane.top() + 9, base - 4));
        }
        CostChartColors.plate(
                pen,
                figure.unit().text(top),
                lane.palette().muted(),
                lane.axis().right(),
                lane.top() + 9);
    }

    private void paintLine(TrackLane lane, int peer, double base, double scale) {
        FrameAxis axis = lane.axis();
        TrackLinePainter line = new TrackLinePainter(lane, lane.palette().peer(peer));
        FrameRange inView = axis.view().frames();
        // Zoomed out, a few pixels share one value, or the line would become a smear.
        long bucket = (long) Math.ceil(4 / axis.pixelsPerFrame());
        for (long first = Math.floorDiv(inView.first(), bucket) * bucket; first <= inView.last(); first += bucket) {
            double value = Math.max(0, worst(peer, first, first + bucket - 1));
            line.stepAt(Math.floor(axis.clampedX(first)), base - value * scale);
        }
        line.finish();
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        lane.label(figure.title(), UiFonts.TEXT, lane.palette().text(), lane.top() + 16);
        lane.label(
                values(new FrameRange(cursor.frame(), cursor.frame()))
                        .findFirst()
                        .orElse("–"),
                UiFonts.SMALL,
                lane.palette().muted(),
                lane.top() + 33);
    }

    /** The worst first. */
    private Stream<String> values(FrameRange frames) {
        ToDoubleFunction<Integer> value = peer -> worst(peer, frames.first(), frames.last());
        Comparator<Integer> rising = Comparator.comparingDouble(value);
        return selection.peers().stream()
                .filter(peer -> !Double.isNaN(value.applyAsDouble(peer)))
                .sorted(figure.moreIsBetter() ? rising : rising.reversed())
                .map(peer -> figure.unit().text(value.applyAsDouble(peer)) + selection.onPeer(peer));
    }

    @Override
    public List<String> describe(FrameRange frames) {
        return Stream.concat(
                        Stream.of(figure.title() + ", over that second"),
                        values(frames).map(line -> "   " + line))
                .toList();
    }

    /** The line has one value a second, so the frame that made it is sought anew. */
    @Override
    public void clickedNear(MatchState state, FrameRange near) {
        state.background()
                .run(
                        () -> worstFrame(near),
                        worst ->
                                worst.ifPresent(peak -> PerformanceChartsPanel.goTo(state, peak.peer(), peak.frame())));
    }

    private Optional<MatchMetricSeries.Peak> worstFrame(FrameRange near) {
        MatchProfile profiles = selection.series().profiles();
        MatchMetricSeries.Peak worst = null;
        for (int peer : selection.peers()) {
            FrameSet frames = profiles.peers().get(peer).frames().within(near);
            for (int slot = 0; slot < frames.size(); slot++) {
                long frame = frames.at(slot);
                if (profiles.valueOf(figure, peer, new FrameRange(frame, frame))
                                instanceof MetricValue.Known(double value)
                        && (worst == null || figure.isWorse(value, worst.value()))) {
                    worst = new MatchMetricSeries.Peak(peer, frame, value);
                }
            }
        }
        return Optional.ofNullable(worst);
    }

    @Override
    public Map<String, LongFunction<String>> csvColumns() {
        Map<String, LongFunction<String>> columns = new LinkedHashMap<>();
        selection
                .peers()
                .forEach(peer -> columns.put(
                        nameOf(peer) + " " + figure.key(), frame -> CsvFormatter.number(worst(peer, frame, frame))));
        return columns;
    }
}
