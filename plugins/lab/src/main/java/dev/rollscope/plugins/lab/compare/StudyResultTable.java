package dev.rollscope.plugins.lab.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The result of a study, for a table or a chart.
 *
 * @param note what was played, and how to read the figures
 */
public record StudyResultTable(NetcodeStudy study, List<StudyFigure> columns, List<Row> rows, String note) {
    /** One setting, with a value for each column. */
    public record Row(String name, List<Double> values) {}

    /** The table as text, with the headings in its first row. */
    public List<List<String>> cells(
            Function<StudyFigure, String> heading, BiFunction<StudyFigure, Double, String> cell) {
        List<List<String>> table = new ArrayList<>();
        table.add(Stream.concat(Stream.of(study.setting), columns.stream().map(heading))
                .toList());
        for (Row row : rows) {
            Stream<String> values =
                    IntStream.range(0, columns.size()).mapToObj(at -> cell.apply(columns.get(at), row.values.get(at)));
            table.add(Stream.concat(Stream.of(row.name), values).toList());
        }
        return table;
    }
}
