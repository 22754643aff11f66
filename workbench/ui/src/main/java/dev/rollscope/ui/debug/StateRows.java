package dev.rollscope.ui.debug;

import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.compare.Difference;
import dev.rollscope.analysis.diff.Aligned;
import dev.rollscope.analysis.diff.Mismatch;
import dev.rollscope.analysis.diff.Quirks;
import dev.rollscope.analysis.text.Distance;
import dev.rollscope.analysis.text.HexRow;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Value;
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
    private final Contrast contrast;
    private final Set<AttributePath> faults;
    private final Map<AttributePath, Mismatch> mismatches = new LinkedHashMap<>();
    private final List<DiffRow> rows = new ArrayList<>();
    private String heading = "";

    StateRows(DiffSides diff) {
        this.diff = diff;
        contrast = diff.all();
        faults = diff.counting().mismatches().stream().map(Mismatch::path).collect(Collectors.toSet());
        contrast.mismatches().forEach(mismatch -> mismatches.put(mismatch.path(), mismatch));
    }

    List<DiffRow> everything() {
        List<@Nullable Value> states = new ArrayList<>();
        sides().forEach(side -> states.add(contrast.state(side)));
        addAll(Aligned.at(AttributePath.ROOT, diff.match().rules().mask(), states));
        if (rows.isEmpty()) {
            addAgreement();
        }
        return rows;
    }

    List<DiffRow> differences() {
        mismatches.values().stream().limit(DiffTable.MAX_ROWS).forEach(this::addMismatch);
        if (mismatches.isEmpty()) {
            addAgreement();
        }
        sides().skip(1)
                .flatMap(side -> Stream.ofNullable(contrast.align(0, side)))
                .flatMap(pair -> Quirks.of(pair).local().stream())
                .distinct()
                .limit(LOCAL_ROWS)
                .forEach(path -> addValues(path, side -> stateOf(side).map(path::in), Tone.LOCAL, "local"));
        return rows;
    }

    private Stream<Integer> sides() {
        return IntStream.range(0, diff.sides().size()).boxed();
    }

    private Optional<Value> stateOf(int side) {
        return Optional.ofNullable(contrast.state(side));
    }

    private void addAgreement() {
        boolean same = contrast.judge().states().isAnswer()
                && sides().filter(side -> stateOf(side).isPresent()).count() > 1;
        List<DiffRow.Cell> cells = diff.cells(
                side -> stateOf(side).isEmpty() ? unknown(side) : DiffRow.Cell.plain(same ? "the same" : "logged"));
        rows.add(DiffRow.of("state", Optional.empty(), cells, Tone.PLAIN, ""));
    }

    private void addAll(Aligned parent) {
        for (Aligned node : parent.children()) {
            if (rows.size() >= DiffTable.MAX_ROWS) {
                return;
            }
            Mismatch mismatch = mismatches.get(node.path());
            if (mismatch != null) {
                addMismatch(mismatch);
            } else if (!node.branches() || node.children().isEmpty()) {
                addValues(
                        node.path(),
                        side -> Optional.ofNullable(node.sides().get(side)),
                        node.isLocal() ? Tone.LOCAL : Tone.PLAIN,
                        node.isLocal() ? "local" : "");
            }
            addAll(node);
        }
    }

    private void addMismatch(Mismatch mismatch) {
        Tone tone = Tone.of(faults.contains(mismatch.path()), true);
        Optional<HexRow> hex = sides().flatMap(side -> HexRow.around(mismatch.path(), contrast.state(side)).stream())
                .findFirst();
        if (hex.isPresent()) {
            addHex(hex.get(), mismatch.path(), tone);
            return;
        }
        Difference difference = contrast.describe(mismatch);
        addValues(
                mismatch.path(),
                side -> Optional.ofNullable(
                        difference.values().get(diff.sides().get(side).label())),
                tone,
                Distance.of(difference, diff.match().rules().singlePrecision()));
    }

    private void addHex(HexRow row, AttributePath firstDiffering, Tone tone) {
        if (rows.isEmpty() || !rows.getLast().label().equals(row.label())) {
            rows.add(DiffRow.of(
                    row.label(),
                    Optional.of(firstDiffering),
                    diff.cells(side -> stateOf(side)
                            .map(row::in)
                            .map(DiffRow.Cell::verbatim)
                            .orElseGet(() -> unknown(side))),
                    tone,
                    "at " + firstDiffering.steps().getLast().label()));
        }
    }

    private void addValues(AttributePath path, IntFunction<Optional<Value>> valueOf, Tone tone, String note) {
        List<DiffRow.Cell> cells = diff.cells(side -> stateOf(side).isEmpty()
                ? unknown(side)
                : DiffRow.Cell.of(valueOf.apply(side).orElse(null)));
        rows.add(DiffRow.of(labelUnderHeading(path), Optional.of(path), cells, tone, note));
    }

    private DiffRow.Cell unknown(int side) {
        boolean unrun = diff.sides().get(side).pass().isEmpty() && diff.mode() == DiffMode.PEERS;
        return DiffRow.Cell.plain(contrast.isUnreadable(side) ? "damaged" : unrun ? "not run" : "not logged");
    }

    private String labelUnderHeading(AttributePath path) {
        List<Step> steps = path.steps();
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
