package dev.rollscope.ui.debug;

import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.compare.Difference;
import dev.rollscope.analysis.compare.InputContrast;
import dev.rollscope.analysis.compare.Probes;
import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.diff.Aligned;
import dev.rollscope.analysis.diff.Mismatch;
import dev.rollscope.analysis.diff.Quirks;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.Distance;
import dev.rollscope.analysis.text.HexRow;
import dev.rollscope.analysis.text.InputWords;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Hash;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Value;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.widget.ValueText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of the state diff at one cursor. Building it reads states. */
final class DiffTable {
    private static final int MAX_ROWS = 20_000;
    private static final int LOCAL_ROWS = 20;
    private static final int FEW_PROBES = 12;
    /** A longer path is split into a heading and a name, so that its end stays in sight. */
    private static final int SHORT_PATH = 24;

    record Column(String title, int peerIndex) {}

    private final Cursor cursor;
    private final DiffMode mode;
    private final DiffMode.Selection selection;
    private final Contrast contrast;
    private final Contrast settled;
    private final List<DiffRow> rows = new ArrayList<>();
    private String heading = "";

    DiffTable(Cursor cursor, DiffMode mode, boolean everything) {
        this.cursor = cursor;
        this.mode = mode;
        selection = mode.select(cursor);
        Comparison comparison = cursor.document().comparison();
        List<Side> counting = selection.sides().stream().filter(this::counts).toList();
        contrast = comparison.contrast(selection.sides());
        settled = counting.size() == selection.sides().size() ? contrast : comparison.contrast(counting);
        if (!selection.sides().isEmpty()) {
            addHash();
            addState(everything);
            addInputs();
            addInputLogs();
            addProbes(everything);
        }
    }

    /** Whether a difference with this side is a fault rather than something to be expected. */
    private boolean counts(Side side) {
        return switch (mode) {
            case PEERS -> DiffMode.isSettled(side);
            case RESTORE -> true;
            case PASSES ->
                cursor.document()
                        .analysis()
                        .divergence()
                        .filter(first -> first.contradiction() != null && first.frame() == cursor.frame())
                        .isPresent();
            case PREVIOUS -> false;
        };
    }

    List<Column> columns() {
        return selection.sides().stream()
                .map(side -> new Column(side.label(), cursor.document().indexOf(side.peer())))
                .toList();
    }

    List<DiffRow> rows() {
        return rows;
    }

    String remark() {
        return contrast.problems().isEmpty()
                ? selection.remark()
                : contrast.problems().getFirst().toString();
    }

    private void addHash() {
        if (selection.sides().stream().anyMatch(side -> side.peer().recording().holds(Feature.HASHES))) {
            List<@Nullable Hash> hashes = new ArrayList<>();
            selection.sides().forEach(side -> hashes.add(side.hash()));
            Tone tone = tone(
                    settled.judge().hashes() == Agreement.DIFFERS,
                    contrast.judge().hashes() == Agreement.DIFFERS);
            rows.add(hashRow("hash", hashes, tone, tone == Tone.PLAIN ? "" : "≠"));
        }
    }

    private static DiffRow hashRow(String label, List<@Nullable Hash> hashes, Tone tone, String note) {
        List<DiffRow.Cell> cells = new ArrayList<>();
        for (Hash hash : hashes) {
            cells.add(
                    hash == null
                            ? DiffRow.Cell.plain("–")
                            : new DiffRow.Cell(hash.text(), "", new Value.Text(hash.text())));
        }
        return new DiffRow(label, Optional.empty(), tone == Tone.PLAIN ? cells : DiffRow.marked(cells), tone, note);
    }

    private static Tone tone(boolean fault, boolean differs) {
        return fault ? Tone.DIFFERS : differs ? Tone.CHANGED : Tone.PLAIN;
    }

