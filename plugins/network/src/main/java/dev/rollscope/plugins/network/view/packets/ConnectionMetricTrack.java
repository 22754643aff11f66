package dev.rollscope.plugins.network.view.packets;

import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.packets.ConnectionMetric;
import dev.rollscope.plugins.network.view.model.NetworkNumberFormat;
import dev.rollscope.plugins.network.view.model.PeerTrackLabels;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongFunction;
import javafx.scene.paint.Color;

/** A measurement as steps between its least and greatest value, with its value at the cursor in the label. */
public record ConnectionMetricTrack(ConnectionMetric gauge, String peerName, int peer) implements TimelineTrack {
    private record Band(long low, long high) {}

    private static final Band NOTHING = new Band(-1, -1);

    @Override
    public double minHeight() {
        return 19;
    }

    @Override
    public double maxHeight() {
        return 34;
    }

    private double least(long first, long last) {
        return Math.min(
                orElse(gauge.series().min(first, last), gauge.at(first)),
                orElse(gauge.at(first), Double.POSITIVE_INFINITY));
    }

    private double greatest(long first, long last) {
        return Math.max(
                orElse(gauge.series().max(first, last), gauge.at(first)),
                orElse(gauge.at(first), Double.NEGATIVE_INFINITY));
    }

    private static double orElse(double value, double otherwise) {
        return Double.isNaN(value) ? otherwise : value;
    }

    @Override
    public void paint(TrackLane lane) {
        lane.grid();
        FrameRange sampled = gauge.series().frames().span().orElseThrow();
        double low = gauge.series().min(sampled.first(), sampled.last());
        double range = gauge.series().max(sampled.first(), sampled.last()) - low;
        double room = lane.height() - 8;
        DoubleUnaryOperator height = value -> range > 0 ? (value - low) / range * room : room / 2;
        long end = gauge.lastFrame();
        Color color = lane.palette().tint(lane.palette().peer(peer), 0.85);
        Band[] before = {NOTHING};
        lane.axis()
                .stretches(
                        (first, last) -> last < sampled.first() || first > end || first > last
                                ? NOTHING
                                : new Band(
                                        Math.round(height.applyAsDouble(least(first, last))),
                                        Math.round(height.applyAsDouble(greatest(first, last)))),
                        (x, width, band) -> {
                            if (!band.equals(NOTHING)) {
                                lane.pen()
                                        .fill(
                                                color,
                                                x,
                                                lane.bottom() - 4 - band.high,
                                                width,
                                                band.high - band.low + 1.0);
                                if (!before[0].equals(NOTHING)) {
                                    long top = Math.max(band.high, before[0].low);
                                    lane.pen()
                                            .fill(
                                                    color,
                                                    x,
                                                    lane.bottom() - 4 - top,
                                                    1,
                                                    top - Math.min(band.low, before[0].high) + 1.0);
                                }
                            }
                            before[0] = band;
                        });
    }

    private String withUnit(String number) {
        return (number + " "
                        + (number.equals(NetworkNumberFormat.UNKNOWN)
                                ? ""
                                : number.equals("1") ? gauge.unit().replace("frames", "frame") : gauge.unit()))
                .strip();
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        PeerTrackLabels.line(
                lane, cursor, peer, gauge.title(), withUnit(NetworkNumberFormat.number(gauge.at(cursor.frame()))));
    }

    @Override
    public List<String> describe(FrameRange frames) {
        String low = NetworkNumberFormat.number(
                frames.length() == 1 ? gauge.at(frames.first()) : least(frames.first(), frames.last()));
        String high = NetworkNumberFormat.number(greatest(frames.first(), frames.last()));
        return List.of(peerName + ", " + gauge.title() + ": " + withUnit(low.equals(high) ? low : low + " to " + high));
    }

    @Override
    public void clicked(MatchState state, boolean onLabel) {
        state.focusPeer(peer);
    }

    @Override
    public Map<String, LongFunction<String>> csvColumns() {
        return Map.of(
                (peerName + " " + gauge.title() + " " + gauge.unit()).strip(),
                frame -> Double.isNaN(gauge.series().at(frame))
                        ? ""
                        : Double.toString(gauge.series().at(frame)));
    }
}
