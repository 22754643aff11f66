package dev.rollscope.plugins.dashboard;

import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.PerformanceBudget.Check;
import dev.rollscope.analysis.performance.PerformanceBudget.Result;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.plugins.dashboard.model.PerformanceViewModel;
import dev.rollscope.plugins.dashboard.model.SelectedRangeStatistics;
import dev.rollscope.ui.state.FrameViewport;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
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
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Chooses the page and the peer, and shows the selected range and how the figures stand against the budget. */
final class PerformanceToolbar extends VBox {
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
