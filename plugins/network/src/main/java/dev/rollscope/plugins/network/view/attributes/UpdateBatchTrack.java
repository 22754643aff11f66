package dev.rollscope.plugins.network.view.attributes;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.replication.check.UpdateBatchTotals;
import dev.rollscope.plugins.network.view.model.NetworkGlyphPainter;
import dev.rollscope.plugins.network.view.model.NetworkNumberFormat;
import dev.rollscope.plugins.network.view.model.PeerTrackLabels;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import javafx.scene.paint.Color;

/** The batches of all attributes and senders, as tall as the values that they carried. */
public record UpdateBatchTrack(UpdateBatchTotals batches) implements TimelineTrack {
    @Override
    public double minHeight() {
        return 24;
    }

    @Override
    public void paint(TrackLane lane) {
        lane.grid();
        double room = lane.height() - 6;
        double full = 3.0
                * batches.values().total()
                / Math.max(1, batches.values().frames().size());
        Color color = lane.palette().tint(lane.palette().muted(), 0.55);
        lane.axis()
                .cells(
                        (first, last) -> (int) Math.ceil(
                                room * Math.min(1, batches.values().sum(first, last) / full / (last - first + 1))),
                        (x, width, height) -> {
                            if (height > 0) {
                                lane.pen().fill(color, x, lane.bottom() - 3 - height, width, height);
                            }
                        });
        NetworkGlyphPainter.at(
                lane.axis(),
                batches.fullSyncs().frames(),
                5,
                x -> PeerReplicationTrack.fullSync(lane.pen(), x, lane.top() + 3, room));
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        lane.label("All batches", UiFonts.TEXT, lane.palette().muted(), lane.top() + 13);
        PeerTrackLabels.right(
                lane,
                NumberFormatter.whole(batches.batches().total()),
                lane.palette().muted(),
                lane.top() + 13);
    }

    @Override
    public List<String> describe(FrameRange frames) {
        long full = batches.fullSyncs().sum(frames);
        long bytes = batches.bytes().sum(frames);
        return List.of(Wording.count(batches.batches().sum(frames), "batch") + " with "
                + Wording.count(batches.values().sum(frames), "value")
                + (bytes == 0 ? "" : ", " + NetworkNumberFormat.bytes(bytes))
                + (full == 0 ? "" : "; " + NumberFormatter.whole(full) + " of a full sync"));
    }

    @Override
    public Map<String, LongFunction<String>> csvColumns() {
        return Map.of("batches", frame -> Long.toString(batches.batches().sum(frame, frame)));
    }
}
