package dev.rollscope.ui.debug.panels.statediff;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.statediff.StateDiff;
import dev.rollscope.analysis.statediff.StateDiffRow;
import dev.rollscope.analysis.statediff.StateDiffRow.CellText;
import dev.rollscope.analysis.statediff.StateDiffRow.Status;
import dev.rollscope.analysis.statediff.StateDiffValue;
import dev.rollscope.analysis.text.InputFormatter;
import dev.rollscope.model.Feature;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.Value;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.widget.StateValueFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The state diff at one cursor, laid out in columns and under headings. Building it reads states. */
public record StateDiffTableModel(List<Column> columns, List<StateDiffRow> rows, String remark) {
    private static final int MAX_ROWS = 20_000;
    private static final int MAX_VALUE_LENGTH = 200;
    /** More sides than this do not fit, so those with the same values share a column. */
    private static final int FEW_SIDES = 4;
    /** A longer path is split into a heading and a name, so that its end stays in sight. */
    private static final int SHORT_PATH = 24;

    /** One side, or several with the same values.
     *
     * @param cells the index of each of its sides in a row's cells
     * @param peerIndex of its first side
     */
    public record Column(List<String> sides, List<Integer> cells, int peerIndex) {
        String title() {
            return sides.getFirst() + (sides.size() == 1 ? "" : " and " + (sides.size() - 1) + " more");
        }

        /** Only a local attribute can vary among the sides of one column. */
        public CellText text(StateDiffRow row) {
            if (cell(row).isEmpty()) {
                return new CellText(row.cells().size() > 1 ? "varies" : "", false, 0, false);
            }
            List<CellText> texts = row.texts(MAX_VALUE_LENGTH);
            CellText own = texts.get(cells.getFirst());
            // A value that the other sides lack has no differing end to bring into view.
            boolean alone = texts.stream().filter(CellText::isValue).allMatch(own::equals);
            return alone ? new CellText(own.text(), own.isValue(), 0, false) : own;
        }

        /** What copying gives: never cut. */
        String wholeText(StateDiffRow row) {
            return switch (cell(row).orElse(StateDiffValue.Remark.NONE)) {
                case StateDiffValue.Logged(Value value) -> StateValueFormatter.whole(value);
                case StateDiffValue.Formatted(String _, Value value) -> StateValueFormatter.whole(value);
                case StateDiffValue.Remark _ -> text(row).text();
            };
        }

        private Optional<StateDiffValue> cell(StateDiffRow row) {
            List<StateDiffValue> distinct = cells.stream()
                    .filter(index -> index < row.cells().size())
                    .map(row.cells()::get)
                    .distinct()
                    .toList();
            return distinct.size() == 1 ? Optional.of(distinct.getFirst()) : Optional.empty();
        }
    }

    public static StateDiffTableModel at(Cursor cursor, StateDiffMode mode, boolean everything) {
        StateDiffMode.Selection selection = mode.select(cursor);
        List<ComparisonSide> sides = selection.sides();
        if (sides.isEmpty()) {
            return new StateDiffTableModel(List.of(), List.of(), selection.remark());
        }
        StateDiff diff = diffAt(cursor, mode);
        List<StateDiffRow> rows = new ArrayList<>();
        if (sides.stream().anyMatch(side -> side.peer().recording().holds(Feature.HASHES))) {
            rows.add(diff.hashRow());
        }
        addAttributes(
                everything || sides.size() == 1 ? diff.allAttributeRows(MAX_ROWS) : diff.differingAttributeRows(),
                rows);
        if (mode == StateDiffMode.PEERS) {
            addLaterStates(cursor, rows);
            addSection("Real inputs", diff.inputRows(), rows);
            cursor.document().match().inputLogs().forEach(log -> addInputLog(cursor, log, rows));
        }
        List<Column> columns = groupSides(sides.size(), rows).stream()
                .map(group -> new Column(
                        group.stream().map(side -> sides.get(side).label()).toList(),
                        group,
                        cursor.document().indexOf(sides.get(group.getFirst()).peer())))
                .toList();
        var problem = diff.problems().stream().findFirst().map(Object::toString);
        return new StateDiffTableModel(columns, rows, problem.orElse(selection.remark()));
    }

