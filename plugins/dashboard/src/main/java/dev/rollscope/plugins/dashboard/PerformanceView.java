package dev.rollscope.plugins.dashboard;

import dev.rollscope.plugins.dashboard.chart.PerformanceChartsPanel;
import dev.rollscope.plugins.dashboard.compare.CompareLogsPage;
import dev.rollscope.plugins.dashboard.model.MetricGroup;
import dev.rollscope.plugins.dashboard.model.PerformanceViewModel;
import dev.rollscope.plugins.dashboard.model.SelectedMetrics;
import dev.rollscope.plugins.dashboard.tile.MetricTileGrid;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.UiFactory;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The lead's perspective: the worst second, then the tiles, then the charts; or other matches beside this one. */
public final class PerformanceView implements View.OfMatch {
    private static final double TILE_SHARE = 0.153;

    @Override
    public String name() {
        return "performance";
    }

    @Override
    public String title() {
        return "Performance";
    }

    @Override
    public int rank() {
        return 20;
    }

    @Override
    public Node create(Context context) {
        ObservableValue<Optional<SelectedMetrics>> selection = new PerformanceViewModel(context.state()).selection();
        ActiveBudget budgets = new ActiveBudget(context.state());
        ObjectProperty<MetricGroup> topic = new SimpleObjectProperty<>(MetricGroup.FRAME_COST);
        StackPane root = UiFactory.withCss(new StackPane(), PerformanceView.class, "dashboard.css");
        PerformanceToolbar toolbar = new PerformanceToolbar(
                context.state(),
                selection,
                budgets,
                () -> BudgetEditor.showOver(root, budgets, selection.getValue(), context.announce()));

        MetricTileGrid tiles = new MetricTileGrid(context, selection, budgets.budget(), topic);
        root.heightProperty()
                .subscribe(height ->
                        tiles.setRowHeight(Math.clamp(Math.floor(height.doubleValue() * TILE_SHARE), 108, 140)));
        VBox ofMatch = new VBox(
                6,
                WorstSecondBanner.create(context.state(), selection),
                tiles,
                UiFactory.growing(PerformanceChartsPanel.create(context, selection, budgets.budget(), topic)));
        CompareLogsPage compare = new CompareLogsPage(context, selection, budgets.budget());
        toolbar.page().subscribe(page -> {
            UiFactory.show(ofMatch, page == PerformanceToolbar.Page.MATCH);
            UiFactory.show(compare, page == PerformanceToolbar.Page.COMPARE);
            if (page == PerformanceToolbar.Page.COMPARE) {
                compare.enter();
            }
        });

        root.getChildren()
                .add(UiFactory.styled(
                        new VBox(6, toolbar, UiFactory.growing(ofMatch), UiFactory.growing(compare)), "perspective"));
        root.setMinSize(0, 0);

        // The file may have been edited or pulled while another view was in front.
        root.sceneProperty().subscribe(scene -> {
            if (scene != null) {
                budgets.reload(() -> {});
            }
        });
        return root;
    }
}
