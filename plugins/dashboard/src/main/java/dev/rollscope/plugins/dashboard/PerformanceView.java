package dev.rollscope.plugins.dashboard;

import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.PerformanceBudget.Check;
import dev.rollscope.analysis.performance.PerformanceBudget.Result;
import dev.rollscope.analysis.performance.WorstSecond;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.dashboard.chart.PerformanceChartsPanel;
import dev.rollscope.plugins.dashboard.compare.PerformanceComparisonPage;
import dev.rollscope.plugins.dashboard.model.PerformanceViewModel;
import dev.rollscope.plugins.dashboard.model.SelectedRangeStatistics;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.FrameViewport;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.HeadlineBanner;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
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
        Node worstSecond = worstSecondBanner(model);
        VBox ofMatch = new VBox(
                6, worstSecond, tiles, BasicWidgetFactory.growing(PerformanceChartsPanel.create(context, model)));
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
            String headline = worst.map(second -> title + second.summary()).orElse("No second stands out");
            String detail = worst.map(WorstSecond::cause).orElse("These frames have no logged cost, and no rollback.");
            banner.show(HeadlineBanner.Status.PLAIN, Feather.ACTIVITY, headline, detail);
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

    /** Chooses the page and the peer, and shows the selected range and how the figures stand against the budget. */
    private static final class PerformanceToolbar extends VBox {
        private static final String EVERY_PEER = "Worst of all peers";

        enum Page {
            MATCH,
            COMPARE
        }

        final ObjectProperty<Page> page = new SimpleObjectProperty<>(Page.MATCH);

        private final MenuButton peers = BasicWidgetFactory.menu("performance-peer");
        private final Label frames = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "muted"));
        private final Button clear;
        private final Label caveats = BasicWidgetFactory.label("", "tag");
        private final Label budgetStatus =
                BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "budgeted", "budget-status"));

        PerformanceToolbar(PerformanceViewModel model, Runnable editBudget) {
            super(4);
            setMinHeight(USE_PREF_SIZE);
            frames.setId("performance-frames");
            caveats.setId("performance-caveats");
            caveats.setTooltip(new Tooltip());
            budgetStatus.setId("budget-status");
            clear = ButtonFactory.button("Whole match", () -> {
                model.state.range().set(Optional.empty());
                model.state.show(FrameViewport.of(model.state.document().get().span()));
            });
            BasicWidgetFactory.show(clear, false);
            BasicWidgetFactory.show(caveats, false);
            HBox ofMatch =
                    BasicWidgetFactory.row(8, peers, frames, clear, caveats, BasicWidgetFactory.spacer(), budgetStatus);
            ofMatch.visibleProperty().bind(page.isEqualTo(Page.MATCH));
            Node pages = BasicWidgetFactory.switcher(page, shown -> shown == Page.MATCH ? "This match" : "Compare");
            Button budget = ButtonFactory.button("Budget…", Feather.SLIDERS, editBudget);
            HBox row = BasicWidgetFactory.styled(
                    BasicWidgetFactory.row(10, pages, BasicWidgetFactory.growing(ofMatch), budget), "toolbar-row");

            Label error = BasicWidgetFactory.paragraph("", "budget-error");
            error.setId("budget-file-error");
            model.budget.error().subscribe(message -> {
                error.setText(message + " No budget applies, and the file is left as it is.");
                BasicWidgetFactory.show(error, !message.isEmpty());
            });
            getChildren().addAll(row, error);

            model.state.document().map(document -> document.match().peerNames()).subscribe(names -> {
                peers.setText(EVERY_PEER);
                peers.getItems().setAll(List.of(BasicWidgetFactory.item(EVERY_PEER, () -> model.choosePeer(""))));
                for (String name : names) {
                    peers.getItems()
                            .add(BasicWidgetFactory.peerItem(names.indexOf(name), name, () -> model.choosePeer(name)));
                }
            });
            model.onSelection(this::show);
        }

        private void show(SelectedRangeStatistics selection) {
            boolean one = selection.peers().size() == 1;
            peers.setText(one ? selection.nameOf(selection.peers().getFirst()) : EVERY_PEER);
            peers.setGraphic(one ? BasicWidgetFactory.peerDot(selection.peers().getFirst()) : null);
            Optional<String> range = selection.range().map(MessagePhrases::frames);
            frames.setText("over " + range.orElse("the whole match · Shift+drag selects a range"));
            BasicWidgetFactory.show(clear, range.isPresent());
            List<String> notes = selection.statistics().caveats();
            BasicWidgetFactory.show(caveats, !notes.isEmpty());
            caveats.setText(String.join(" ", notes));
            caveats.getTooltip().setText(String.join("\n", notes));

            List<Check> checks = selection.checks();
            Result result = PerformanceBudget.resultOf(checks);
            long figures = checks.stream()
                    .filter(check -> check.result() == result)
                    .map(Check::figure)
                    .distinct()
                    .count();
            String status = switch (result) {
                case OVER -> MessagePhrases.count(figures, "figure") + " over budget";
                case UNKNOWN -> MessagePhrases.count(figures, "limit") + " cannot be checked";
                case WITHIN -> "Within budget";
            };
            BasicWidgetFactory.setState(budgetStatus, Result.class, checks.isEmpty() ? null : result);
            budgetStatus.setText(checks.isEmpty() ? "No budget" : status);
        }
    }
}