    private void addState(boolean everything) {
        List<@Nullable Value> states = new ArrayList<>();
        IntStream.range(0, selection.sides().size()).forEach(side -> states.add(contrast.state(side)));
        Aligned root =
                Aligned.at(AttributePath.ROOT, cursor.document().match().rules().mask(), states);
        Set<AttributePath> faults =
                settled.mismatches().stream().map(Mismatch::path).collect(Collectors.toSet());
        Map<AttributePath, Mismatch> mismatches = new LinkedHashMap<>();
        contrast.mismatches().forEach(mismatch -> mismatches.put(mismatch.path(), mismatch));
        if (everything) {
            addAll(root, mismatches, faults);
            return;
        }
        mismatches.values().stream().limit(MAX_ROWS).forEach(mismatch -> addMismatch(mismatch, faults));
        if (mismatches.isEmpty()) {
            addAgreement();
        }
        IntStream.range(1, states.size())
                .boxed()
                .flatMap(side -> Stream.ofNullable(contrast.align(0, side)))
                .flatMap(pair -> Quirks.of(pair).local().stream())
                .distinct()
                .limit(LOCAL_ROWS)
                .forEach(path -> addValues(path, valuesAt(path), Tone.LOCAL, "local"));
    }

    private void addAgreement() {
        long readable = IntStream.range(0, selection.sides().size())
                .filter(side -> contrast.state(side) != null)
                .count();
        boolean compared = contrast.judge().states().isAnswer();
        List<DiffRow.Cell> cells = IntStream.range(0, selection.sides().size())
                .mapToObj(side -> DiffRow.Cell.plain(
                        contrast.state(side) == null
                                ? unknown(side)
                                : compared && readable > 1 ? "the same" : "logged"))
                .toList();
        rows.add(new DiffRow("state", Optional.empty(), cells, Tone.PLAIN, ""));
    }

    private void addAll(Aligned parent, Map<AttributePath, Mismatch> mismatches, Set<AttributePath> faults) {
        for (Aligned node : parent.children()) {
            if (rows.size() >= MAX_ROWS) {
                return;
            }
            Mismatch mismatch = mismatches.get(node.path());
            if (mismatch != null) {
                addMismatch(mismatch, faults);
            } else if (!node.branches() || node.children().isEmpty()) {
                addValues(
                        node.path(),
                        node.sides(),
                        node.isLocal() ? Tone.LOCAL : Tone.PLAIN,
                        node.isLocal() ? "local" : "");
            }
            addAll(node, mismatches, faults);
        }
    }

    private void addMismatch(Mismatch mismatch, Set<AttributePath> faults) {
        Optional<HexRow> hex = IntStream.range(0, selection.sides().size())
                .boxed()
                .flatMap(side -> HexRow.around(mismatch.path(), contrast.state(side)).stream())
                .findFirst();
        if (hex.isPresent()) {
            addHex(hex.get(), mismatch.path(), tone(faults.contains(mismatch.path()), true));
        } else {
            addNamed(mismatch, faults);
        }
    }

    private void addHex(HexRow row, AttributePath firstDiffering, Tone tone) {
        if (rows.isEmpty() || !rows.getLast().label().equals(row.label())) {
            List<DiffRow.Cell> cells = IntStream.range(0, selection.sides().size())
                    .mapToObj(side -> Optional.ofNullable(contrast.state(side))
                            .map(row::in)
                            .map(text -> new DiffRow.Cell(text, "", new Value.Text(text)))
                            .orElseGet(() -> DiffRow.Cell.plain(unknown(side))))
                    .toList();
            rows.add(new DiffRow(
                    row.label(),
                    Optional.of(firstDiffering),
                    DiffRow.marked(cells),
                    tone,
                    "at " + firstDiffering.steps().getLast().label()));
        }
    }

    private void addNamed(Mismatch mismatch, Set<AttributePath> faults) {
        Difference difference = contrast.describe(mismatch);
        List<@Nullable Value> values = new ArrayList<>();
        selection.sides().forEach(side -> values.add(difference.values().get(side.label())));
        String note = Distance.of(difference, cursor.document().match().rules().singlePrecision());
        addValues(mismatch.path(), values, tone(faults.contains(mismatch.path()), true), note);
    }

    private List<@Nullable Value> valuesAt(AttributePath path) {
        List<@Nullable Value> values = new ArrayList<>();
        for (int side = 0; side < selection.sides().size(); side++) {
            Value state = contrast.state(side);
            values.add(state == null ? null : path.in(state));
        }
        return values;
    }

