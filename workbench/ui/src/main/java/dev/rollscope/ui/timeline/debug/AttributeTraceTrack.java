package dev.rollscope.ui.timeline.debug;

import dev.rollscope.analysis.peer.FrameSettledStatus;
import dev.rollscope.analysis.trace.AttributePlotData;
import dev.rollscope.analysis.trace.AttributeSample;
import dev.rollscope.analysis.trace.AttributeValueTrace;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import dev.rollscope.ui.widget.StateValueFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** One attribute, as a line for each peer. Frames that differ are shaded, and mispredicted values are dots. */
public record AttributeTraceTrack(AttributePath path, Optional<AttributePlotData> plot, boolean pinned)
        implements TimelineTrack {
    private static final double LINE_HEIGHT = 13;

    @Override
    public double minHeight() {
        return 62;
    }

    @Override
    public double maxHeight() {
        return 170;
    }

    @Override
    public void paint(TrackLane lane) {
        if (plot.isEmpty()) {
            lane.note("Reading…", lane.top() + lane.height() / 2);
            return;
        }
        Color bad = lane.palette().bad();
        lane.shade(plot.get().differing(), lane.palette().tint(bad, 0.1), lane.top() + 1, lane.height() - 1);
        lane.shade(plot.get().differing(), bad, lane.bottom() - 2, 2);
        lane.grid();
        new AttributePlotPainter(lane, plot.get()).paint();
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        ColorPalette palette = lane.palette();
        CanvasPen pen = lane.pen();
        double room = lane.labelRoom();
        lane.label(
                TextFitter.elideStart(title(), UiFonts.CODE, room - 14), UiFonts.CODE, palette.text(), lane.top() + 13);
        double pinX = TrackLane.LABEL_X + room - 6;
        Color pin = pinned ? palette.muted() : palette.accent();
        pen.text(pinned ? "×" : "+", UiFonts.STRONG, pin, pinX, lane.top() + 12);
        List<AttributeValueTrace.Line> lines = lines();
        double y = lane.top() + 29;
        int rows = Math.min(lines.size(), (int) Math.floor((lane.bottom() - 5 - y) / LINE_HEIGHT) + 1);
        for (int row = 0; row < rows; row++, y += LINE_HEIGHT) {
            // If not all peers fit, the last row shows the cursor's peer.
            int peer = row == rows - 1 ? Math.clamp(cursor.peerIndex(), row, lines.size() - 1) : row;
            String name = TextFitter.elideEnd(lines.get(peer).peer().name(), UiFonts.SMALL, room * 0.4);
            pen.text(name, UiFonts.SMALL, palette.peer(peer), TrackLane.LABEL_X, y);
            String value =
                    sampleAt(peer, cursor.frame()).map(StateValueFormatter::of).orElse("");
            value = TextFitter.elideEnd(value, UiFonts.SMALL_CODE, room - TextFitter.width(name, UiFonts.SMALL) - 8);
            pen.text(value, UiFonts.SMALL_CODE, palette.muted(), TrackLane.LABEL_X + room, y, TextAlignment.RIGHT);
        }
    }

    private List<AttributeValueTrace.Line> lines() {
        return plot.map(shown -> shown.trace().lines()).orElse(List.of());
    }

    private String title() {
        return plot.map(shown -> shown.trace().title()).orElseGet(path::toString);
    }

    private Optional<AttributeSample> sampleAt(int peer, long frame) {
        return plot.flatMap(shown -> shown.trace().sampleAt(peer, frame));
    }

    @Override
    public List<String> describe(FrameRange frames) {
        if (plot.isEmpty()) {
            return List.of(title());
        }
        AttributeValueTrace trace = plot.get().trace();
        // Where frames share a pixel, the values are those of the first that has any.
        long frame = plot.get().curves().stream()
                .flatMapToLong(curve -> curve.drawn().after(frames.first() - 1).stream())
                .filter(frames::contains)
                .min()
                .orElse(frames.first());
        List<String> lines = new ArrayList<>();
        lines.add(title() + (trace.isLocal() ? " (local)" : "") + (frames.length() > 1 ? ", at frame " + frame : ""));
        int slot = trace.frames().slotOf(frame);
        for (AttributeValueTrace.Line line : slot < 0 ? List.<AttributeValueTrace.Line>of() : trace.lines()) {
            AttributeSample predicted = line.mispredicted().get(slot);
            FrameSettledStatus status = line.peer().status(frame);
            lines.add(line.peer().name() + ": "
                    + StateValueFormatter.of(line.samples().get(slot))
                    + (status == FrameSettledStatus.SETTLED ? "" : " (" + status.label() + ")")
                    + (predicted.isKnown() ? ", first predicted as " + StateValueFormatter.of(predicted) : ""));
        }
        return lines;
    }

    @Override
    public void clicked(MatchState state, boolean onLabel) {
        if (!onLabel) {
            return;
        }
        if (pinned && state.selected().get().equals(Optional.of(path))) {
            state.selected().set(Optional.empty());
        }
        state.traces().togglePin(path);
    }

    @Override
    public Map<String, LongFunction<String>> csvColumns() {
        Map<String, LongFunction<String>> columns = new LinkedHashMap<>();
        IntStream.range(0, lines().size())
                .forEach(peer -> columns.put(
                        lines().get(peer).peer().name() + " " + title(),
                        frame -> sampleAt(peer, frame)
                                .map(AttributeSample::valueOrNull)
                                .map(StateValueFormatter::whole)
                                .orElse("")));
        return columns;
    }
}
