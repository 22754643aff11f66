package dev.rollscope.plugins.network.view.packets;

import dev.rollscope.analysis.text.CsvFormatter;
import dev.rollscope.analysis.trace.ValueAxisRange;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.packets.ConnectionMetric;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import dev.rollscope.ui.track.TrackLinePainter;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import javafx.scene.paint.Color;

/** A connection metric as a line, scaled to its range over the whole match. The label shows its value at the cursor. */
record ConnectionMetricTrack(ConnectionMetric metric, String peerName, int peer) implements TimelineTrack {
    @Override
    public double minHeight() {
        return 19;
    }

    @Override
    public double maxHeight() {
        return 34;
    }

    @Override
    public void paint(TrackLane lane) {
        lane.grid();
        ValueAxisRange range = ValueAxisRange.of(Stream.of(metric.series()), FrameRange.ALL);
        Color color = lane.palette().tint(lane.palette().peer(peer), 0.85);
        new TrackLinePainter(lane, color, value -> lane.bottom() - 4 - range.share(value) * (lane.height() - 8))
                .envelope(metric::min, metric::max, true);
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        lane.peerDetailLabel(cursor, peer, metric.title(), metric.unit().text(metric.at(cursor.frame())));
    }

    @Override
    public List<String> describe(FrameRange frames) {
        String low = metric.unit().text(metric.min(frames.first(), frames.last()));
        String high = metric.unit().text(metric.max(frames.first(), frames.last()));
        return List.of(peerName + ", " + metric.title() + ": " + (low.equals(high) ? low : low + " to " + high));
    }

    @Override
    public void clicked(MatchState state, boolean onLabel) {
        state.focusPeer(peer);
    }

    @Override
    public Map<String, LongFunction<String>> csvColumns() {
        String heading = peerName + " " + metric.title() + " " + metric.unit().symbol();
        return Map.of(
                heading.strip(), frame -> CsvFormatter.number(metric.series().at(frame)));
    }
}
