package dev.rollscope.plugins.dashboard;

import dev.rollscope.plugins.dashboard.budget.BudgetEditor;
import dev.rollscope.plugins.dashboard.budget.Budgets;
import dev.rollscope.plugins.dashboard.chart.MatchCharts;
import dev.rollscope.plugins.dashboard.compare.ComparePanel;
import dev.rollscope.plugins.dashboard.model.Selection;
import dev.rollscope.plugins.dashboard.model.Topic;
import dev.rollscope.plugins.dashboard.tile.Tiles;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.Nodes;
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
        ObservableValue<Optional<Selection>> selection = new Dashboard(context.state()).selection();
        Budgets budgets = new Budgets(context.state());
        ObjectProperty<Topic> topic = new SimpleObjectProperty<>(Topic.FRAME_COST);
        StackPane root = Nodes.withSheet(new StackPane(), PerformanceView.class, "dashboard.css");
        Toolbar toolbar = new Toolbar(
                context.state(),
                selection,
                budgets,
                () -> BudgetEditor.showOver(root, budgets, selection.getValue(), context.announce()));

        Tiles tiles = new Tiles(context, selection, budgets.budget(), topic);
        root.heightProperty()
                .subscribe(height ->
                        tiles.setRowHeight(Math.clamp(Math.floor(height.doubleValue() * TILE_SHARE), 108, 140)));
        VBox ofMatch = new VBox(
                6,
                WorstSecondBar.create(context.state(), selection),
                tiles,
                Nodes.growing(MatchCharts.create(context, selection, budgets.budget(), topic)));
        ComparePanel compare = new ComparePanel(context, selection, budgets.budget());
        toolbar.page().subscribe(page -> {
            Nodes.show(ofMatch, page == Toolbar.Page.MATCH);
            Nodes.show(compare, page == Toolbar.Page.COMPARE);
            if (page == Toolbar.Page.COMPARE) {
                compare.enter();
            }
        });

        root.getChildren()
                .add(Nodes.styled(new VBox(6, toolbar, Nodes.growing(ofMatch), Nodes.growing(compare)), "perspective"));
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
