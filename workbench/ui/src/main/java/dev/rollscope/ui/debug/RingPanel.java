package dev.rollscope.ui.debug;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.Rings;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Feature;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.Document;
import dev.rollscope.ui.state.Latest;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.widget.CanvasPane;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.Pen;
import dev.rollscope.ui.widget.TextFit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.text.TextAlignment;

/** The snapshot ring or the input ring of the cursor's peer, just after the cursor's pass. */
final class RingPanel {
    private enum Ring {
        SNAPSHOTS,
        INPUTS
    }

    private record Shown(Cursor cursor, Optional<Rings> rings) {}

    private final MatchState state;
    private final ObservableValue<Palette> palette;
    private final ObjectProperty<Ring> ring = new SimpleObjectProperty<>(Ring.SNAPSHOTS);
    private final CanvasPane canvas;
    private final Label size = Nodes.label("", "muted", "small");
    private final Card card;
    private Shown shown;
    private Optional<Dial> dial = Optional.empty();

    RingPanel(View.Context context) {
        state = context.state();
        palette = context.palette();
        shown = new Shown(state.cursor().get(), Optional.empty());
        canvas = new CanvasPane(context.palette(), this::paint);
        canvas.setId("ring");
        size.setId("ring-size");
        size.setTextOverrun(OverrunStyle.WORD_ELLIPSIS);
        HBox tools = Nodes.row(
                6, Nodes.switcher(ring, each -> each == Ring.SNAPSHOTS ? "Snapshots" : "Inputs"), Nodes.spacer(), size);
        tools.setPadding(new Insets(6, 8, 0, 8));
        card = new Card(
                "ring-buffer",
                "Ring buffer",
                new VBox(tools, Nodes.growing(canvas)),
                PeerMenu.create(state, "ring-peer", ""));
        Latest<Shown> latest = new Latest<>(state.background(), this::show);
        state.cursor()
                .subscribe(cursor -> latest.submit(() -> new Shown(
                        cursor,
                        cursor.pass().stream()
                                .filter(_ -> hasRing(cursor.peer()))
                                .mapToObj(cursor.tracks()::ringsAt)
                                .findFirst())));
        ring.subscribe(() -> show(shown));
        palette.subscribe(() -> show(shown));
        canvas.setOnMouseClicked(event -> dial.flatMap(
                        slots -> slots.frameAt(event.getX(), event.getY(), canvas.getWidth(), canvas.getHeight()))
                .filter(_ -> event.getButton() == MouseButton.PRIMARY)
                .ifPresent(state::goTo));

        Nodes.onMenu(
                canvas,
                () -> List.of(
                        Nodes.item("Copy the slots", () -> dial.ifPresent(slots -> Export.copyTable(slots.table()))),
                        Nodes.item("Save as PNG…", () -> Export.savePng(card, "ring-buffer", state.background()))));
    }

    Card card() {
        return card;
    }

    static boolean anyHasRing(Document document) {
        return document.match().peers().stream().anyMatch(RingPanel::hasRing);
    }

    private static boolean hasRing(Peer peer) {
        return !peer.rollbacks().all().isEmpty()
                || Stream.of(Feature.RING_SIZE, Feature.GUESSES, Feature.CONFIRMATIONS)
                        .anyMatch(peer.recording()::holds);
    }

    private void show(Shown next) {
        shown = next;
        size.setText(next.rings
                .map(rings -> ring.get() == Ring.SNAPSHOTS ? rings.snapshotSize() : rings.inputSize())
                .map(slots -> Words.count(slots.slots(), "slot") + (slots.assumed() ? ", assumed" : ""))
                .orElse(""));
        dial = next.rings.map(rings -> ring.get() == Ring.SNAPSHOTS
                ? RingDials.snapshots(rings, palette.getValue())
                : RingDials.inputs(rings, next.cursor, palette.getValue()));
        canvas.setAccessibleText(
                dial.map(slots -> String.join("\n", slots.centre())).orElse(""));
        canvas.repaint();
    }

    private void paint(Pen pen) {
        dial.ifPresentOrElse(slots -> slots.paint(pen), () -> {
            String why = !hasRing(shown.cursor.peer())
                    ? "This log shows no ring."
                    : shown.cursor.pass().isPresent() ? "" : shown.cursor.peer().name() + " never ran this frame.";
            pen.text(
                    TextFit.end(why, Fonts.TEXT, pen.width() - 16),
                    Fonts.TEXT,
                    pen.palette().muted(),
                    pen.width() / 2,
                    pen.height() / 2,
                    TextAlignment.CENTER);
        });
    }
}
