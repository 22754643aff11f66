package dev.rollscope.plugins.dashboard;

import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.plugins.dashboard.model.PerformanceViewModel;
import dev.rollscope.plugins.dashboard.model.SelectedMetrics;
import dev.rollscope.ui.state.CursorNavigator;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.UiFactory;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Says and chooses what the figures are of, and how they stand against the budget. */
final class PerformanceToolbar extends VBox {
    private static final String EVERY_PEER = "Worst of all peers";

    enum Page {
        MATCH,
        COMPARE
    }

    private final MatchState state;
    private final ObjectProperty<Page> page = new SimpleObjectProperty<>(Page.MATCH);
    private final MenuButton peers = UiFactory.menu("performance-peer");
    private final Label frames = UiFactory.rigid(UiFactory.label("", "muted"));
    private final Button clear;
    private final Label caveats = UiFactory.label("", "tag");
    private final Tooltip allCaveats = new Tooltip();
    private final Label budgetStatus = UiFactory.rigid(UiFactory.label("", "judged", "standing"));

    PerformanceToolbar(
            MatchState state,
            ObservableValue<Optional<SelectedMetrics>> selection,
            ActiveBudget budgets,
            Runnable editBudget) {
        this.state = state;
        frames.setId("performance-frames");
        caveats.setId("performance-caveats");
        caveats.setTooltip(allCaveats);
        budgetStatus.setId("budget-standing");
        clear = ButtonFactory.button("Whole match", () -> {
            state.range().set(Optional.empty());
            new CursorNavigator(state).fit();
        });
        Button budget = ButtonFactory.button("Budget…", Feather.SLIDERS, editBudget);
        UiFactory.show(clear, false);
        UiFactory.show(caveats, false);
        HBox ofMatch =
                UiFactory.growing(UiFactory.row(8, peers, frames, clear, caveats, UiFactory.spacer(), budgetStatus));
        ofMatch.visibleProperty().bind(page.isEqualTo(Page.MATCH));

        Label damage = UiFactory.paragraph("", "complaint");
        damage.setId("budget-damage");
        budgets.error().subscribe(message -> {
            damage.setText(message + " No budget applies, and the file is left as it is.");
            UiFactory.show(damage, !message.isEmpty());
        });
        setSpacing(4);
        setMinHeight(USE_PREF_SIZE);
        getChildren()
                .addAll(
                        UiFactory.styled(
                                UiFactory.row(
                                        10,
                                        UiFactory.switcher(
                                                page, shown -> shown == Page.MATCH ? "This match" : "Compare"),
                                        ofMatch,
                                        budget),
                                "toolbar-row"),
                        damage);

        state.document().map(document -> document.match().peerNames()).subscribe(this::offerPeers);
        Runnable refresh = () -> selection
                .getValue()
                .ifPresent(shown -> show(shown, budgets.budget().getValue()));
        selection.subscribe(_ -> refresh.run());
        budgets.budget().subscribe(_ -> refresh.run());
    }

    ObservableValue<Page> page() {
        return page;
    }

    private void offerPeers(List<String> names) {
        peers.setText(EVERY_PEER);
        peers.getItems()
                .setAll(List.of(
                        UiFactory.item(EVERY_PEER, () -> state.settings().remove(PerformanceViewModel.PEER_SETTING))));
        for (int peer = 0; peer < names.size(); peer++) {
            String name = names.get(peer);
            peers.getItems()
                    .add(UiFactory.peerItem(
                            peer, name, () -> state.settings().put(PerformanceViewModel.PEER_SETTING, name)));
        }
    }

    private void show(SelectedMetrics selection, PerformanceBudget budget) {
        boolean one = selection.peers().size() == 1;
        peers.setText(one ? selection.statistics().peers().getFirst().peer() : EVERY_PEER);
        peers.setGraphic(one ? UiFactory.peerDot(selection.peers().getFirst()) : null);
        frames.setText(selection
                .range()
                .map(range -> "over " + Wording.frames(range))
                .orElse("over the whole match · Shift+drag selects a range"));
        UiFactory.show(clear, selection.range().isPresent());
        List<String> notes = selection.statistics().caveats();
        UiFactory.show(caveats, !notes.isEmpty());
        caveats.setText(String.join(" ", notes));
        allCaveats.setText(String.join("\n", notes));
        showBudgetStatus(selection.checks(budget));
    }

    private void showBudgetStatus(List<PerformanceBudget.Check> checks) {
        PerformanceBudget.Result result = PerformanceBudget.resultOf(checks);
        long figures = checks.stream()
                .filter(check -> check.result() == result)
                .map(PerformanceBudget.Check::metric)
                .distinct()
                .count();
        UiFactory.setState(budgetStatus, PerformanceBudget.Result.class, checks.isEmpty() ? null : result);
        budgetStatus.setText(
                checks.isEmpty()
                        ? "No budget"
                        : switch (result) {
                            case OVER -> Wording.count(figures, "figure") + " over budget";
                            case UNKNOWN -> Wording.count(figures, "limit") + " cannot be checked";
                            case WITHIN -> "Within budget";
                        });
    }
}
