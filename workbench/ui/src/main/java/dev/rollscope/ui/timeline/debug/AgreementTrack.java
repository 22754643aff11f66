package dev.rollscope.ui.timeline.debug;

import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.trace.FrameAgreementIndex;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;

/** How hashes, states or inputs compared on each frame. Each result has its own shape as well as its own colour. */
public record AgreementTrack(String title, FrameAgreementIndex strip, Optional<String> lacking)
        implements TimelineTrack {

    @Override
    public double minHeight() {
        return 16;
    }

    @Override
    public double maxHeight() {
        return 19;
    }

    @Override
    public void paint(TrackLane lane) {
        if (lacking.isPresent()) {
            lane.note(lacking.get(), lane.top() + lane.height() / 2);
        } else {
            double y = lane.top() + 1;
            double height = lane.height() - 3;
            lane.axis().cells(strip::worst, (x, width, worst) -> cell(lane.pen(), worst, x, y, width, height));
        }
    }

    public static void cell(CanvasPen pen, FrameAgreement answer, double x, double y, double width, double height) {
        ColorPalette palette = pen.palette();
        switch (answer) {
            case AGREES -> pen.fill(palette.good(), x, y + height * 0.22, width, height * 0.56);
            case DIFFERS -> pen.fill(palette.bad(), x, y, width, height);
            case UNCHECKED ->
                pen.box(palette.tint(palette.bad(), 0.15), palette.tint(palette.bad(), 0.6), x, y, width, height);
            case UNSETTLED -> pen.outline(palette.muted(), x, y + height * 0.22, width, height * 0.56);
            case DAMAGED -> {
                pen.fill(palette.warning(), x, y, width, height * 0.3);
                pen.fill(palette.warning(), x, y + height * 0.7, width, height * 0.3);
            }
            case NOT_LOGGED -> pen.fill(palette.line(), x, y + height / 2, width, 1);
        }
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        lane.label(title, UiFonts.TEXT, lane.palette().text(), lane.top() + lane.height() / 2 - 1);
    }

    @Override
    public List<String> describe(FrameRange frames) {
        return List.of(title + ": " + strip.worst(frames.first(), frames.last()).label());
    }

    @Override
    public Map<String, LongFunction<String>> csvColumns() {
        return Map.of(title, frame -> strip.worst(frame, frame).label());
    }
}
