package dev.rollscope.plugins.dashboard.chart;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.performance.MatchPerformanceSamples;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.text.CsvFormatter;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.trace.AxisTickScale;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.dashboard.model.MatchPerformanceSeries.Peak;
import dev.rollscope.plugins.dashboard.model.PerSecondFigureSeries;
import dev.rollscope.plugins.dashboard.model.PerformanceViewModel;
import dev.rollscope.plugins.dashboard.model.SelectedRangeStatistics;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import dev.rollscope.ui.track.TrackLinePainter;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** One figure second by second, as a line for each peer. */
record PerformanceTrendTrack(
        SelectedRangeStatistics selection, PerformanceFigure figure, List<PerSecondFigureSeries> byPeer)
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
        PerSecondFigureSeries series = byPeer.get(peer);
        return figure.moreIsBetter() ? series.min(first, last) : series.max(first, last);
    }

    @Override
    public void paint(TrackLane lane) {
        lane.grid();
        CanvasPen pen = lane.pen();
        FrameRange inView = lane.axis().view().frames();
        double top = AxisTickScale.axisEnd(selection.peers().stream()
                .mapToDouble(peer -> byPeer.get(peer).max(inView.first(), inView.last()))
                .filter(Double::isFinite)
                .max()
                .orElse(0));
        double base = lane.bottom() - 5;
        double scale = (base - lane.top() - 7) / top;
        ColorPalette palette = lane.palette();
        double right = lane.axis().right();
        for (int peer : selection.peers()) {
            new TrackLinePainter(lane, palette.peer(peer), value -> base - Math.max(0, value) * scale)
                    .steps((first, last) -> worst(peer, first, last));
        }
        double limit = selection.limitOf(figure);
        if (limit <= top) {
            double y = base - limit * scale;
            pen.dashesAcross(palette.bad(), lane.axis().left(), right, y);
            pen.tag("budget", UiFonts.SMALL, palette.bad(), right - 84, Math.clamp(y, lane.top() + 9, base - 4));
        }
        pen.tag(figure.unit().text(top), UiFonts.SMALL, palette.muted(), right, lane.top() + 9);
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        lane.label(figure.title(), UiFonts.TEXT, lane.palette().text(), lane.top() + 16);
        Optional<String> worst =
                values(new FrameRange(cursor.frame(), cursor.frame())).findFirst();
        lane.caption(worst.orElse(NumberFormatter.UNKNOWN), lane.top() + 33);
    }

    /** Each peer's value, the worst first. */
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
        Stream<String> indented = values(frames).map(line -> "   " + line);
        return Stream.concat(Stream.of(figure.title() + ", over that second"), indented)
                .toList();
    }

    /** The line has only one value per second, so the worst frame has to be searched for. */
    @Override
    public void clickedNear(MatchState state, FrameRange near) {
        Consumer<Peak> goTo = peak -> PerformanceViewModel.goTo(state, peak.peer(), peak.frame());
        state.background().run(() -> worstFrame(near), worst -> worst.ifPresent(goTo));
    }

    private Optional<Peak> worstFrame(FrameRange near) {
        MatchPerformanceSamples profiles = selection.series().profiles();
        Peak worst = null;
        for (int peer : selection.peers()) {
            FrameSet frames = profiles.peers().get(peer).frames().within(near);
            for (int slot = 0; slot < frames.size(); slot++) {
                long frame = frames.at(slot);
                double value = profiles.valueOf(figure, peer, new FrameRange(frame, frame))
                        .orNaN();
                if (!Double.isNaN(value) && (worst == null || figure.isWorse(value, worst.value()))) {
                    worst = new Peak(peer, frame, value);
                }
            }
        }
        return Optional.ofNullable(worst);
    }

    @Override
    public Map<String, LongFunction<String>> csvColumns() {
        Map<String, LongFunction<String>> columns = new LinkedHashMap<>();
        for (int peer : selection.peers()) {
            String heading = selection.nameOf(peer) + " " + figure.key();
            columns.put(heading, frame -> CsvFormatter.number(worst(peer, frame, frame)));
        }
        return columns;
    }
}
