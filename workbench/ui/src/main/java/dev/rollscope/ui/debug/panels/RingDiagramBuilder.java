package dev.rollscope.ui.debug.panels;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.prediction.RingBuffers;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.ui.debug.panels.RingBufferDiagram.Pointer;
import dev.rollscope.ui.debug.panels.RingBufferDiagram.Shape;
import dev.rollscope.ui.debug.panels.RingBufferDiagram.Slot;
import dev.rollscope.ui.debug.panels.RingBufferDiagram.SlotStyle;
import dev.rollscope.ui.theme.ColorPalette;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import javafx.scene.paint.Color;

/** Chooses the colours and words with which a peer's snapshot ring and input ring are drawn. */
record RingDiagramBuilder(RingBuffers rings, ColorPalette palette) {

    RingBufferDiagram snapshots() {
        List<Slot> slots = new ArrayList<>();
        for (var slot : rings.snapshots()) {
            boolean free = slot.use() == RingBuffers.Use.FREE;
            slots.add(new Slot(slot.frame(), List.of(styleOf(slot.use())), slot.loaded(), free));
        }
        List<String> centre = new ArrayList<>();
        if (rings.rollback().isPresent()) {
            long restored = rings.rollback().get().restoredFrame();
            long depth = rings.rollback().get().depth();
            centre.addAll(List.of("resimulating", (rings.frame() - restored) + " of " + depth, "restored " + restored));
        } else {
            centre.add("frame " + rings.frame());
            rings.confirmed().ifPresent(frame -> centre.add(Math.max(0, rings.head() - frame) + " unconfirmed"));
        }
        rings.headroom()
                .ifPresent(
                        free -> centre.add(Wording.count(Math.abs(free), "slot") + (free < 0 ? " too few" : " free")));
        return new RingBufferDiagram(slots, centre, pointers(), List.of("snapshot"));
    }

    RingBufferDiagram inputs(Match match) {
        List<Slot> slots = new ArrayList<>();
        for (var slot : rings.inputs()) {
            List<SlotStyle> styles = slot.byPlayer().stream().map(this::styleOf).toList();
            slots.add(new Slot(OptionalLong.of(slot.frame()), styles, false, false));
        }
        List<String> names = rings.players().stream().map(match::playerName).toList();
        List<String> centre = names.isEmpty()
                ? List.of("frame " + rings.frame(), "no inputs logged")
                : List.of("frame " + rings.frame(), "outer to inner:", String.join(", ", names));
        return new RingBufferDiagram(slots, centre, pointers(), names);
    }

    private SlotStyle styleOf(RingBuffers.Use use) {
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

    private SlotStyle styleOf(RingBuffers.Input input) {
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
