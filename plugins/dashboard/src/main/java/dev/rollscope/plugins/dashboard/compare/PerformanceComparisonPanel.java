package dev.rollscope.plugins.dashboard.compare;

import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.plugins.dashboard.chart.ChartCard;
import dev.rollscope.plugins.dashboard.chart.CostHistogramChart;
import dev.rollscope.plugins.dashboard.compare.PerformanceComparison.Row;
import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.BarChart;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;

/** Shows a comparison: its table, charts of the selected row and of the frame costs, and its notes. */
final class PerformanceComparisonPanel extends SplitPane {
    private final ObservableValue<PerformanceBudget> budget;
    private final FigureTable table = new FigureTable(this::pick);
    private final Label legend = BasicWidgetFactory.label("", "muted", "small");
    private final ChartCard spread;
    private final ChartCard histogram;
    private final VBox notes = BasicWidgetFactory.styled(new VBox(6), "notes");
    private Optional<PerformanceComparison> comparison = Optional.empty();
    private String picked = PerformanceFigure.FRAME_COST_P95.title();

    PerformanceComparisonPanel(View.Context context, ObservableValue<PerformanceBudget> budget) {
        this.budget = budget;
        // Saved layouts refer to cards by these ids.
        spread = new ChartCard(context, "matchup-spread", "Spread");
        histogram = new ChartCard(context, "matchup-histogram", "Frames by cost");
        notes.setId("comparison-notes");

        Background background = context.state().background();
        Node save = ChartCard.saveMenu(
                "save-comparison",
                () -> ScreenContentExporter.savePng(this, "comparison", background),
                () -> comparison.ifPresent(shown -> ScreenContentExporter.saveCsv(
                        this, "comparison", background, () -> shown.table(shown.rows()))));
        ScreenContentExporter.offerCopy(
                table.view, () -> comparison.stream().flatMap(shown -> shown.table(shown.rows())));
        Node notesCard = new PanelCard("matchup-remarks", "Notes", BasicWidgetFactory.scroller(notes));
        SplitPane beside = BasicWidgetFactory.splitColumn(List.of(spread.card, histogram.card, notesCard), 0.34, 0.68);
        getItems().addAll(new PanelCard("matchup-figures", "Figures", table.view, legend, save), beside);
        setDividerPositions(0.64);
        budget.subscribe(_ -> comparison.ifPresent(this::show));
    }

    void show(PerformanceComparison next) {
        comparison = Optional.of(next);
        String legendOfBuilds = "Each group's median log, compared with the previous build on the same platform";
        legend.setText(
                next.ofBuilds() ? legendOfBuilds : "The worst peer of each whole match, compared with this match");
        next.rows().stream()
                .filter(row -> row.title().equals(picked))
                .findFirst()
                .or(() -> next.rows().stream().findFirst())
                .ifPresent(row -> {
                    table.show(next, budget.getValue(), row);
                    pick(row);
                });
        List<CostHistogramChart.Layer> layers = next.groups().stream()
                .map(group -> new CostHistogramChart.Layer(
                        group.title(),
                        palette -> SpreadChart.colorOf(group, palette),
                        group.frameCosts(),
                        Optional.empty()))
                .toList();
        if (layers.stream().allMatch(layer -> layer.histogram().frames() == 0)) {
            histogram.explain("None of these logs has costs.");
        } else {
            histogram.show(new CostHistogramChart(layers, budget.getValue()));
        }
        notes.getChildren().clear();
        next.notes().forEach(note -> notes.getChildren().add(BasicWidgetFactory.paragraph(note, "muted")));
    }

    private void pick(PerformanceComparison.Row row) {
        picked = row.title();
        comparison.ifPresent(shown -> spread.show(new SpreadChart(shown, row, budget.getValue())));
    }

