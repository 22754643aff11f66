package dev.rollscope.ui.timeline;

import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.View;
import dev.rollscope.ui.action.WindowAction;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.ChartLegend;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.timeline.debug.AgreementTrack;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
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
    private static final List<FrameAgreement> IN_LEGEND =
            List.of(FrameAgreement.AGREES, FrameAgreement.DIFFERS, FrameAgreement.UNSETTLED, FrameAgreement.NOT_LOGGED);

    private TimelinePanel() {}

    /** The Debug perspective's. */
    public static PanelCard create(TimelinePane timeline, View.Context context) {
        Node legend = ChartLegend.of(context.palette(), 560, TimelinePanel::keys);
        return around(timeline, "Timeline", legend, context);
    }

    public static PanelCard around(
            TimelinePane timeline, String title, Node legend, View.Context context, Node... tools) {
        MatchState state = context.state();
        Label range = UiFactory.rigid(UiFactory.label("", "muted"));
        range.setId("visible-range");
        range.textProperty()
                .bind(Bindings.createStringBinding(
                        () -> describe(state), state.viewport(), state.document(), state.range()));
        // A repaint reaches a pixel past what changed; kept on the card's opaque body, it paints nothing behind that.
        VBox.setMargin(timeline, new Insets(2));
        PanelCard card = new PanelCard(
                "timeline",
                title,
                timeline,
                legend,
                UiFactory.spacer(),
                range,
                UiFactory.rigid(UiFactory.row(6, tools)));
        context.actions()
                .whileShown(
                        timeline,
                        WindowAction.SAVE_TIMELINE_PNG,
                        () -> UiExporter.savePng(card, "timeline", state.background()));
        context.actions()
                .whileShown(
                        timeline,
                        WindowAction.SAVE_TIMELINE_CSV,
                        () -> UiExporter.saveCsv(card, "timeline", state.background(), timeline.table()));
        UiFactory.onMenu(
                timeline,
                () -> List.of(
                        UiFactory.item(
                                "Copy this frame's numbers",
                                () -> UiExporter.copy(String.join(
                                        "\n",
                                        timeline.describe(state.cursor().get().frame())))),
                        UiFactory.item(
                                WindowAction.SAVE_TIMELINE_PNG.title(),
                                () -> context.actions().run(WindowAction.SAVE_TIMELINE_PNG)),
                        UiFactory.item(
                                WindowAction.SAVE_TIMELINE_CSV.title(),
                                () -> context.actions().run(WindowAction.SAVE_TIMELINE_CSV))));
        return card;
    }

    private static String describe(MatchState state) {
        FrameRange span = state.document().get().span();
        FrameRange inView = state.viewport().get().frames();
        return state.range()
                        .get()
                        .map(range -> Wording.count(range.length(), "frame") + " selected · ")
                        .orElse("")
                + (span.length() == 1
                        ? Wording.frames(span)
                        : "frames " + inView.first() + " – " + Math.min(inView.last(), span.last()) + " of "
                                + (span.first() == 0
                                        ? NumberFormatter.whole(span.length())
                                        : span.first() + " – " + span.last()));
    }

    private static Map<String, DoubleConsumer> keys(CanvasPen pen) {
        ColorPalette palette = pen.palette();
        Map<String, DoubleConsumer> keys = new LinkedHashMap<>();
        for (FrameAgreement answer : IN_LEGEND) {
            keys.put(
                    answer == FrameAgreement.NOT_LOGGED ? "not logged" : answer.label(),
                    x -> AgreementTrack.cell(pen, answer, x, 4, 9, 12));
        }
        keys.put("rollback", x -> pen.rollbackBox(x, 5, 9, 10));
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
