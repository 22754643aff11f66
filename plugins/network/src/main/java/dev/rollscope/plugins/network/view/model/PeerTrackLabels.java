package dev.rollscope.plugins.network.view.model;

import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.TrackLane;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** The labels of the tracks that belong to a peer. */
public final class PeerTrackLabels {
    private PeerTrackLabels() {}

    /** The peer's colour down the edge, and a wash while the cursor is on that peer. */
    public static void ground(TrackLane lane, Cursor cursor, int peer, double inset) {
        ColorPalette palette = lane.palette();
        if (cursor.peerIndex() == peer) {
            lane.pen()
                    .fill(
                            palette.tint(palette.peer(peer), 0.12),
                            0,
                            lane.top() + 1,
                            lane.axis().left() - 4,
                            lane.height() - 1);
        }
        lane.pen()
                .fill(
                        inset > 0 ? palette.peer(peer) : palette.tint(palette.peer(peer), 0.45),
                        5,
                        lane.top() + inset,
                        3,
                        lane.height() - 2 * inset);
    }

    /** A title with a figure to its right. */
    public static void line(TrackLane lane, Cursor cursor, int peer, String title, String figure) {
        ground(lane, cursor, peer, 0);
        double y = lane.top() + lane.height() / 2 + 1;
        double room = lane.labelRoom() - TextFitter.width(figure, UiFonts.SMALL) - 8;
        lane.pen()
                .text(
                        TextFitter.elideEnd(title, UiFonts.SMALL, room),
                        UiFonts.SMALL,
                        lane.palette().muted(),
                        TrackLane.LABEL_X,
                        y);
        right(lane, figure, lane.palette().text(), y);
    }

    public static void right(TrackLane lane, String text, Color color, double y) {
        lane.pen().text(text, UiFonts.SMALL, color, lane.axis().left() - 10, y, TextAlignment.RIGHT);
    }
}
