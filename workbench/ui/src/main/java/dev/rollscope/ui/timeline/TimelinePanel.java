package dev.rollscope.ui.timeline;

import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.View;
import dev.rollscope.ui.action.Action;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Legend;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.Pen;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The timeline with its heading, legend and exports. */
public final class TimelinePanel {
    private static final List<Agreement> IN_LEGEND =
            List.of(Agreement.AGREES, Agreement.DIFFERS, Agreement.UNSETTLED, Agreement.NOT_LOGGED);

    private TimelinePanel() {}

    /** The Debug perspective's. */
    public static Card create(View.Context context) {
        Node legend = Legend.of(context.palette(), 560, TimelinePanel::keys);
        return around(new Timeline(context, new DebugTracks(context.state())), "Timeline", legend, context);
    }

    public static Card around(Timeline timeline, String title, Node legend, View.Context context, Node... tools) {
        MatchState state = context.state();
        Label range = Nodes.rigid(Nodes.label("", "muted"));
        range.setId("visible-range");
        range.textProperty()
                .bind(Bindings.createStringBinding(
                        () -> describe(state), state.viewport(), state.document(), state.range()));
        // A repaint reaches a pixel past what changed; kept on the card's opaque body, it paints nothing behind that.
        VBox.setMargin(timeline, new Insets(2));
        Card card =
                new Card("timeline", title, timeline, legend, Nodes.spacer(), range, Nodes.rigid(Nodes.row(6, tools)));
        context.actions()
                .whileShown(
                        timeline, Action.SAVE_TIMELINE_PNG, () -> Export.savePng(card, "timeline", state.background()));
        context.actions()
                .whileShown(
                        timeline,
                        Action.SAVE_TIMELINE_CSV,
                        () -> Export.saveCsv(card, "timeline", state.background(), timeline.table()));
        Nodes.onMenu(
                timeline,
                () -> List.of(
                        Nodes.item(
                                "Copy this frame's numbers",
                                () -> Export.copy(String.join(
                                        "\n",
                                        timeline.describe(state.cursor().get().frame())))),
                        Nodes.item(
                                Action.SAVE_TIMELINE_PNG.title(),
                                () -> context.actions().run(Action.SAVE_TIMELINE_PNG)),
                        Nodes.item(
                                Action.SAVE_TIMELINE_CSV.title(),
                                () -> context.actions().run(Action.SAVE_TIMELINE_CSV))));
        return card;
    }

    private static String describe(MatchState state) {
        FrameRange span = state.document().get().span();
        FrameRange inView = state.viewport().get().frames();
        return state.range()
                        .get()
                        .map(range -> Words.count(range.length(), "frame") + " selected · ")
                        .orElse("")
                + (span.length() == 1
                        ? Words.frames(span)
                        : "frames " + inView.first() + " – " + Math.min(inView.last(), span.last()) + " of "
                                + (span.first() == 0
                                        ? Words.number(span.length())
                                        : span.first() + " – " + span.last()));
    }

    private static Map<String, DoubleConsumer> keys(Pen pen) {
        Palette palette = pen.palette();
        Map<String, DoubleConsumer> keys = new LinkedHashMap<>();
        for (Agreement answer : IN_LEGEND) {
            keys.put(
                    answer == Agreement.NOT_LOGGED ? "not logged" : answer.label(),
                    x -> StripTrack.cell(pen, answer, x, 4, 9, 12));
        }
        keys.put("rollback", x -> pen.box(palette.tint(palette.warning(), 0.28), palette.warning(), x, 5, 9, 10));
        keys.put("frames ahead", x -> {
            pen.fill(palette.muted(), x, 12, 5, 1);
            pen.fill(palette.muted(), x + 4, 7, 1, 5);
            pen.fill(palette.muted(), x + 4, 7, 5, 1);
        });
        keys.put(
                "mispredicted",
                x -> IntStream.range(0, 3)
                        .forEach(dot -> pen.fill(palette.muted(), x + 4 * dot, 12 - 2.0 * dot, 2, 2)));
        return keys;
    }
}
