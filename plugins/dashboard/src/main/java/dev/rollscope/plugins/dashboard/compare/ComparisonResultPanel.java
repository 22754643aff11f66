package dev.rollscope.plugins.dashboard.compare;

import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.plugins.dashboard.chart.ChartCard;
import dev.rollscope.plugins.dashboard.chart.CostHistogramChart;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.VBox;

/** Shows a comparison: its table, charts of the selected row and of the frame costs, and its notes. */
final class ComparisonResultPanel extends SplitPane {
    private final ObservableValue<PerformanceBudget> budget;
    private final MetricComparisonTable table = new MetricComparisonTable(this::pick);
    private final Label legend = UiFactory.label("", "muted", "small");
    private final ChartCard spread;
    private final ChartCard histogram;
    private final VBox notes = UiFactory.styled(new VBox(6), "notes");
    private Optional<MetricComparison> comparison = Optional.empty();
    private String picked = Metric.FRAME_COST_P95.title();

    ComparisonResultPanel(View.Context context, ObservableValue<PerformanceBudget> budget) {
        this.budget = budget;
        // Saved layouts refer to cards by these ids.
        spread = new ChartCard(context, "matchup-spread", "Spread");
        histogram = new ChartCard(context, "matchup-histogram", "Frames by cost");
        notes.setId("comparison-notes");

        Background background = context.state().background();
        Node save = ChartCard.saveMenu(
                "save-comparison",
                () -> UiExporter.savePng(this, "comparison", background),
                () -> comparison.ifPresent(
                        shown -> UiExporter.saveCsv(this, "comparison", background, () -> shown.table(shown.rows()))));
        UiExporter.offerCopy(table.view, () -> comparison.stream().flatMap(shown -> shown.table(shown.rows())));
        Node notesCard = new PanelCard("matchup-remarks", "Notes", UiFactory.scroller(notes));
        SplitPane beside = UiFactory.splitColumn(List.of(spread.card(), histogram.card(), notesCard), 0.34, 0.68);
        getItems().addAll(new PanelCard("matchup-figures", "Figures", table.view, legend, save), beside);
        setDividerPositions(0.64);
        budget.subscribe(_ -> comparison.ifPresent(this::show));
    }

    void show(MetricComparison next) {
        comparison = Optional.of(next);
        legend.setText(
                next.ofBuilds()
                        ? "Each group's median log, compared with the previous build on the same platform"
                        : "The worst peer of each whole match, compared with this match");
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
                        palette -> MetricSpreadChart.colorOf(group, palette),
                        group.frameCosts(),
                        Optional.empty()))
                .toList();
        if (layers.stream().allMatch(layer -> layer.histogram().frames() == 0)) {
            histogram.explain("None of these logs has costs.");
        } else {
            histogram.show(new CostHistogramChart(layers, budget.getValue()));
        }
        notes.getChildren()
                .setAll(next.notes().stream()
                        .map(note -> UiFactory.paragraph(note, "muted"))
                        .toList());
    }

    private void pick(MetricComparison.Row row) {
        picked = row.title();
        comparison.ifPresent(shown -> spread.show(new MetricSpreadChart(shown, row, budget.getValue())));
    }
}
