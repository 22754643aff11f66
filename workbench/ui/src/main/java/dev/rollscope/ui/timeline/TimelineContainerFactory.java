package dev.rollscope.ui.timeline;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.View;
import dev.rollscope.ui.action.BuiltInUiAction;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The card around a timeline: its header with the range in view, and its exports. */
final class TimelineContainerFactory {
    private TimelineContainerFactory() {}

    static PanelCard around(TimelinePane timeline, View.Context context, String title, Node legend, Node... tools) {
        MatchState state = context.state();
        Label range = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "muted"));
        range.setId("visible-range");
        range.textProperty()
                .bind(Bindings.createStringBinding(
                        () -> describeRange(state), state.viewport(), state.document(), state.range()));
        // A repaint reaches a pixel past what changed. The margin keeps that pixel on the card's opaque body, so that
        // nothing behind the card is repainted.
        VBox.setMargin(timeline, new Insets(2));
        Node buttons = BasicWidgetFactory.rigid(BasicWidgetFactory.row(6, tools));
        PanelCard card =
                new PanelCard("timeline", title, timeline, legend, BasicWidgetFactory.spacer(), range, buttons);

        Runnable savePng = () -> ScreenContentExporter.savePng(card, "timeline", state.background());
        Runnable saveCsv =
                () -> ScreenContentExporter.saveCsv(card, "timeline", state.background(), table(timeline, state));
        context.actions().whileShown(timeline, BuiltInUiAction.SAVE_TIMELINE_PNG, savePng);
        context.actions().whileShown(timeline, BuiltInUiAction.SAVE_TIMELINE_CSV, saveCsv);
        Runnable copy = () -> ScreenContentExporter.copy(
                String.join("\n", timeline.describe(state.cursor().get().frame())));
        BasicWidgetFactory.onMenu(
                timeline,
                () -> List.of(
                        BasicWidgetFactory.item("Copy this frame's numbers", copy),
                        BasicWidgetFactory.item(BuiltInUiAction.SAVE_TIMELINE_PNG.title(), savePng),
                        BasicWidgetFactory.item(BuiltInUiAction.SAVE_TIMELINE_CSV.title(), saveCsv)));
        return card;
    }

    private static String describeRange(MatchState state) {
        FrameRange span = state.document().get().span();
        FrameRange inView = state.viewport().get().frames();
        Optional<FrameRange> selected = state.range().get();
        String whole = span.first() == 0 ? NumberFormatter.whole(span.length()) : span.first() + " – " + span.last();
        String shown = "frames " + inView.first() + " – " + Math.min(inView.last(), span.last()) + " of " + whole;
        return selected.map(range -> MessagePhrases.count(range.length(), "frame") + " selected · ")
                        .orElse("")
                + (span.length() == 1 ? MessagePhrases.frames(span) : shown);
    }

    /** A row for each selected frame, or else each frame in view. The rows may be read on any thread. */
    private static Supplier<Stream<List<String>>> table(TimelinePane timeline, MatchState state) {
        Map<String, LongFunction<String>> columns = new LinkedHashMap<>(Map.of("frame", Long::toString));
        timeline.trackLayout()
                .bands()
                .forEach(band -> columns.putAll(band.track().csvColumns()));
        FrameRange range = state.range().get().orElse(state.viewport().get().frames());
        FrameSet frames = state.document().get().frames().within(range);
        IntFunction<List<String>> row = slot -> columns.values().stream()
                .map(cell -> cell.apply(frames.at(slot)))
                .toList();
        return () -> ScreenContentExporter.withHeader(
                List.copyOf(columns.keySet()), IntStream.range(0, frames.size()).mapToObj(row));
    }
}
