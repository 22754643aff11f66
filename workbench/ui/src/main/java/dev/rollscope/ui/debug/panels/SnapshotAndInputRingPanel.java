package dev.rollscope.ui.debug.panels;

import static dev.rollscope.analysis.text.MessagePhrases.count;
import static dev.rollscope.model.Feature.CONFIRMATIONS;
import static dev.rollscope.model.Feature.GUESSES;
import static dev.rollscope.model.Feature.RING_SIZE;
import static dev.rollscope.ui.widget.BasicWidgetFactory.item;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.prediction.SnapshotAndInputRings;
import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.CanvasPane;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.debug.DebugPanelPlugin;
import dev.rollscope.ui.debug.panels.RingBufferDiagram.Pointer;
import dev.rollscope.ui.debug.panels.RingBufferDiagram.Shape;
import dev.rollscope.ui.debug.panels.RingBufferDiagram.Slot;
import dev.rollscope.ui.debug.panels.RingBufferDiagram.SlotStyle;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** The snapshot ring or the input ring of the cursor's peer, just after the cursor's pass. */
public final class SnapshotAndInputRingPanel {
    private enum Ring {
        SNAPSHOTS,
        INPUTS
    }

    private record Shown(Cursor cursor, Optional<SnapshotAndInputRings> rings) {}

    private final MatchState state;
    private final ObservableValue<ColorPalette> palette;
    private final ObjectProperty<Ring> ring = new SimpleObjectProperty<>(Ring.SNAPSHOTS);
    private final CanvasPane canvas;
    private final Label size = BasicWidgetFactory.label("", "muted", "small");
    private final PanelCard card;
    private Shown shown;
    private Optional<RingBufferDiagram> diagram = Optional.empty();

    private SnapshotAndInputRingPanel(View.Context context) {
        state = context.state();
        palette = context.palette();
        shown = new Shown(state.cursor().get(), Optional.empty());
        canvas = new CanvasPane(context.palette(), this::paint);
        canvas.setId("ring");
        size.setId("ring-size");
        size.setTextOverrun(OverrunStyle.WORD_ELLIPSIS);
        HBox tools = BasicWidgetFactory.row(6, BasicWidgetFactory.switcher(ring), BasicWidgetFactory.spacer(), size);
        tools.setPadding(new Insets(6, 8, 0, 8));
        VBox body = new VBox(tools, BasicWidgetFactory.growing(canvas));
        card = new PanelCard("ring-buffer", "Ring buffer", body, BasicWidgetFactory.peerPicker(state, "ring-peer", ""));
        LatestTaskRunner<Shown> latest = new LatestTaskRunner<>(state.background(), this::show);
        state.cursor().subscribe(cursor -> latest.submit(() -> read(cursor)));
        ring.subscribe(() -> show(shown));
        palette.subscribe(() -> show(shown));
        BasicWidgetFactory.onClick(
                canvas,
                event -> diagram.ifPresent(slots -> {
                    slots.frameAt(event.getX(), event.getY(), canvas.getWidth(), canvas.getHeight())
                            .ifPresent(state::goTo);
                }));
        Runnable copy = () -> diagram.map(RingBufferDiagram::table).ifPresent(ScreenContentExporter::copyTable);
        Runnable save = () -> ScreenContentExporter.savePng(card, "ring-buffer", state.background());
        BasicWidgetFactory.onMenu(canvas, () -> List.of(item("Copy the slots", copy), item("Save as PNG…", save)));
    }

    /** Adds the panel to Debug. */
    public static final class Provider implements DebugPanelPlugin {

        @Override
        public Placement placement() {
            return new Placement(Row.LOWER, 20, 18.5);
        }

        @Override
        public boolean appliesTo(Match match) {
            return usesRollback(match);
        }

        @Override
        public PanelCard create(View.Context context) {
            return new SnapshotAndInputRingPanel(context).card;
        }
    }

    /** False for plain lockstep, which has neither a snapshot ring nor predictions to show. */
    static boolean usesRollback(Match match) {
        return match.peers().stream().anyMatch(SnapshotAndInputRingPanel::hasRing);
    }

    private static boolean hasRing(Peer peer) {
        return !peer.rollbacks().all().isEmpty()
                || Stream.of(RING_SIZE, GUESSES, CONFIRMATIONS).anyMatch(peer.recording()::holds);
    }

    private static Shown read(Cursor cursor) {
        boolean any = cursor.pass().isPresent() && hasRing(cursor.peer());
        return new Shown(
                cursor, any ? Optional.of(cursor.tracks().ringsAt(cursor.pass().getAsInt())) : Optional.empty());
    }

