package dev.rollscope.plugins.dashboard.compare;

import dev.rollscope.analysis.peer.Percentiles;
import dev.rollscope.analysis.performance.Budget;
import dev.rollscope.analysis.performance.Figure;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.plugins.dashboard.model.Matchup;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Nodes;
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
final class MatchupTable {
    private static final double ROW_HEIGHT = 38;

    private final TableView<Matchup.Row> table;

    MatchupTable(Consumer<Matchup.Row> onPick) {
        table = Grid.table("matchup", (_, _) -> {}, onPick);
        table.setFixedCellSize(ROW_HEIGHT);
        table.setColumnResizePolicy(TableView.UNCONSTRAINED_RESIZE_POLICY);
    }

    TableView<Matchup.Row> view() {
        return table;
    }

    void show(Matchup matchup, Budget budget, Matchup.Row picked) {
        table.getItems().clear();
        table.getColumns()
                .setAll(List.of(Grid.<Matchup.Row>column("", 120, 160, () -> Grid.Cell.text(Matchup.Row::title))));
        for (int at = 0; at < matchup.sides().size(); at++) {
            int place = at;
            Matchup.Side side = matchup.sides().get(at);
            Map<Figure, Long> over = budget.check(side.logs()).stream()
                    .filter(check -> check.result() == Budget.Result.OVER)
                    .collect(Collectors.groupingBy(Budget.Check::figure, Collectors.counting()));
            TableColumn<Matchup.Row, Matchup.Row> column = Grid.column("", 120, 0, () -> cell(matchup, place, over));
            column.prefWidthProperty()
                    .bind(table.widthProperty()
                            .map(width -> Math.max(
                                    165,
                                    (width.doubleValue() - 184)
                                            / matchup.sides().size())));
            VBox heading = new VBox(Nodes.label(side.title(), "strong"), Nodes.label(side.size(), "tile-note"));
            heading.setAlignment(Pos.CENTER_LEFT);
            column.setGraphic(heading);
            table.getColumns().add(column);
        }
        table.getItems().setAll(matchup.rows());
        table.getSelectionModel().select(picked);
    }

    private static Grid.Cell<Matchup.Row> cell(Matchup matchup, int side, Map<Figure, Long> overBudget) {
        Label value = Nodes.rigid(Nodes.label("", "strong"));
        Label change = Nodes.label("", "change");
        Label spread = Nodes.label("", "tile-note");
        Label over = Nodes.rigid(Nodes.label("", "complaint", "change"));
        VBox node = new VBox(Nodes.row(7, value, change), Nodes.row(7, spread, over));
        node.setAlignment(Pos.CENTER_LEFT);
        return new Grid.Cell<>(node, row -> {
            Matchup.Cell cell = row.cells().get(side);
            long breaches = row.figure().map(overBudget::get).orElse(0L);
            value.setText(cell.spread().isEmpty() ? "–" : row.unit().text(cell.value()));
            change.setText(cell.change());
            Nodes.mark(change, Matchup.Trend.class, cell.trend());
            over.setText(breaches == 0 ? "" : breaches + " over budget");
            spread.setText(cell.spread()
                    .map(of -> describe(matchup, row, of, breaches > 0))
                    .orElse(""));
        });
    }

    private static String describe(Matchup matchup, Matchup.Row row, Percentiles spread, boolean brief) {
        if (brief) {
            return Words.count(spread.count(), matchup.ofBuilds() ? "log" : "peer") + ",";
        }
        boolean moreIsBetter = row.figure().filter(Figure::moreIsBetter).isPresent();
        if (!matchup.ofBuilds()) {
            return spread.count() == 1
                    ? "1 peer"
                    : Words.count(spread.count(), "peer") + ", best "
                            + row.unit().text(moreIsBetter ? spread.max() : spread.min());
        }
        return Words.count(spread.count(), "log") + ", "
                + (moreIsBetter
                        ? "least " + row.unit().text(spread.min())
                        : "p95 " + row.unit().text(spread.p95()));
    }
}
