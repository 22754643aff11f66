package dev.rollscope.analysis.statediff;

import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.diff.CosmeticStateDifferences;
import dev.rollscope.analysis.diff.PeerValuesAtPath;
import dev.rollscope.analysis.statediff.StateDiffRow.Status;
import dev.rollscope.analysis.statediff.StateDiffValue.Remark;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a state diff's rows for attributes, once. */
final class StateDiffRowBuilder {
    private static final int MAX_LOCAL_ROWS = 20;

    private final StateDiff diff;
    private final FrameComparator comparator;
    private final List<@Nullable Value> states = new ArrayList<>();
    private final Map<AttributePath, AttributeDifference> differences = new LinkedHashMap<>();
    private final List<StateDiffRow> rows = new ArrayList<>();

    StateDiffRowBuilder(StateDiff diff, FrameComparator comparator) {
        this.diff = diff;
        this.comparator = comparator;
        diff.differences().forEach(difference -> differences.put(difference.path(), difference));
        IntStream.range(0, diff.sides().size()).forEach(side -> states.add(comparator.state(side)));
    }

    List<StateDiffRow> differing() {
        differences.values().forEach(this::addDifference);
        addSummaryIfEmpty();
        IntStream.range(1, states.size())
                .boxed()
                .flatMap(side -> Stream.ofNullable(comparator.align(0, side)))
                .flatMap(pair -> CosmeticStateDifferences.of(pair).local().stream())
                .distinct()
                .limit(MAX_LOCAL_ROWS)
                .forEach(path -> addValues(path, diff.cells(side -> diff.cell(side, valueAt(path, side))), true));
        return rows;
    }

    List<StateDiffRow> all(AttributePathPatternMatcher ignored, int limit) {
        addChildren(PeerValuesAtPath.at(AttributePath.ROOT, ignored, states), limit);
        addSummaryIfEmpty();
        return rows;
    }

    private @Nullable Value valueAt(AttributePath path, int side) {
        Value state = states.get(side);
        return state == null ? null : path.in(state);
    }

    private void addChildren(PeerValuesAtPath parent, int limit) {
        for (PeerValuesAtPath node : parent.children()) {
            if (rows.size() >= limit) {
                return;
            }
            AttributeDifference difference = differences.get(node.path());
            if (difference != null) {
                addDifference(difference);
            } else if (!node.branches() || node.children().isEmpty()) {
                addValues(
                        node.path(),
                        diff.cells(side -> diff.cell(side, node.sides().get(side))),
                        node.isLocal());
            }
            addChildren(node, limit);
        }
    }

    private void addValues(AttributePath path, List<StateDiffValue> cells, boolean local) {
        rows.add(new StateDiffRow(
                path.toString(), Optional.of(path), cells, local ? Status.LOCAL : Status.PLAIN, local ? "local" : ""));
    }

    /** Neighbouring bytes that differ share one row of hex. */
    private void addDifference(AttributeDifference difference) {
        StateDiffRow row = diff.row(difference);
        HexDumpRow hex = states.stream()
                .flatMap(state -> HexDumpRow.around(difference.path(), state).stream())
                .findFirst()
                .orElse(null);
        if (hex == null) {
            rows.add(row);
        } else if (rows.isEmpty() || !rows.getLast().label().equals(hex.label())) {
            List<StateDiffValue> cells = diff.cells(side -> {
                Value state = states.get(side);
                return state == null ? diff.cell(side, null) : StateDiffValue.Formatted.of(hex.in(state));
            });
            String note = "at " + difference.path().steps().getLast().label();
            rows.add(new StateDiffRow(hex.label(), row.path(), cells, row.status(), note));
        }
    }

    /** With no attribute to list, one row says whether the states agree or are missing. */
    private void addSummaryIfEmpty() {
        if (rows.isEmpty()) {
            boolean compared = comparator.compare().states().isAnswer()
                    && states.stream().filter(Objects::nonNull).count() > 1;
            Remark present = compared ? Remark.SAME : Remark.NOT_COMPARED;
            List<StateDiffValue> cells = diff.cells(side -> states.get(side) == null ? diff.cell(side, null) : present);
            rows.add(new StateDiffRow("state", Optional.empty(), cells, Status.PLAIN, ""));
        }
    }
}
