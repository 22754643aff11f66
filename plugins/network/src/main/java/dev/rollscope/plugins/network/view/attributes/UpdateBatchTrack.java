package dev.rollscope.plugins.network.view.attributes;

import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.replication.check.UpdateBatchTotals;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.LongFunction;

/** The batches of all attributes and senders, as bars as high as the number of values in them. */
record UpdateBatchTrack(UpdateBatchTotals totals) implements TimelineTrack {
    @Override
    public double minHeight() {
        return 24;
    }

    @Override
    public void paint(TrackLane lane) {
        lane.grid();
        double room = lane.height() - 6;
        lane.bars(
                lane.palette().tint(lane.palette().muted(), 0.55),
                lane.bottom() - 3,
                (first, last) -> Math.ceil(room * Math.min(1, totals.values().timesMean(first, last) / 3)));
        DoubleConsumer fullSync = x -> PeerReplicationTrack.paintFullSync(lane.pen(), x, lane.top() + 3, room);
        lane.axis().markers(totals.fullSyncs().frames(), 5, fullSync);
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        lane.label("All batches", UiFonts.TEXT, lane.palette().muted(), lane.top() + 13);
        lane.labelRight(
                NumberFormatter.whole(totals.batches().total()), lane.palette().muted(), lane.top() + 13);
    }

    @Override
    public List<String> describe(FrameRange frames) {
        long full = totals.fullSyncs().sum(frames);
        long bytes = totals.bytes().sum(frames);
        return List.of(Wording.count(totals.batches().sum(frames), "batch") + " with "
                + Wording.count(totals.values().sum(frames), "value")
                + (bytes == 0 ? "" : ", " + DisplayUnit.BYTES.text((double) bytes))
                + (full == 0 ? "" : "; " + NumberFormatter.whole(full) + " in a full sync"));
    }

    @Override
    public Map<String, LongFunction<String>> csvColumns() {
        return Map.of("batches", frame -> Long.toString(totals.batches().sum(frame, frame)));
    }
}
