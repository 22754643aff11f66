package dev.rollscope.ui.debug.panels.calls;

import dev.rollscope.analysis.calls.CallDifference;
import dev.rollscope.analysis.calls.CallTraceDiff;
import dev.rollscope.analysis.calls.CallTraceRow;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.ui.debug.panels.statediff.StateDiffMode;
import dev.rollscope.ui.state.Cursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The traces at one cursor, as the panel shows them. Building it reads the logs.
 *
 * @param expected whether a difference is no desync, since a side is predicted or is another pass
 * @param remark why there are no rows, or what to keep in mind
 */
record CallTraceTableModel(
        List<Column> columns,
        List<CallTraceRow> rows,
        Optional<CallDifference> difference,
        String summary,
        boolean expected,
        String remark) {
    private static final int MAX_ROWS = 250_000;

    /** More sides than this do not fit, so those with the same trace share a column. */
    private static final int FEW_SIDES = 3;

    /** {@code side} is the index of its values in a row. */
    record Column(String title, int side, int peerIndex) {}

    static CallTraceTableModel at(Cursor cursor, StateDiffMode mode, Set<Integer> opened) {
        StateDiffMode.Selection selection = mode.select(cursor);
        CallTraceDiff diff = new CallTraceDiff(cursor.document().comparison(), cursor.frame(), selection.sides());
        List<CallTraceRow> rows = diff.folded(opened);
        List<String> remarks = new ArrayList<>();
        List<String> untraced = selection.sides().stream()
                .filter(side -> !diff.sides().contains(side))
                .map(ComparisonSide::label)
                .toList();
        if (rows.isEmpty() && !diff.sides().isEmpty()) {
            remarks.add("Frame " + cursor.frame() + " made no traced call.");
        }
        if (!untraced.isEmpty()) {
            remarks.add("There is no trace of frame " + cursor.frame()
                    + (diff.sides().isEmpty() ? "." : " from " + MessagePhrases.list(untraced) + "."));
        } else if (mode == StateDiffMode.PEERS || selection.sides().isEmpty()) {
            remarks.add(selection.remark());
        }
        if (rows.size() > MAX_ROWS) {
            remarks.add("Only the first " + MessagePhrases.count(MAX_ROWS, "row") + " are listed.");
        }
        return new CallTraceTableModel(
                columns(cursor, diff),
                rows.subList(0, Math.min(rows.size(), MAX_ROWS)),
                diff.difference(),
                summary(diff),
                !diff.sides().stream().allMatch(side -> mode.mustAgree(cursor, side)),
                String.join(" ", remarks).strip());
    }

    private static String summary(CallTraceDiff diff) {
        return diff.difference()
                .map(CallDifference::headline)
                .orElse(
                        diff.calls() == 0
                                ? ""
                                : MessagePhrases.count(diff.calls(), "call")
                                        + (diff.sides().size() > 1 ? ", and none differs" : ""));
    }

    private static List<Column> columns(Cursor cursor, CallTraceDiff diff) {
        return diff.groups(diff.sides().size() > FEW_SIDES).stream()
                .map(group -> {
                    ComparisonSide side = diff.sides().get(group.getFirst());
                    String others = group.size() == 1 ? "" : " +" + (group.size() - 1);
                    return new Column(
                            side.label() + others,
                            group.getFirst(),
                            cursor.document().indexOf(side.peer()));
                })
                .toList();
    }
}
