package dev.rollscope.plugins.dashboard.compare;

import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.UiFactory;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;

/** A row for each figure and a column for each side. */
final class MetricComparisonTable {
    private static final double ROW_HEIGHT = 38;

    private final TableView<MetricComparison.Row> table;

    MetricComparisonTable(Consumer<MetricComparison.Row> onPick) {
        table = DenseTable.table("matchup", (_, _) -> {}, onPick);
        table.setFixedCellSize(ROW_HEIGHT);
        table.setColumnResizePolicy(TableView.UNCONSTRAINED_RESIZE_POLICY);
    }

    TableView<MetricComparison.Row> view() {
        return table;
    }

    void show(MetricComparison comparison, PerformanceBudget budget, MetricComparison.Row picked) {
        table.getItems().clear();
        table.getColumns()
                .setAll(List.of(DenseTable.<MetricComparison.Row>column(
                        "", 120, 160, () -> DenseTable.Cell.text(MetricComparison.Row::title))));
        for (int at = 0; at < comparison.groups().size(); at++) {
            int place = at;
            MetricComparison.Group group = comparison.groups().get(at);
            Map<Metric, Long> over = budget.check(group.logs()).stream()
                    .filter(check -> check.result() == PerformanceBudget.Result.OVER)
                    .collect(Collectors.groupingBy(PerformanceBudget.Check::metric, Collectors.counting()));
            TableColumn<MetricComparison.Row, MetricComparison.Row> column =
                    DenseTable.column("", 120, 0, () -> cell(comparison, place, over));
            column.prefWidthProperty()
                    .bind(table.widthProperty()
                            .map(width -> Math.max(
                                    165,
                                    (width.doubleValue() - 184)
                                            / comparison.groups().size())));
            VBox heading =
                    new VBox(UiFactory.label(group.title(), "strong"), UiFactory.label(group.size(), "tile-note"));
            heading.setAlignment(Pos.CENTER_LEFT);
            column.setGraphic(heading);
            table.getColumns().add(column);
        }
        table.getItems().setAll(comparison.rows());
        table.getSelectionModel().select(picked);
    }

    private static DenseTable.Cell<MetricComparison.Row> cell(
            MetricComparison comparison, int side, Map<Metric, Long> overBudget) {
        Label value = UiFactory.rigid(UiFactory.label("", "strong"));
        Label change = UiFactory.label("", "change");
        Label spread = UiFactory.label("", "tile-note");
        Label over = UiFactory.rigid(UiFactory.label("", "complaint", "change"));
        VBox node = new VBox(UiFactory.row(7, value, change), UiFactory.row(7, spread, over));
        node.setAlignment(Pos.CENTER_LEFT);
        return new DenseTable.Cell<>(node, row -> {
            MetricComparison.Cell cell = row.cells().get(side);
            long breaches = row.metric().map(overBudget::get).orElse(0L);
            value.setText(cell.percentiles().isEmpty() ? "–" : row.unit().text(cell.value()));
            change.setText(cell.change());
            UiFactory.setState(change, MetricComparison.Trend.class, cell.trend());
            over.setText(breaches == 0 ? "" : breaches + " over budget");
            spread.setText(cell.percentiles()
                    .map(of -> describe(comparison, row, of, breaches > 0))
                    .orElse(""));
        });
    }

    private static String describe(
            MetricComparison comparison, MetricComparison.Row row, Percentiles spread, boolean brief) {
        if (brief) {
            return Wording.count(spread.count(), comparison.ofBuilds() ? "log" : "peer") + ",";
        }
        boolean moreIsBetter = row.metric().filter(Metric::moreIsBetter).isPresent();
        if (!comparison.ofBuilds()) {
            return spread.count() == 1
                    ? "1 peer"
                    : Wording.count(spread.count(), "peer") + ", best "
                            + row.unit().text(moreIsBetter ? spread.max() : spread.min());
        }
        return Wording.count(spread.count(), "log") + ", "
                + (moreIsBetter
                        ? "least " + row.unit().text(spread.min())
                        : "p95 " + row.unit().text(spread.p95()));
    }
}
