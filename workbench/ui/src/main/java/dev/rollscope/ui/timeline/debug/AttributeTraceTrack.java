package dev.rollscope.ui.timeline.debug;

import dev.rollscope.analysis.peer.FrameStatus;
import dev.rollscope.analysis.trace.AttributeTrace;
import dev.rollscope.analysis.trace.TracePlot;
import dev.rollscope.analysis.trace.TraceSample;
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
import dev.rollscope.ui.widget.ValueText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** One attribute, as a line for each peer. Frames that differ are shaded, and mispredicted values are dots. */
public record AttributeTraceTrack(AttributePath path, Optional<TracePlot> plot, boolean pinned)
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
        new TracePlotPainter(lane, plot.get()).paint();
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
        plot.ifPresent(shown -> {
            double y = lane.top() + 29;
            int rows = Math.min(shown.curves().size(), (int) Math.floor((lane.bottom() - 5 - y) / LINE_HEIGHT) + 1);
            for (int row = 0; row < rows; row++, y += LINE_HEIGHT) {
                // If not all peers fit, the last row shows the cursor's peer.
                int peer = row == rows - 1
                        ? Math.clamp(cursor.peerIndex(), row, shown.curves().size() - 1)
                        : row;
                String name = TextFitter.elideEnd(
                        shown.curves().get(peer).line().peer().name(), UiFonts.SMALL, room * 0.4);
                double indent = TextFitter.width(name, UiFonts.SMALL) + 8;
                pen.text(name, UiFonts.SMALL, palette.peer(peer), TrackLane.LABEL_X, y);
                String value =
                        TextFitter.elideEnd(valueAt(shown, peer, cursor.frame()), UiFonts.SMALL_CODE, room - indent);
                pen.text(value, UiFonts.SMALL_CODE, palette.muted(), TrackLane.LABEL_X + room, y, TextAlignment.RIGHT);
            }
        });
    }

    private String title() {
        return plot.map(shown -> shown.trace().title()).orElseGet(path::toString);
    }

    private static String valueAt(TracePlot plot, int peer, long frame) {
        return plot.trace().sampleAt(peer, frame).map(ValueText::of).orElse("");
    }

    @Override
    public List<String> describe(FrameRange frames) {
        List<String> lines = new ArrayList<>(
                List.of(title() + (plot.filter(shown -> shown.trace().isLocal()).isPresent() ? " (local)" : "")));
        plot.ifPresent(shown -> {
            // Where frames share a pixel, the values are those of the first that has any.
            long frame = shown.curves().stream()
                    .flatMapToLong(curve -> curve.drawn().after(frames.first() - 1).stream())
                    .filter(frames::contains)
                    .min()
                    .orElse(frames.first());
            if (frames.length() > 1) {
                lines.set(0, lines.getFirst() + ", at frame " + frame);
            }
            int slot = shown.trace().frames().slotOf(frame);
            for (AttributeTrace.Line line :
                    slot < 0 ? List.<AttributeTrace.Line>of() : shown.trace().lines()) {
                TraceSample predicted = line.mispredicted().get(slot);
                FrameStatus status = line.peer().standing(frame);
                lines.add(
                        line.peer().name() + ": " + ValueText.of(line.samples().get(slot))
                                + (status == FrameStatus.SETTLED ? "" : " (" + status.label() + ")")
                                + (predicted.isKnown() ? ", first predicted as " + ValueText.of(predicted) : ""));
            }
        });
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
        List<AttributeTrace.Line> lines =
                plot.map(shown -> shown.trace().lines()).orElse(List.of());
        for (int at = 0; at < lines.size(); at++) {
            int peer = at;
            columns.put(
                    lines.get(peer).peer().name() + " " + title(),
                    frame -> plot.flatMap(shown -> shown.trace().sampleAt(peer, frame))
                            .map(TraceSample::valueOrNull)
                            .map(ValueText::whole)
                            .orElse(""));
        }
        return columns;
    }
}
