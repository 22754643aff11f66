package dev.rollscope.plugins.network.view.packets;

import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.CumulativeFrameTotals;
import dev.rollscope.plugins.network.packets.OneWayChannelTraffic;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.track.FrameAxis;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.DoubleConsumer;
import java.util.function.LongFunction;
import javafx.scene.paint.Color;

/**
 * One channel in one direction: bars for its bytes, with lost packets over them, late ones above and duplicates below.
 */
record PacketChannelTrack(OneWayChannelTraffic channel, int home) implements TimelineTrack {
    private static final double SYMBOLS_FROM_PIXELS = 5;

    @Override
    public double minHeight() {
        return 22;
    }

    @Override
    public double maxHeight() {
        return 34;
    }

    static Map<String, DoubleConsumer> legend(CanvasPen pen) {
        ColorPalette palette = pen.palette();
        Map<String, DoubleConsumer> keys = new LinkedHashMap<>();
        keys.put("rollback", x -> pen.rollbackBox(x, 5, 9, 10));
        keys.put("bytes", x -> pen.fill(palette.tint(palette.muted(), 0.5), x, 9, 9, 6));
        keys.put("lost", x -> pen.cross(palette.bad(), x + 5, 10, 3));
        keys.put("late", x -> pen.triangle(palette.warning(), x + 5, 13, Math.PI / 2, 7));
        keys.put("duplicate", x -> paintDuplicate(pen, x, 9, 9));
        return keys;
    }

    static void paintDuplicate(CanvasPen pen, double x, double y, double width) {
        Color color = pen.palette().tint(pen.palette().muted(), 0.8);
        pen.fill(color, x, y, width, 1);
        pen.fill(color, x, y + 2, width, 1);
    }

    @Override
    public void paint(TrackLane lane) {
        lane.grid();
        FrameAxis axis = lane.axis();
        CanvasPen pen = lane.pen();
        ColorPalette palette = lane.palette();
        double base = lane.bottom() - 4;
        double room = base - lane.top() - 3;
        // About twice the mean fills the lane, so that one huge packet does not flatten the rest.
        FrameAxis.RangeValue bytes = (first, last) -> height(channel.bytes().timesMean(first, last) / 2.2, room);
        lane.bars(palette.tint(palette.peer(home), 0.3), base, bytes);
        axis.cells((first, last) -> channel.duplicates().sum(first, last) > 0, (x, width, any) -> {
            if (any) {
                paintDuplicate(pen, x, base + 1, width);
            }
        });
        boolean roomy = axis.pixelsPerFrame() >= SYMBOLS_FROM_PIXELS;
        var packets = channel.packets();
        FrameAxis.RangeValue lost = (first, last) ->
                height((double) channel.lost().sum(first, last) / Math.max(1, packets.sum(first, last)), room);
        lane.bars(roomy ? palette.tint(palette.bad(), 0.3) : palette.bad(), base, lost);
        if (roomy) {
            double radius = Math.min(3, axis.pixelsPerFrame() / 2 - 0.8);
            axis.markers(channel.lost().frames(), 0, x -> pen.cross(palette.bad(), x - 0.5, base - room / 2, radius));
        }
        double size = roomy ? 7 : 5;
        DoubleConsumer late = x -> pen.triangle(palette.warning(), x, lane.top() + size + 1, Math.PI / 2, size);
        axis.markers(channel.late().frames(), roomy ? 0 : 4, late);
    }

    private static int height(double share, double room) {
        return share > 0 ? (int) Math.max(2, Math.round(Math.min(1, share) * room)) : 0;
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        String other = channel.to().is(home)
                ? "from " + channel.from().name()
                : "to " + channel.to().name();
        OptionalDouble loss = channel.loss(FrameRange.ALL);
        String lost = loss.isPresent() ? DisplayUnit.SHARE.text(loss.getAsDouble()) + " lost" : "";
        lane.peerDetailLabel(cursor, home, other + channel.suffix(), lost);
    }

    @Override
    public List<String> describe(FrameRange frames) {
        long packets = channel.packets().sum(frames);
        List<String> parts =
                new ArrayList<>(List.of(MessagePhrases.count(packets, "packet"), DisplayUnit.BYTES.text((double)
                        channel.bytes().sum(frames))));
        BiConsumer<Long, String> add = (count, what) ->
                parts.addAll(count > 0 ? List.of(NumberFormatter.whole(count) + " " + what) : List.of());
        add.accept(channel.lost().sum(frames), "lost");
        add.accept(channel.late().sum(frames), "late");
        add.accept(channel.duplicates().sum(frames), "duplicate");
        add.accept(packets - channel.known().sum(frames), "not known to be lost or received");
        return List.of(channel.title() + ": " + String.join(", ", parts));
    }

    @Override
    public void clicked(MatchState state, boolean onLabel) {
        state.focusPeer(home);
    }

    @Override
    public Map<String, LongFunction<String>> csvColumns() {
        Map<String, LongFunction<String>> columns = new LinkedHashMap<>();
        BiConsumer<String, CumulativeFrameTotals> add = (what, totals) ->
                columns.put(channel.title() + " " + what, frame -> Long.toString(totals.sum(frame, frame)));
        add.accept("packets", channel.packets());
        add.accept("bytes", channel.bytes());
        if (channel.knowsLoss()) {
            add.accept("lost", channel.lost());
        }
        if (channel.logsFates() || channel.duplicates().total() > 0) {
            add.accept("late", channel.late());
            add.accept("duplicates", channel.duplicates());
        }
        return columns;
    }
}
