package dev.rollscope.plugins.dashboard.compare;

import dev.rollscope.analysis.performance.Budget;
import dev.rollscope.analysis.performance.Figure;
import dev.rollscope.plugins.dashboard.chart.ChartCard;
import dev.rollscope.plugins.dashboard.chart.HistogramChart;
import dev.rollscope.plugins.dashboard.chart.SpreadChart;
import dev.rollscope.plugins.dashboard.model.Matchup;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Nodes;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.VBox;

/** A matchup as a table, with charts of the picked row and of the frame costs, and its notes. */
final class MatchupPanel extends SplitPane {
    private final ObservableValue<Budget> budget;
    private final MatchupTable table = new MatchupTable(this::pick);
    private final Label legend = Nodes.label("", "muted", "small");
    private final ChartCard spread;
    private final ChartCard histogram;
    private final VBox notes = Nodes.styled(new VBox(6), "notes");
    private Optional<Matchup> matchup = Optional.empty();
    private String picked = Figure.FRAME_COST_P95.title();

    MatchupPanel(View.Context context, ObservableValue<Budget> budget) {
        this.budget = budget;
        spread = new ChartCard(context, "matchup-spread", "Spread");
        histogram = new ChartCard(context, "matchup-histogram", "Frames by cost");
        notes.setId("matchup-notes");

        Background background = context.state().background();
        Node save = ChartCard.saveMenu(
                "save-matchup",
                () -> Export.savePng(this, "comparison", background),
                () -> matchup.ifPresent(
                        shown -> Export.saveCsv(this, "comparison", background, () -> shown.table(shown.rows()))));
        Export.offerCopy(table.view(), () -> matchup.stream().flatMap(shown -> shown.table(shown.rows())));
        SplitPane beside = Nodes.down(
                List.of(spread.card(), histogram.card(), new Card("matchup-remarks", "Notes", Nodes.scroller(notes))),
                0.34,
                0.68);
        getItems().addAll(new Card("matchup-figures", "Figures", table.view(), legend, save), beside);
        setDividerPositions(0.64);
        budget.subscribe(_ -> matchup.ifPresent(this::show));
    }

    void show(Matchup next) {
        matchup = Optional.of(next);
        legend.setText(
                next.ofBuilds()
                        ? "The median log of each group; changes are from the build before, on the same platform"
                        : "The worst peer of each whole match; changes are from this match");
        next.rows().stream()
                .filter(row -> row.title().equals(picked))
                .findFirst()
                .or(() -> next.rows().stream().findFirst())
                .ifPresent(row -> {
                    table.show(next, budget.getValue(), row);
                    pick(row);
                });
        List<HistogramChart.Layer> layers = next.sides().stream()
                .map(side -> new HistogramChart.Layer(
                        side.title(),
                        palette -> SpreadChart.colourOf(side, palette),
                        side.frameCosts(),
                        Optional.empty()))
                .toList();
        if (layers.stream().allMatch(layer -> layer.histogram().frames() == 0)) {
            histogram.explain("None of these logs has costs.");
        } else {
            histogram.show(new HistogramChart(layers, budget.getValue()));
        }
        notes.getChildren()
                .setAll(next.notes().stream()
                        .map(note -> Nodes.paragraph(note, "muted"))
                        .toList());
    }

    private void pick(Matchup.Row row) {
        picked = row.title();
        matchup.ifPresent(shown -> spread.show(new SpreadChart(shown, row, budget.getValue())));
    }
}
