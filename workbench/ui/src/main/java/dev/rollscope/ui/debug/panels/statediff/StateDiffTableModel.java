package dev.rollscope.ui.debug.panels.statediff;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.ui.debug.panels.RowHighlight;
import dev.rollscope.ui.state.Cursor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The state diff at one cursor. Building it reads states. */
record StateDiffTableModel(List<Column> columns, List<DiffRow> rows, String remark) {
    static final int MAX_ROWS = 20_000;
    /** More sides do not fit, so those that show the same values share a column. */
    private static final int FEW_SIDES = 4;

    /** {@code peerIndex} is that of the first side. */
    record Column(List<String> sides, int peerIndex) {
        String title() {
            return sides.getFirst() + (sides.size() == 1 ? "" : " and " + (sides.size() - 1) + " more");
        }
    }

    static StateDiffTableModel at(Cursor cursor, StateDiffMode mode, boolean everything) {
        StateDiffMode.Selection selection = mode.select(cursor);
        List<ComparisonSide> sides = selection.sides();
        if (sides.isEmpty()) {
            return new StateDiffTableModel(List.of(), List.of(), selection.remark());
        }
        DiffSides diff = DiffSides.of(cursor, mode, sides);
        List<DiffRow> rows = new ArrayList<>(new HashDiffRows(diff).hash());
        rows.addAll(
                everything || sides.size() == 1 ? new StateRows(diff).everything() : new StateRows(diff).differences());
        rows.addAll(laterStates(cursor, mode));
        rows.addAll(InputDiffRows.of(diff));
        rows.addAll(new HashDiffRows(diff).probes(everything));
        List<List<Integer>> groups = groups(sides.size(), rows);
        return new StateDiffTableModel(
                groups.stream()
                        .map(group -> new Column(
                                group.stream()
                                        .map(side -> sides.get(side).label())
                                        .toList(),
                                cursor.document()
                                        .indexOf(sides.get(group.getFirst()).peer())))
                        .toList(),
                groups.size() == sides.size()
                        ? rows
                        : rows.stream().map(row -> row.merged(groups)).toList(),
                diff.all().problems().stream().findFirst().map(Object::toString).orElse(selection.remark()));
    }

    /** On the frame of a desync that has no states, those of the nearest later frame that has. */
    private static List<DiffRow> laterStates(Cursor cursor, StateDiffMode mode) {
        return cursor.document()
                .analysis()
                .divergence()
                .filter(first -> mode == StateDiffMode.PEERS && first.frame() == cursor.frame())
                .map(Divergence::laterStates)
                .map(later -> {
                    Cursor there = Cursor.at(cursor.document(), later.frame(), cursor.peerIndex());
                    List<DiffRow> rows = new StateRows(
                                    DiffSides.of(there, mode, mode.select(there).sides()))
                            .differences();
                    return Stream.concat(
                                    Stream.of(DiffRow.section("Nearest states, at frame " + later.frame())),
                                    rows.stream())
                            .toList();
                })
                .orElse(List.of());
    }

    /** The places of each column's sides, with the majority first. */
    private static List<List<Integer>> groups(int sides, List<DiffRow> rows) {
        Stream<Integer> places = IntStream.range(0, sides).boxed();
        if (sides <= FEW_SIDES) {
            return places.map(List::of).toList();
        }
        List<DiffRow> telling = rows.stream()
                .filter(row -> row.tone() != RowHighlight.LOCAL && row.cells().size() == sides)
                .toList();
        return places
                .collect(Collectors.groupingBy(
                        side -> telling.stream()
                                .map(row -> row.cells().get(side))
                                .toList(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingInt(group -> -group.size()))
                .toList();
    }
}
