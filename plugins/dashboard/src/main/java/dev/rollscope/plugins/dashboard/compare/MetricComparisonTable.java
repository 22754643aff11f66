package dev.rollscope.plugins.dashboard.compare;

import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.plugins.dashboard.compare.MetricComparison.Row;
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

/** The table of a comparison: a row for each figure, and a column for each group of logs. */
final class MetricComparisonTable {
    private static final double ROW_HEIGHT = 38;

    final TableView<Row> view;

    MetricComparisonTable(Consumer<Row> onPick) {
        view = DenseTable.table("comparison", (_, _) -> {}, onPick);
        view.setFixedCellSize(ROW_HEIGHT);
        view.setColumnResizePolicy(TableView.UNCONSTRAINED_RESIZE_POLICY);
    }

    void show(MetricComparison comparison, PerformanceBudget budget, Row picked) {
        view.getItems().clear();
        view.getColumns().setAll(List.of(DenseTable.<Row>column("", 120, 160, () -> DenseTable.Cell.text(Row::title))));
        int groups = comparison.groups().size();
        for (int at = 0; at < groups; at++) {
            int place = at;
            MetricComparison.Group group = comparison.groups().get(at);
            Map<Metric, Long> over = budget.check(group.logs()).stream()
                    .filter(check -> check.result() == PerformanceBudget.Result.OVER)
                    .collect(Collectors.groupingBy(PerformanceBudget.Check::metric, Collectors.counting()));
            TableColumn<Row, Row> column = DenseTable.column("", 120, 0, () -> cell(comparison, place, over));
            column.prefWidthProperty()
                    .bind(view.widthProperty().map(width -> Math.max(165, (width.doubleValue() - 184) / groups)));
            VBox heading =
                    new VBox(UiFactory.label(group.title(), "strong"), UiFactory.label(group.size(), "tile-note"));
            heading.setAlignment(Pos.CENTER_LEFT);
            column.setGraphic(heading);
            view.getColumns().add(column);
        }
        view.getItems().setAll(comparison.rows());
        view.getSelectionModel().select(picked);
    }

    private static DenseTable.Cell<Row> cell(MetricComparison comparison, int group, Map<Metric, Long> overBudget) {
        Label value = UiFactory.rigid(UiFactory.label("", "strong"));
        Label change = UiFactory.label("", "change");
        Label spread = UiFactory.label("", "tile-note");
        Label over = UiFactory.rigid(UiFactory.label("", "budget-error", "change"));
        VBox node = new VBox(UiFactory.row(7, value, change), UiFactory.row(7, spread, over));
        node.setAlignment(Pos.CENTER_LEFT);
        return new DenseTable.Cell<>(node, row -> {
            MetricComparison.Cell cell = row.cells().get(group);
            long breaches = row.metric().map(overBudget::get).orElse(0L);
            value.setText(row.unit().text(cell.value()));
            change.setText(cell.change());
            UiFactory.setState(change, MetricComparison.Trend.class, cell.trend());
            over.setText(breaches == 0 ? "" : breaches + " over budget");
            spread.setText(cell.percentiles()
                    .map(of -> describe(comparison, row, of, breaches > 0))
                    .orElse(""));
        });
    }

    private static String describe(MetricComparison comparison, Row row, Percentiles spread, boolean overBudget) {
        String count = Wording.count(spread.count(), comparison.ofBuilds() ? "log" : "peer");
        boolean moreIsBetter = row.metric().filter(Metric::moreIsBetter).isPresent();
        if (overBudget) {
            return count + ",";
        } else if (comparison.ofBuilds()) {
            return count
                    + (moreIsBetter ? ", lowest " : ", p95 ")
                    + row.unit().text(moreIsBetter ? spread.min() : spread.p95());
        }
        return spread.count() == 1
                ? count
                : count + ", best " + row.unit().text(moreIsBetter ? spread.max() : spread.min());
    }
}
