package dev.rollscope.plugins.match.panels;

import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.match.explain.EventExplainer;
import dev.rollscope.plugins.match.scan.EventScanResult;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/** How far the furthest thing jumped on the viewer's screen at each rewind. */
record PositionCorrectionTrack(EventScanResult scan) implements TimelineTrack {
    @Override
    public double minHeight() {
        return 24;
    }

    @Override
    public double maxHeight() {
        return 64;
    }

    @Override
    public void paint(TrackLane lane) {
        lane.grid();
        double furthest = scan.corrections().getFirst().distance();
        lane.axis().columns((x, width, first, last) -> {
            double jump = scan.jumps().max(first, last);
            if (jump > 0) {
                // By the root, or one respawn would flatten all the others.
                double height = Math.max(1, (lane.height() - 6) * Math.sqrt(jump / furthest));
                double bar = Math.clamp(width - 1, 1, 5);
                lane.pen()
                        .fill(lane.palette().warning(), x + (width - bar) / 2, lane.bottom() - 1 - height, bar, height);
            }
        });
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        lane.label("Corrections", UiFonts.TEXT, lane.palette().muted(), lane.top() + lane.height() / 2);
    }

    @Override
    public List<String> describe(FrameRange frames) {
        double jump = scan.jumps().max(frames.first(), frames.last());
        return jump > 0 ? List.of("a jump of " + EventExplainer.distance(jump) + " units") : List.of();
    }

    @Override
    public Map<String, LongFunction<String>> csvColumns() {
        return Map.of(
                "correction",
                frame -> scan.jumps().at(frame) > 0
                        ? Double.toString(scan.jumps().at(frame))
                        : "");
    }
}