    private void addValues(AttributePath path, List<@Nullable Value> values, Tone tone, String note) {
        List<DiffRow.Cell> cells = new ArrayList<>();
        for (int side = 0; side < values.size(); side++) {
            Value value = values.get(side);
            cells.add(
                    value != null
                            ? cell(value)
                            : DiffRow.Cell.plain(contrast.state(side) == null ? unknown(side) : "absent"));
        }
        boolean marked = tone == Tone.DIFFERS || tone == Tone.CHANGED;
        rows.add(new DiffRow(
                labelUnderHeading(path), Optional.of(path), marked ? DiffRow.marked(cells) : cells, tone, note));
    }

    private static DiffRow.Cell cell(Value value) {
        return new DiffRow.Cell(ValueText.of(value), "", value);
    }

    private String unknown(int side) {
        return contrast.isUnreadable(side)
                ? "damaged"
                : selection.sides().get(side).pass().isEmpty() && mode == DiffMode.PEERS ? "not run" : "not logged";
    }

    private String labelUnderHeading(AttributePath path) {
        List<Step> steps = path.steps();
        boolean split = steps.size() > 1
                && path.toString().length() > SHORT_PATH
                && steps.getFirst().label().length() > 12;
        String wanted = split ? steps.getFirst().label() : "";
        if (!wanted.equals(heading)) {
            rows.add(DiffRow.section(split ? wanted : "Top level"));
            heading = wanted;
        }
        return split
                ? new AttributePath(steps.subList(1, steps.size())).toString()
                : steps.size() == 1 ? steps.getFirst().label() : path.toString();
    }

    private void addInputs() {
        List<Difference> differences = mode == DiffMode.PEERS
                ? new InputContrast(cursor.document().match(), cursor.frame()).differences()
                : List.of();
        if (!differences.isEmpty()) {
            rows.add(DiffRow.section("Real inputs"));
        }
        for (Difference difference : differences) {
            List<DiffRow.Cell> cells = selection.sides().stream()
                    .map(side -> Optional.ofNullable(difference.values().get(side.label()))
                            .map(DiffTable::cell)
                            .orElse(DiffRow.Cell.plain("absent")))
                    .toList();
            rows.add(new DiffRow(
                    difference.path().toString(), Optional.empty(), DiffRow.marked(cells), Tone.CHANGED, "≠"));
        }
    }

    /** A log of the whole match's inputs is no side, so its values stand in the first column. */
    private void addInputLogs() {
        Match match = cursor.document().match();
        for (Peer log : mode == DiffMode.PEERS ? match.inputLogs() : List.<Peer>of()) {
            rows.add(DiffRow.section(
                    "Real inputs, from " + log.recording().origin().file()));
            log.realInputs(cursor.frame(), false)
                    .forEach((player, input) -> rows.add(new DiffRow(
                            match.playerName(player),
                            Optional.empty(),
                            List.of(new DiffRow.Cell(InputWords.of(input, List.of()), "", input)),
                            Tone.PLAIN,
                            "")));
        }
    }

    private void addProbes(boolean everything) {
        List<Probes.Row> probes = mode == DiffMode.PREVIOUS || mode == DiffMode.RESTORE
                ? List.of()
                : Probes.of(selection.sides()).rows();
        if (!probes.isEmpty()) {
            rows.add(DiffRow.section("Probes inside the frame"));
        }
        boolean fault = Probes.of(settled.sides()).firstDiffering().isPresent();
        boolean seen = false;
        // A few that agree show how far the frame got. Hundreds would bury the one that differs.
        boolean all = everything || probes.size() <= FEW_PROBES;
        if (!all) {
            rows.set(rows.size() - 1, DiffRow.section("Probes that differ, of " + Words.number(probes.size())));
        }
        for (Probes.Row probe : probes.stream()
                .filter(row -> all || row.differs())
                .limit(MAX_ROWS)
                .toList()) {
            Tone tone = tone(fault && probe.differs(), probe.differs());
            rows.add(hashRow(probe.name(), probe.hashes(), tone, !probe.differs() ? "" : seen ? "≠" : "first"));
            seen |= probe.differs();
        }
    }
}
