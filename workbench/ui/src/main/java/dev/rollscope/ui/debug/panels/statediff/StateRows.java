package dev.rollscope.ui.debug.panels.statediff;

import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.diff.AlignedValues;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.diff.DifferenceSize;
import dev.rollscope.analysis.diff.IgnoredDifferences;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.text.HexDumpRow;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.Value;
import dev.rollscope.ui.debug.panels.RowHighlight;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The state diff's rows for attributes. Building them reads states. */
final class StateRows {
    private static final int LOCAL_ROWS = 20;
    /** A longer path is split into a heading and a name, so that its end stays in sight. */
    private static final int SHORT_PATH = 24;

    private final DiffSides diff;
    private final FrameComparator comparator;
    private final Set<AttributePath> faults;
    private final Map<AttributePath, ValueMismatch> mismatches = new LinkedHashMap<>();
    private final List<DiffRow> rows = new ArrayList<>();
    private String heading = "";

    StateRows(DiffSides diff) {
        this.diff = diff;
        comparator = diff.all();
        faults = diff.counting().mismatches().stream().map(ValueMismatch::path).collect(Collectors.toSet());
        comparator.mismatches().forEach(mismatch -> mismatches.put(mismatch.path(), mismatch));
    }

    List<DiffRow> everything() {
        List<@Nullable Value> states = new ArrayList<>();
        sides().forEach(side -> states.add(comparator.state(side)));
        addAll(AlignedValues.at(AttributePath.ROOT, diff.match().rules().mask(), states));
        if (rows.isEmpty()) {
            addAgreement();
        }
        return rows;
    }

    List<DiffRow> differences() {
        mismatches.values().stream().limit(StateDiffTableModel.MAX_ROWS).forEach(this::addMismatch);
        if (mismatches.isEmpty()) {
            addAgreement();
        }
        sides().skip(1)
                .flatMap(side -> Stream.ofNullable(comparator.align(0, side)))
                .flatMap(pair -> IgnoredDifferences.of(pair).local().stream())
                .distinct()
                .limit(LOCAL_ROWS)
                .forEach(path -> addValues(path, side -> stateOf(side).map(path::in), RowHighlight.LOCAL, "local"));
        return rows;
    }

    private Stream<Integer> sides() {
        return IntStream.range(0, diff.sides().size()).boxed();
    }

    private Optional<Value> stateOf(int side) {
        return Optional.ofNullable(comparator.state(side));
    }

    private void addAgreement() {
        boolean same = comparator.compare().states().isAnswer()
                && sides().filter(side -> stateOf(side).isPresent()).count() > 1;
        List<DiffRow.Cell> cells = diff.cells(
                side -> stateOf(side).isEmpty() ? unknown(side) : DiffRow.Cell.plain(same ? "the same" : "logged"));
        rows.add(DiffRow.of("state", Optional.empty(), cells, RowHighlight.PLAIN, ""));
    }

    private void addAll(AlignedValues parent) {
        for (AlignedValues node : parent.children()) {
            if (rows.size() >= StateDiffTableModel.MAX_ROWS) {
                return;
            }
            ValueMismatch mismatch = mismatches.get(node.path());
            if (mismatch != null) {
                addMismatch(mismatch);
            } else if (!node.branches() || node.children().isEmpty()) {
                addValues(
                        node.path(),
                        side -> Optional.ofNullable(node.sides().get(side)),
                        node.isLocal() ? RowHighlight.LOCAL : RowHighlight.PLAIN,
                        node.isLocal() ? "local" : "");
            }
            addAll(node);
        }
    }

    private void addMismatch(ValueMismatch mismatch) {
        RowHighlight highlight = RowHighlight.of(faults.contains(mismatch.path()), true);
        Optional<HexDumpRow> hex = sides().flatMap(
                        side -> HexDumpRow.around(mismatch.path(), comparator.state(side)).stream())
                .findFirst();
        if (hex.isPresent()) {
            addHex(hex.get(), mismatch.path(), highlight);
            return;
        }
        AttributeDifference difference = comparator.describe(mismatch);
        addValues(
                mismatch.path(),
                side -> Optional.ofNullable(
                        difference.values().get(diff.sides().get(side).label())),
                highlight,
                DifferenceSize.of(difference, diff.match().rules().singlePrecision()));
    }

    private void addHex(HexDumpRow row, AttributePath firstDiffering, RowHighlight highlight) {
        if (rows.isEmpty() || !rows.getLast().label().equals(row.label())) {
            rows.add(DiffRow.of(
                    row.label(),
                    Optional.of(firstDiffering),
                    diff.cells(side -> stateOf(side)
                            .map(row::in)
                            .map(DiffRow.Cell::verbatim)
                            .orElseGet(() -> unknown(side))),
                    highlight,
                    "at " + firstDiffering.steps().getLast().label()));
        }
    }

    private void addValues(
            AttributePath path, IntFunction<Optional<Value>> valueOf, RowHighlight highlight, String note) {
        List<DiffRow.Cell> cells = diff.cells(side -> stateOf(side).isEmpty()
                ? unknown(side)
                : DiffRow.Cell.of(valueOf.apply(side).orElse(null)));
        rows.add(DiffRow.of(labelUnderHeading(path), Optional.of(path), cells, highlight, note));
    }

    private DiffRow.Cell unknown(int side) {
        boolean unrun = diff.sides().get(side).pass().isEmpty() && diff.mode() == StateDiffMode.PEERS;
        return DiffRow.Cell.plain(comparator.isUnreadable(side) ? "damaged" : unrun ? "not run" : "not logged");
    }

    private String labelUnderHeading(AttributePath path) {
        List<PathStep> steps = path.steps();
        boolean split = steps.size() > 1
                && path.toString().length() > SHORT_PATH
                && steps.getFirst().label().length() > SHORT_PATH / 2;
        String wanted = split ? steps.getFirst().label() : "";
        if (!wanted.equals(heading)) {
            rows.add(DiffRow.section(split ? wanted : "Top level"));
            heading = wanted;
        }
        return split
                ? new AttributePath(steps.subList(1, steps.size())).toString()
                : steps.size() == 1 ? steps.getFirst().label() : path.toString();
    }
}