    private void show(Shown next) {
        shown = next;
        size.setText(next.rings
                .map(rings -> ring.get() == Ring.SNAPSHOTS ? rings.snapshotSize() : rings.inputSize())
                .map(slots -> count(slots.slots(), "slot") + (slots.assumed() ? " (assumed)" : ""))
                .orElse(""));
        Match match = next.cursor.document().match();
        diagram = next.rings
                .map(rings -> new DiagramBuilder(rings, palette.getValue()))
                .map(builder -> ring.get() == Ring.SNAPSHOTS ? builder.snapshots() : builder.inputs(match));
        canvas.setAccessibleText(
                diagram.map(slots -> String.join("\n", slots.centre())).orElse(""));
        canvas.repaint();
    }

    private void paint(CanvasPen pen) {
        Peer peer = shown.cursor.peer();
        if (diagram.isPresent()) {
            diagram.get().paint(pen);
        } else if (!hasRing(peer) || shown.cursor.pass().isEmpty()) {
            String why = hasRing(peer) ? peer.name() + " never simulated this frame." : "This log has no rollbacks.";
            String fitted = TextFitter.elideStart(why, UiFonts.TEXT, pen.width() - 16);
            Color muted = pen.palette().muted();
            pen.text(fitted, UiFonts.TEXT, muted, pen.width() / 2, pen.height() / 2, TextAlignment.CENTER);
        }
    }

    /** Chooses the colours and words with which a peer's snapshot ring and input ring are drawn. */
    record DiagramBuilder(SnapshotAndInputRings rings, ColorPalette palette) {

        RingBufferDiagram snapshots() {
            List<Slot> slots = new ArrayList<>();
            for (var slot : rings.snapshots()) {
                boolean free = slot.use() == SnapshotAndInputRings.Use.FREE;
                slots.add(new Slot(slot.frame(), List.of(styleOf(slot.use())), slot.loaded(), free));
            }
            List<String> centre = new ArrayList<>();
            if (rings.rollback().isPresent()) {
                long restored = rings.rollback().get().restoredFrame();
                long depth = rings.rollback().get().depth();
                centre.addAll(
                        List.of("resimulating", (rings.frame() - restored) + " of " + depth, "restored " + restored));
            } else {
                centre.add("frame " + rings.frame());
                rings.confirmed().ifPresent(frame -> centre.add(Math.max(0, rings.head() - frame) + " unconfirmed"));
            }
            rings.headroom()
                    .ifPresent(free -> centre.add(count(Math.abs(free), "slot") + (free < 0 ? " too few" : " free")));
            return new RingBufferDiagram(slots, centre, pointers(), List.of("snapshot"));
        }

        RingBufferDiagram inputs(Match match) {
            List<Slot> slots = new ArrayList<>();
            for (var slot : rings.inputs()) {
                List<SlotStyle> styles =
                        slot.byPlayer().stream().map(this::styleOf).toList();
                slots.add(new Slot(OptionalLong.of(slot.frame()), styles, false, false));
            }
            List<String> names = rings.players().stream().map(match::playerName).toList();
            List<String> centre = names.isEmpty()
                    ? List.of("frame " + rings.frame(), "no inputs logged")
                    : List.of("frame " + rings.frame(), "outer to inner:", String.join(", ", names));
            return new RingBufferDiagram(slots, centre, pointers(), names);
        }

        private SlotStyle styleOf(SnapshotAndInputRings.Use use) {
            return switch (use) {
                case FREE -> style("free", palette.muted(), 0.13, Shape.FULL);
                case CONFIRMED -> style("confirmed", palette.good(), 0.8, Shape.FULL);
                case PREDICTED -> style("predicted", palette.accent(), 0.5, Shape.DOTTED);
                case SAVED -> style("saved", palette.muted(), 0.4, Shape.FULL);
                case RUNNING -> style("current", palette.warning(), 1, Shape.RAISED);
                case RESIMULATED -> style("resimulated", palette.warning(), 0.55, Shape.FULL);
                case TO_RESIMULATE -> style("to resimulate", palette.warning(), 0.25, Shape.DOTTED);
            };
        }

        private SlotStyle styleOf(SnapshotAndInputRings.Input input) {
            return switch (input) {
                case EMPTY -> style("empty", palette.muted(), 0.13, Shape.FULL);
                case ARRIVED -> style("arrived", palette.good(), 0.6, Shape.FULL);
                case PREDICTED -> style("predicted", palette.accent(), 0.5, Shape.DOTTED);
                case WRONG -> style("mispredicted", palette.bad(), 0.85, Shape.CROSSED);
                case FILLED -> style("filled in", palette.warning(), 0.7, Shape.BARRED);
            };
        }

        private SlotStyle style(String name, Color color, double strength, Shape shape) {
            return new SlotStyle(name, palette.tint(color, strength), shape);
        }

        private List<Pointer> pointers() {
            Pointer newest = new Pointer("newest", rings.head(), palette.text(), 0.68);
            if (rings.confirmed().isEmpty()) {
                return List.of(newest);
            }
            long confirmed = Math.min(rings.confirmed().getAsLong(), rings.head());
            return List.of(new Pointer("confirmed", confirmed, palette.good(), 0.32), newest);
        }
    }
}
