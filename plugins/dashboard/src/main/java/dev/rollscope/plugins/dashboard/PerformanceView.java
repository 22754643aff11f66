package dev.rollscope.plugins.dashboard;

import dev.rollscope.analysis.performance.WorstSecond;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.dashboard.chart.PerformanceChartsPanel;
import dev.rollscope.plugins.dashboard.compare.PerformanceComparisonPage;
import dev.rollscope.plugins.dashboard.model.PerformanceViewModel;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.FrameViewport;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.HeadlineBanner;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/**
 * The Performance perspective: the worst second, tiles and charts of the open match, or a comparison with other
 * matches.
 */
public final class PerformanceView implements View.OfMatch {
    /** The share of the window's height that a row of tiles takes. */
    private static final double TILE_SHARE = 0.153;

    /** How many seconds the timeline shows when the worst one is selected. */
    private static final double SECONDS_SHOWN = 7;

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
        PerformanceViewModel model = new PerformanceViewModel(context.state());
        StackPane root = BasicWidgetFactory.withCss(new StackPane(), PerformanceView.class, "dashboard.css");
        PerformanceToolbar toolbar =
                new PerformanceToolbar(model, () -> BudgetEditor.showOver(root, model, context.announce()));
        PerformanceTileGrid tiles = new PerformanceTileGrid(context, model);
        root.heightProperty()
                .subscribe(height ->
                        tiles.rowHeight.set(Math.clamp(Math.floor(height.doubleValue() * TILE_SHARE), 108, 140)));
        VBox ofMatch = new VBox(
                6,
                worstSecondBanner(model),
                tiles,
                BasicWidgetFactory.growing(PerformanceChartsPanel.create(context, model)));
        PerformanceComparisonPage compare = new PerformanceComparisonPage(context, model);
        toolbar.page.subscribe(page -> {
            BasicWidgetFactory.show(ofMatch, page == PerformanceToolbar.Page.MATCH);
            BasicWidgetFactory.show(compare, page == PerformanceToolbar.Page.COMPARE);
            if (page == PerformanceToolbar.Page.COMPARE) {
                compare.enter();
            }
        });
        VBox pages = new VBox(6, toolbar, BasicWidgetFactory.growing(ofMatch), BasicWidgetFactory.growing(compare));
        root.getChildren().add(BasicWidgetFactory.styled(pages, "perspective"));
        root.setMinSize(0, 0);
        // The budget file may have changed while another perspective was in front.
        root.sceneProperty().subscribe(scene -> {
            if (scene != null) {
                model.budget.reload(() -> {});
            }
        });
        return root;
    }

    private static Node worstSecondBanner(PerformanceViewModel model) {
        HeadlineBanner banner = new HeadlineBanner("worst-second");
        banner.show(HeadlineBanner.Status.PLAIN, Feather.CLOCK, "Working out the figures…", "");
        Button select = ButtonFactory.button("Select it", Feather.CROSSHAIR, () -> {});
        select.setId("select-worst-second");
        banner.getChildren().addAll(select, banner.copyButton());
        model.onSelection(shown -> {
            Optional<WorstSecond> worst = shown.statistics().worstSecond();
            String title = shown.range().isPresent() ? "Worst second in the selection: " : "Worst second: ";
            banner.show(
                    HeadlineBanner.Status.PLAIN,
                    Feather.ACTIVITY,
                    worst.map(second -> title + second.summary()).orElse("No second stands out"),
                    worst.map(WorstSecond::cause).orElse("These frames have no logged cost, and no rollback."));
            BasicWidgetFactory.show(select, worst.isPresent());
            worst.ifPresent(
                    second -> select.setOnAction(_ -> select(model.state, second, shown.indexOf(second.peer()))));
        });
        return banner;
    }

    private static void select(MatchState state, WorstSecond second, int peer) {
        FrameRange frames = second.frames();
        state.range().set(Optional.of(frames));
        state.show(FrameViewport.around((frames.first() + frames.last()) / 2, SECONDS_SHOWN * frames.length()));
        PerformanceViewModel.goTo(state, peer, second.peakFrame());
    }
}
