package dev.rollscope.plugins.network.view.packets;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.FrameTotals;
import dev.rollscope.plugins.network.packets.PacketChannel;
import dev.rollscope.plugins.network.view.model.NetworkGlyphPainter;
import dev.rollscope.plugins.network.view.model.NetworkNumberFormat;
import dev.rollscope.plugins.network.view.model.PeerTrackLabels;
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
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import javafx.scene.paint.Color;

/** One channel in one direction: its bytes as low bars, its losses over them, lateness above and duplicates beneath. */
public record PacketChannelTrack(PacketChannel channel, int home) implements TimelineTrack {
    private static final double SIGNS_FROM_PIXELS = 5;

    @Override
    public double minHeight() {
        return 22;
    }

    @Override
    public double maxHeight() {
        return 34;
    }

    public static void duplicate(CanvasPen pen, double x, double y, double width) {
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
        // Twice the mean fills the lane, so that one huge packet does not flatten the rest.
        double full = 2.2
                * Math.max(1, channel.bytes().total())
                / Math.max(1, channel.bytes().frames().size());
        Color plain = palette.tint(palette.peer(home), 0.3);
        axis.cells(
                (first, last) -> height(channel.bytes().sum(first, last) / full / (last - first + 1), room),
                (x, width, height) -> {
                    if (height > 0) {
                        pen.fill(plain, x, base - height, width, height);
                    }
                });
        axis.cells((first, last) -> channel.duplicates().sum(first, last) > 0, (x, width, any) -> {
            if (any) {
                duplicate(pen, x, base + 1, width);
            }
        });
        boolean roomy = axis.pixelsPerFrame() >= SIGNS_FROM_PIXELS;
        axis.cells(
                (first, last) -> height(
                        (double) channel.lost().sum(first, last)
                                / Math.max(1, channel.packets().sum(first, last)),
                        room),
                (x, width, height) -> {
                    if (height > 0 && roomy) {
                        pen.fill(palette.tint(palette.bad(), 0.3), x, base - height, width, height);
                        NetworkGlyphPainter.cross(
                                pen, palette.bad(), x + width / 2, base - room / 2, Math.min(3, width / 2 - 0.3));
                    } else if (height > 0) {
                        pen.fill(palette.bad(), x, base - height, width, height);
                    }
                });
        NetworkGlyphPainter.at(
                axis,
                channel.late().frames(),
                roomy ? 0 : 4,
                x -> pen.triangle(palette.warning(), x, lane.top() + (roomy ? 8 : 6), Math.PI / 2, roomy ? 7 : 5));
    }

    private static int height(double share, double room) {
        return share > 0 ? (int) Math.max(2, Math.round(Math.min(1, share) * room)) : 0;
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        boolean incoming = channel.to().is(home);
        String title = (incoming
                        ? "from " + channel.from().name()
                        : "to " + channel.to().name())
                + channel.suffix();
        PeerTrackLabels.line(
                lane,
                cursor,
                home,
                title,
                channel.tellsLoss() ? NetworkNumberFormat.percent(channel.loss(FrameRange.ALL)) + " lost" : "");
    }

    @Override
    public List<String> describe(FrameRange frames) {
        long packets = channel.packets().sum(frames);
        List<String> parts = new ArrayList<>(List.of(
                Wording.count(packets, "packet"),
                NetworkNumberFormat.bytes(channel.bytes().sum(frames))));
        BiConsumer<Long, String> add = (count, what) ->
                parts.addAll(count > 0 ? List.of(NumberFormatter.whole(count) + " " + what) : List.of());
        add.accept(channel.lost().sum(frames), "lost");
        add.accept(channel.late().sum(frames), "late");
        add.accept(channel.duplicates().sum(frames), "duplicate");
        add.accept(packets - channel.judged().sum(frames), "of unknown fate");
        return List.of(channel.title() + ": " + String.join(", ", parts));
    }

    @Override
    public void clicked(MatchState state, boolean onLabel) {
        state.focusPeer(home);
    }

    @Override
    public Map<String, LongFunction<String>> csvColumns() {
        Map<String, LongFunction<String>> columns = new LinkedHashMap<>();
        BiConsumer<String, FrameTotals> add = (what, totals) ->
                columns.put(channel.title() + " " + what, frame -> Long.toString(totals.sum(frame, frame)));
        add.accept("packets", channel.packets());
        add.accept("bytes", channel.bytes());
        if (channel.tellsLoss()) {
            add.accept("lost", channel.lost());
        }
        if (channel.tellsFates() || channel.duplicates().total() > 0) {
            add.accept("late", channel.late());
            add.accept("duplicates", channel.duplicates());
        }
        return columns;
    }
}
