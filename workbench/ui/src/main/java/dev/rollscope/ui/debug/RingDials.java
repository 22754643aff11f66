package dev.rollscope.ui.debug;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.peer.Rings;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.Palette;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Says how each of a peer's two rings is drawn. */
final class RingDials {
    private RingDials() {}

    static Dial snapshots(Rings rings, Palette palette) {
        Map<Rings.Use, Dial.Look> looks = new EnumMap<>(Map.of(
                Rings.Use.FREE, new Dial.Look("free", palette.tint(palette.muted(), 0.13), Dial.Shape.FULL),
                Rings.Use.CONFIRMED, new Dial.Look("confirmed", palette.tint(palette.good(), 0.8), Dial.Shape.FULL),
                Rings.Use.PREDICTED, new Dial.Look("predicted", palette.tint(palette.accent(), 0.5), Dial.Shape.DOTTED),
                Rings.Use.SAVED, new Dial.Look("saved", palette.tint(palette.muted(), 0.4), Dial.Shape.FULL),
                Rings.Use.RUNNING, new Dial.Look("running", palette.warning(), Dial.Shape.RAISED),
                Rings.Use.RERUN, new Dial.Look("re-run", palette.tint(palette.warning(), 0.55), Dial.Shape.FULL),
                Rings.Use.TO_RERUN,
                        new Dial.Look("to redo", palette.tint(palette.warning(), 0.25), Dial.Shape.DOTTED)));
        List<Dial.Slot> slots = rings.snapshots().stream()
                .map(slot -> new Dial.Slot(
                        slot.frame(),
                        List.of(requireNonNull(looks.get(slot.use()))),
                        slot.loaded(),
                        slot.use() == Rings.Use.FREE))
                .toList();
        List<String> centre = new ArrayList<>();
        rings.rollback()
                .ifPresentOrElse(
                        rollback -> {
                            centre.add(
                                    "re-run " + (rings.frame() - rollback.loadedFrame()) + " of " + rollback.depth());
                            centre.add("loaded " + rollback.loadedFrame());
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
                .ifPresent(free -> centre.add(free < 0 ? "overrun by " + -free : Words.count(free, "slot") + " free"));
        return new Dial(slots, centre, pointers(rings), List.of("snapshot"));
    }

    static Dial inputs(Rings rings, Cursor cursor, Palette palette) {
        Map<Rings.Input, Dial.Look> looks = new EnumMap<>(Map.of(
                Rings.Input.EMPTY, new Dial.Look("empty", palette.tint(palette.muted(), 0.13), Dial.Shape.FULL),
                Rings.Input.ARRIVED, new Dial.Look("arrived", palette.tint(palette.good(), 0.6), Dial.Shape.FULL),
                Rings.Input.GUESSED, new Dial.Look("guessed", palette.tint(palette.accent(), 0.5), Dial.Shape.DOTTED),
                Rings.Input.WRONG, new Dial.Look("wrong", palette.tint(palette.bad(), 0.85), Dial.Shape.CROSSED),
                Rings.Input.FILLED,
                        new Dial.Look("filled in", palette.tint(palette.warning(), 0.7), Dial.Shape.BARRED)));
        List<Dial.Slot> slots = rings.inputs().stream()
                .map(slot -> new Dial.Slot(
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
        return new Dial(slots, centre, pointers(rings), names);
    }

    private static Map<String, Long> pointers(Rings rings) {
        Map<String, Long> pointers = new LinkedHashMap<>();
        rings.confirmed().ifPresent(frame -> pointers.put("confirmed", Math.min(frame, rings.head())));
        pointers.put("head", rings.head());
        return pointers;
    }
}
