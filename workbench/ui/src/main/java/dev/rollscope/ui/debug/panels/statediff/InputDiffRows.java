package dev.rollscope.ui.debug.panels.statediff;

import dev.rollscope.analysis.compare.InputComparator;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.InputFormatter;
import dev.rollscope.ui.debug.panels.RowHighlight;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The state diff's rows for real inputs: those on which the peers differ, and those of a log of inputs. */
final class InputDiffRows {
    private InputDiffRows() {}

    static List<DiffRow> of(DiffSides diff) {
        List<DiffRow> rows = new ArrayList<>();
        if (diff.mode() == StateDiffMode.PEERS) {
            addDiffering(diff, rows);
            diff.match().inputLogs().forEach(log -> addLog(diff, log, rows));
        }
        return rows;
    }

    private static void addDiffering(DiffSides diff, List<DiffRow> rows) {
        List<AttributeDifference> differences =
                new InputComparator(diff.match(), diff.cursor().frame()).differences();
        if (!differences.isEmpty()) {
            rows.add(DiffRow.section("Real inputs"));
        }
        for (AttributeDifference difference : differences) {
            List<DiffRow.Cell> cells = diff.cells(side -> DiffRow.Cell.of(
                    difference.values().get(diff.sides().get(side).label())));
            rows.add(DiffRow.of(difference.path().toString(), Optional.empty(), cells, RowHighlight.CHANGED, "≠"));
        }
    }

    /** A log of the whole match's inputs is no side, so its values stand in the first column. */
    private static void addLog(DiffSides diff, Peer log, List<DiffRow> rows) {
        rows.add(DiffRow.section("Real inputs, from " + log.recording().origin().file()));
        log.realInputs(diff.cursor().frame(), false)
                .forEach((player, input) -> rows.add(DiffRow.of(
                        diff.match().playerName(player),
                        Optional.empty(),
                        List.of(new DiffRow.Cell(InputFormatter.of(input, List.of()), "", input)),
                        RowHighlight.PLAIN,
                        "")));
    }
}
