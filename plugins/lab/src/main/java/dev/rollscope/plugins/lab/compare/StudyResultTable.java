package dev.rollscope.plugins.lab.compare;

import java.util.List;
import java.util.Locale;

/**
 * The result of a {@link NetcodeStudy}, for a table or a chart.
 *
 * @param setting what the rows differ in, such as "Input delay"
 * @param note what was played, and how to read the figures
 */
public record StudyResultTable(String title, String setting, List<Column> columns, List<Row> rows, String note) {
    /**
     * One figure.
     *
     * @param unit empty for a plain count
     * @param decimals how many are worth showing
     * @param measured whether it comes from this machine's clock, and so differs from run to run
     */
    public record Column(String name, String unit, int decimals, boolean measured) {
        public String format(double value) {
            return String.format(Locale.ROOT, "%,." + decimals + "f", value);
        }
    }

    /** With a value for each column. */
    public record Row(String name, List<Double> values) {}
}
