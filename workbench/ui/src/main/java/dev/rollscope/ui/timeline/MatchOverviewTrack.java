package dev.rollscope.ui.timeline;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.trace.PeerTimelineData;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.FrameViewport;
import dev.rollscope.ui.state.MatchTimelineData;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.timeline.debug.AgreementTrack;
import dev.rollscope.ui.track.FrameAxis;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import java.util.List;

/** The whole match at any zoom: bars for the deepest rollbacks, above a strip of how the frames compared. */
record MatchOverviewTrack(MatchTimelineData document) implements TimelineTrack {
    private static final double BAR_PITCH = 3;

    @Override
    public double minHeight() {
        return 32;
    }

    @Override
    public double maxHeight() {
        return 42;
    }

    /** An axis over the same pixels as the zoomed one, which spans the whole match. */
    FrameAxis axis(FrameAxis zoomed) {
        FrameViewport whole = FrameViewport.of(document.span());
        double length = Math.max(whole.length(), zoomed.view().length());
        return new FrameAxis(new FrameViewport(whole.start(), length), zoomed.left(), zoomed.right());
    }

    @Override
    public void paint(TrackLane lane) {
        FrameAxis whole = axis(lane.axis());
        CanvasPen pen = lane.pen();
        double top = lane.top() + 5;
        double base = lane.bottom() - 7;
        pen.fill(lane.palette().inset(), whole.left(), top, whole.right() - whole.left(), lane.bottom() - 1 - top);
        double deepest = Math.max(1, depth(document.span()));
        for (double x = whole.left(); x + BAR_PITCH <= whole.right(); x += BAR_PITCH) {
            long first = whole.frameAt(x);
            double depth = depth(new FrameRange(first, Math.max(first, whole.frameAt(x + BAR_PITCH) - 1)));
            if (depth > 0) {
                double height = (base - top - 3) * depth / deepest;
                pen.fill(lane.palette().tint(lane.palette().warning(), 0.62), x, base - height, BAR_PITCH - 1, height);
            }
        }
        whole.stretches(
                document.overall()::worst, (x, width, answer) -> AgreementTrack.cell(pen, answer, x, base, width, 6));
    }

    private double depth(FrameRange frames) {
        double deepest = 0;
        for (PeerTimelineData tracks : document.tracks()) {
            double depth = tracks.depth().max(frames);
            deepest = depth > deepest ? depth : deepest;
        }
        return deepest;
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        lane.label("Whole match", UiFonts.TEXT, lane.palette().muted(), lane.top() + lane.height() / 2 + 2);
    }

    @Override
    public List<String> describe(FrameRange frames) {
        long depth = (long) depth(frames);
        return List.of(
                document.overall().worst(frames.first(), frames.last()).label(),
                depth == 0 ? "no rollback" : "deepest rollback: " + MessagePhrases.count(depth, "frame"));
    }
}
