package dev.rollscope.plugins.network.view;

import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.timeline.Lane;
import dev.rollscope.ui.widget.TextFit;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** The labels of the tracks that belong to a peer. */
final class Labels {
    private Labels() {}

    /** The peer's colour down the edge, and a wash while the cursor is on that peer. */
    static void ground(Lane lane, Cursor cursor, int peer, double inset) {
        Palette palette = lane.palette();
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
    static void line(Lane lane, Cursor cursor, int peer, String title, String figure) {
        ground(lane, cursor, peer, 0);
        double y = lane.top() + lane.height() / 2 + 1;
        double room = lane.labelRoom() - TextFit.width(figure, Fonts.SMALL) - 8;
        lane.pen()
                .text(
                        TextFit.start(title, Fonts.SMALL, room),
                        Fonts.SMALL,
                        lane.palette().muted(),
                        Lane.LABEL_X,
                        y);
        right(lane, figure, lane.palette().text(), y);
    }

    static void right(Lane lane, String text, Color color, double y) {
        lane.pen().text(text, Fonts.SMALL, color, lane.axis().left() - 10, y, TextAlignment.RIGHT);
    }
}