    private static StateDiff diffAt(Cursor cursor, StateDiffMode mode) {
        var sides = mode.select(cursor).sides();
        return new StateDiff(
                cursor.document().comparison(), cursor.frame(), sides, side -> mode.mustAgree(cursor, side));
    }

    private static void addSection(String title, List<StateDiffRow> section, List<StateDiffRow> rows) {
        if (!section.isEmpty()) {
            rows.add(StateDiffRow.section(title));
            rows.addAll(section);
        }
    }

    private static void addAttributes(List<StateDiffRow> attributes, List<StateDiffRow> rows) {
        String heading = "";
        for (StateDiffRow row : attributes) {
            List<PathStep> steps = row.path()
                    .filter(path -> path.toString().equals(row.label()))
                    .map(AttributePath::steps)
                    .orElse(List.of());
            boolean split = steps.size() > 1
                    && row.label().length() > SHORT_PATH
                    && steps.getFirst().label().length() > SHORT_PATH / 2;
            String wanted = split ? steps.getFirst().label() : "";
            if (!wanted.equals(heading)) {
                rows.add(StateDiffRow.section(split ? wanted : "Top level"));
                heading = wanted;
            }
            String label = split
                    ? new AttributePath(steps.subList(1, steps.size())).toString()
                    : steps.size() == 1 ? steps.getFirst().label() : row.label();
            rows.add(new StateDiffRow(label, row.path(), row.cells(), row.status(), row.note()));
        }
    }

    /** If the divergence's frame has no states, shows those of the next frame that has. */
    private static void addLaterStates(Cursor cursor, List<StateDiffRow> rows) {
        var divergence = cursor.document().analysis().divergence();
        divergence
                .filter(first -> first.frame() == cursor.frame())
                .map(Divergence::laterStates)
                .ifPresent(later -> {
                    Cursor there = Cursor.at(cursor.document(), later.frame(), cursor.peerIndex());
                    rows.add(StateDiffRow.section("Nearest states, at frame " + later.frame()));
                    addAttributes(diffAt(there, StateDiffMode.PEERS).differingAttributeRows(), rows);
                });
    }

    /** A log of the whole match's inputs is not a side, so its values go in the first side's column. */
    private static void addInputLog(Cursor cursor, Peer log, List<StateDiffRow> rows) {
        Match match = cursor.document().match();
        rows.add(StateDiffRow.section(
                "Real inputs, from " + log.recording().origin().file()));
        log.realInputs(cursor.frame(), false).forEach((player, input) -> {
            StateDiffValue cell = new StateDiffValue.Formatted(InputFormatter.of(input, List.of()), input);
            rows.add(new StateDiffRow(match.playerName(player), Optional.empty(), List.of(cell), Status.PLAIN, ""));
        });
    }

    /** The indices of each column's sides, with the majority first. */
    private static List<List<Integer>> groupSides(int sides, List<StateDiffRow> rows) {
        Stream<Integer> indices = IntStream.range(0, sides).boxed();
        if (sides <= FEW_SIDES) {
            return indices.map(List::of).toList();
        }
        List<StateDiffRow> compared = rows.stream()
                .filter(row -> row.status() != Status.LOCAL && row.cells().size() == sides)
                .toList();
        Function<Integer, List<?>> valuesOf =
                side -> compared.stream().map(row -> row.cells().get(side)).toList();
        return indices.collect(groupingBy(valuesOf, LinkedHashMap::new, toList())).values().stream()
                .sorted(comparingInt(group -> -group.size()))
                .toList();
    }
}