    /** One row of a comparison: a dot for each log, and a bar for each group. */
    private record SpreadChart(
            PerformanceComparison comparison, PerformanceComparison.Row row, PerformanceBudget budget)
            implements ChartCard.Chart {
        /** A group that is compared with a baseline stands out from it. */
        static Color colorOf(PerformanceComparison.Group group, ColorPalette palette) {
            return group.baseline().isPresent() ? palette.accent() : palette.muted();
        }

        @Override
        public double minHeight() {
            return 23 + 16 * comparison.groups().size();
        }

        @Override
        public String caption() {
            return row.title()
                    + (comparison.ofBuilds() ? ": each log, and their median" : ": each peer, and the worst");
        }

        @Override
        public void paint(CanvasPen pen) {
            List<BarChart.Bar> bars = new ArrayList<>();
            for (PerformanceComparison.Group group : comparison.groups()) {
                PerformanceComparison.Cell cell = row.cells().get(bars.size());
                Color color = pen.palette().tint(colorOf(group, pen.palette()), 0.45);
                bars.add(new BarChart.Bar(
                        group.title(), List.of(new BarChart.Segment(cell.value(), color)), cell.values()));
            }
            double limit = row.figure().map(budget.limits()::get).orElse(Double.NaN);
            DoubleFunction<String> format =
                    value -> Double.isNaN(value) ? "no value" : row.unit().text(value);
            new BarChart(bars, format, limit).paint(pen, 4, pen.height() - 4);
        }

        @Override
        public Stream<List<String>> table() {
            return comparison.table(List.of(row));
        }
    }

    /** The table of a comparison: a row for each figure, and a column for each group of logs. */
    private static final class FigureTable {
        private static final double ROW_HEIGHT = 38;

        final TableView<Row> view;

        FigureTable(Consumer<Row> onPick) {
            view = CompactTableViewFactory.table("comparison", (_, _) -> {}, onPick);
            view.setFixedCellSize(ROW_HEIGHT);
            view.setColumnResizePolicy(TableView.UNCONSTRAINED_RESIZE_POLICY);
        }

        void show(PerformanceComparison comparison, PerformanceBudget budget, Row picked) {
            view.getItems().clear();
            view.getColumns()
                    .setAll(List.of(CompactTableViewFactory.<Row>column(
                            "", 120, 160, () -> CompactTableViewFactory.Cell.text(Row::title))));
            int groups = comparison.groups().size();
            for (int at = 0; at < groups; at++) {
                int place = at;
                PerformanceComparison.Group group = comparison.groups().get(at);
                Map<PerformanceFigure, Long> over = budget.check(group.logs()).stream()
                        .filter(check -> check.result() == PerformanceBudget.Result.OVER)
                        .collect(Collectors.groupingBy(PerformanceBudget.Check::figure, Collectors.counting()));
                TableColumn<Row, Row> column =
                        CompactTableViewFactory.column("", 120, 0, () -> cell(comparison, place, over));
                column.prefWidthProperty()
                        .bind(view.widthProperty().map(width -> Math.max(165, (width.doubleValue() - 184) / groups)));
                VBox heading = new VBox(
                        BasicWidgetFactory.label(group.title(), "strong"),
                        BasicWidgetFactory.label(group.size(), "tile-note"));
                heading.setAlignment(Pos.CENTER_LEFT);
                column.setGraphic(heading);
                view.getColumns().add(column);
            }
            view.getItems().setAll(comparison.rows());
            view.getSelectionModel().select(picked);
        }

        private static CompactTableViewFactory.Cell<Row> cell(
                PerformanceComparison comparison, int group, Map<PerformanceFigure, Long> overBudget) {
            Label value = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "strong"));
            Label change = BasicWidgetFactory.label("", "change");
            Label spread = BasicWidgetFactory.label("", "tile-note");
            Label over = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "budget-error", "change"));
            VBox node = new VBox(BasicWidgetFactory.row(7, value, change), BasicWidgetFactory.row(7, spread, over));
            node.setAlignment(Pos.CENTER_LEFT);
            return new CompactTableViewFactory.Cell<>(node, row -> {
                PerformanceComparison.Cell cell = row.cells().get(group);
                long breaches = row.figure().map(overBudget::get).orElse(0L);
                value.setText(row.unit().text(cell.value()));
                change.setText(cell.change());
                BasicWidgetFactory.setState(change, PerformanceComparison.Trend.class, cell.trend());
                over.setText(breaches == 0 ? "" : breaches + " over budget");
                spread.setText(cell.percentiles()
                        .map(of -> describe(comparison, row, of, breaches > 0))
                        .orElse(""));
            });
        }

        private static String describe(
                PerformanceComparison comparison, Row row, Percentiles spread, boolean overBudget) {
            String count = MessagePhrases.count(spread.count(), comparison.ofBuilds() ? "log" : "peer");
            boolean moreIsBetter =
                    row.figure().filter(PerformanceFigure::moreIsBetter).isPresent();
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
}
