package dev.rollscope.ui.timeline;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.analysis.trace.PeerTracks;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.Document;
import dev.rollscope.ui.state.Viewport;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.widget.Pen;
import java.util.List;

/** The whole match: its deepest rollbacks over how it compared. */
record Overview(Document document) implements Track {
    private static final double BAR_PITCH = 3;

    @Override
    public double minHeight() {
        return 32;
    }

    @Override
    public double maxHeight() {
        return 42;
    }

    Axis axis(Axis zoomed) {
        Viewport whole = Viewport.of(document.span());
        return new Axis(
                new Viewport(
                        whole.start(), Math.max(whole.length(), zoomed.view().length())),
                zoomed.left(),
                zoomed.right());
    }

    @Override
    public void paint(Lane lane) {
        Axis whole = axis(lane.axis());
        Pen pen = lane.pen();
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
        whole.runs(document.overall()::worst, (x, width, answer) -> StripTrack.cell(pen, answer, x, base, width, 6));
    }

    private double depth(FrameRange frames) {
        double deepest = 0;
        for (PeerTracks tracks : document.tracks()) {
            double depth = tracks.depth().max(frames.first(), frames.last());
            deepest = depth > deepest ? depth : deepest;
        }
        return deepest;
    }

    @Override
    public void paintLabel(Lane lane, Cursor cursor) {
        lane.label("Whole match", Fonts.TEXT, lane.palette().muted(), lane.top() + lane.height() / 2 + 2);
    }

    @Override
    public List<String> describe(FrameRange frames) {
        long depth = (long) depth(frames);
        return List.of(
                document.overall().worst(frames.first(), frames.last()).label(),
                depth == 0 ? "no rollback" : "deepest rollback: " + Words.count(depth, "frame"));
    }
}
