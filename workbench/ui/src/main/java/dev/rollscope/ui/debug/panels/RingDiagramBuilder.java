package dev.rollscope.ui.debug.panels;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.prediction.RingBuffers;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.ColorPalette;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Says how each of a peer's two rings is drawn. */
final class RingDiagramBuilder {
    private RingDiagramBuilder() {}

    static RingBufferDiagram snapshots(RingBuffers rings, ColorPalette palette) {
        Map<RingBuffers.Use, RingBufferDiagram.SlotStyle> looks = new EnumMap<>(Map.of(
                RingBuffers.Use.FREE,
                        new RingBufferDiagram.SlotStyle(
                                "free", palette.tint(palette.muted(), 0.13), RingBufferDiagram.Shape.FULL),
                RingBuffers.Use.CONFIRMED,
                        new RingBufferDiagram.SlotStyle(
                                "confirmed", palette.tint(palette.good(), 0.8), RingBufferDiagram.Shape.FULL),
                RingBuffers.Use.PREDICTED,
                        new RingBufferDiagram.SlotStyle(
                                "predicted", palette.tint(palette.accent(), 0.5), RingBufferDiagram.Shape.DOTTED),
                RingBuffers.Use.SAVED,
                        new RingBufferDiagram.SlotStyle(
                                "saved", palette.tint(palette.muted(), 0.4), RingBufferDiagram.Shape.FULL),
                RingBuffers.Use.RUNNING,
                        new RingBufferDiagram.SlotStyle("running", palette.warning(), RingBufferDiagram.Shape.RAISED),
                RingBuffers.Use.RESIMULATED,
                        new RingBufferDiagram.SlotStyle(
                                "re-run", palette.tint(palette.warning(), 0.55), RingBufferDiagram.Shape.FULL),
                RingBuffers.Use.TO_RESIMULATE,
                        new RingBufferDiagram.SlotStyle(
                                "to redo", palette.tint(palette.warning(), 0.25), RingBufferDiagram.Shape.DOTTED)));
        List<RingBufferDiagram.Slot> slots = rings.snapshots().stream()
                .map(slot -> new RingBufferDiagram.Slot(
                        slot.frame(),
                        List.of(requireNonNull(looks.get(slot.use()))),
                        slot.loaded(),
                        slot.use() == RingBuffers.Use.FREE))
                .toList();
        List<String> centre = new ArrayList<>();
        rings.rollback()
                .ifPresentOrElse(
                        rollback -> {
                            centre.add(
                                    "re-run " + (rings.frame() - rollback.restoredFrame()) + " of " + rollback.depth());
                            centre.add("loaded " + rollback.restoredFrame());
                        },
                        () -> {
                            centre.add("frame " + rings.frame());
                            centre.add(
                                    rings.confirmed().isEmpty()
                                            ? "lead unknown"
                                            : Math.max(
                                                            0,
                                                            rings.head()
                                                                    - rings.confirmed()
                                                                            .getAsLong()) + " unconfirmed");
                        });
        rings.headroom()
                .ifPresent(
                        free -> centre.add(free < 0 ? "overrun by " + -free : Wording.count(free, "slot") + " free"));
        return new RingBufferDiagram(slots, centre, pointers(rings), List.of("snapshot"));
    }

    static RingBufferDiagram inputs(RingBuffers rings, Cursor cursor, ColorPalette palette) {
        Map<RingBuffers.Input, RingBufferDiagram.SlotStyle> looks = new EnumMap<>(Map.of(
                RingBuffers.Input.EMPTY,
                        new RingBufferDiagram.SlotStyle(
                                "empty", palette.tint(palette.muted(), 0.13), RingBufferDiagram.Shape.FULL),
                RingBuffers.Input.ARRIVED,
                        new RingBufferDiagram.SlotStyle(
                                "arrived", palette.tint(palette.good(), 0.6), RingBufferDiagram.Shape.FULL),
                RingBuffers.Input.PREDICTED,
                        new RingBufferDiagram.SlotStyle(
                                "guessed", palette.tint(palette.accent(), 0.5), RingBufferDiagram.Shape.DOTTED),
                RingBuffers.Input.WRONG,
                        new RingBufferDiagram.SlotStyle(
                                "wrong", palette.tint(palette.bad(), 0.85), RingBufferDiagram.Shape.CROSSED),
                RingBuffers.Input.FILLED,
                        new RingBufferDiagram.SlotStyle(
                                "filled in", palette.tint(palette.warning(), 0.7), RingBufferDiagram.Shape.BARRED)));
        List<RingBufferDiagram.Slot> slots = rings.inputs().stream()
                .map(slot -> new RingBufferDiagram.Slot(
                        OptionalLong.of(slot.frame()),
                        slot.byPlayer().stream()
                                .map(input -> requireNonNull(looks.get(input)))
                                .toList(),
                        false,
                        false))
                .toList();
        List<String> names = rings.players().stream()
                .map(cursor.document().match()::playerName)
                .toList();
        List<String> centre = new ArrayList<>(List.of("frame " + rings.frame()));
        centre.addAll(
                names.isEmpty() ? List.of("no inputs logged") : List.of("from outside in:", String.join(", ", names)));
        return new RingBufferDiagram(slots, centre, pointers(rings), names);
    }

    private static Map<String, Long> pointers(RingBuffers rings) {
        Map<String, Long> pointers = new LinkedHashMap<>();
        rings.confirmed().ifPresent(frame -> pointers.put("confirmed", Math.min(frame, rings.head())));
        pointers.put("head", rings.head());
        return pointers;
    }
}
