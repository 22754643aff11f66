package dev.rollscope.plugins.dashboard;

import dev.rollscope.analysis.performance.Budget;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.plugins.dashboard.budget.Budgets;
import dev.rollscope.plugins.dashboard.model.Selection;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.Navigation;
import dev.rollscope.ui.widget.Controls;
import dev.rollscope.ui.widget.Nodes;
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
final class Toolbar extends VBox {
    private static final String EVERY_PEER = "Worst of all peers";

    enum Page {
        MATCH,
        COMPARE
    }

    private final MatchState state;
    private final ObjectProperty<Page> page = new SimpleObjectProperty<>(Page.MATCH);
    private final MenuButton peers = Nodes.menu("performance-peer");
    private final Label frames = Nodes.rigid(Nodes.label("", "muted"));
    private final Button clear;
    private final Label caveats = Nodes.label("", "tag");
    private final Tooltip allCaveats = new Tooltip();
    private final Label standing = Nodes.rigid(Nodes.label("", "judged", "standing"));

    Toolbar(MatchState state, ObservableValue<Optional<Selection>> selection, Budgets budgets, Runnable editBudget) {
        this.state = state;
        frames.setId("performance-frames");
        caveats.setId("performance-caveats");
        caveats.setTooltip(allCaveats);
        standing.setId("budget-standing");
        clear = Controls.button("Whole match", () -> {
            state.range().set(Optional.empty());
            new Navigation(state).fit();
        });
        Button budget = Controls.button("Budget…", Feather.SLIDERS, editBudget);
        Nodes.show(clear, false);
        Nodes.show(caveats, false);
        HBox ofMatch = Nodes.growing(Nodes.row(8, peers, frames, clear, caveats, Nodes.spacer(), standing));
        ofMatch.visibleProperty().bind(page.isEqualTo(Page.MATCH));

        Label damage = Nodes.paragraph("", "complaint");
        damage.setId("budget-damage");
        budgets.damage().subscribe(message -> {
            damage.setText(message + " No budget applies, and the file is left as it is.");
            Nodes.show(damage, !message.isEmpty());
        });
        setSpacing(4);
        setMinHeight(USE_PREF_SIZE);
        getChildren()
                .addAll(
                        Nodes.styled(
                                Nodes.row(
                                        10,
                                        Nodes.switcher(page, shown -> shown == Page.MATCH ? "This match" : "Compare"),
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
                .setAll(List.of(Nodes.item(EVERY_PEER, () -> state.settings().remove(Dashboard.PEER_SETTING))));
        for (int peer = 0; peer < names.size(); peer++) {
            String name = names.get(peer);
            peers.getItems()
                    .add(Nodes.peerItem(peer, name, () -> state.settings().put(Dashboard.PEER_SETTING, name)));
        }
    }

    private void show(Selection selection, Budget budget) {
        boolean one = selection.peers().size() == 1;
        peers.setText(one ? selection.board().peers().getFirst().peer() : EVERY_PEER);
        peers.setGraphic(one ? Nodes.peerDot(selection.peers().getFirst()) : null);
        frames.setText(selection
                .range()
                .map(range -> "over " + Words.frames(range))
                .orElse("over the whole match · Shift+drag selects a range"));
        Nodes.show(clear, selection.range().isPresent());
        List<String> notes = selection.board().caveats();
        Nodes.show(caveats, !notes.isEmpty());
        caveats.setText(String.join(" ", notes));
        allCaveats.setText(String.join("\n", notes));
        showStanding(selection.checks(budget));
    }

    private void showStanding(List<Budget.Check> checks) {
        Budget.Result result = Budget.resultOf(checks);
        long figures = checks.stream()
                .filter(check -> check.result() == result)
                .map(Budget.Check::figure)
                .distinct()
                .count();
        Nodes.mark(standing, Budget.Result.class, checks.isEmpty() ? null : result);
        standing.setText(
                checks.isEmpty()
                        ? "No budget"
                        : switch (result) {
                            case OVER -> Words.count(figures, "figure") + " over budget";
                            case UNKNOWN -> Words.count(figures, "limit") + " cannot be checked";
                            case WITHIN -> "Within budget";
                        });
    }
}
