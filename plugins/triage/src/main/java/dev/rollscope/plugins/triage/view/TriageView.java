package dev.rollscope.plugins.triage.view;

import dev.rollscope.plugins.triage.Outcome;
import dev.rollscope.plugins.triage.Triage;
import dev.rollscope.plugins.triage.Triaged;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.Nodes;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Registers the perspective. */
public final class TriageView implements View.Standalone {
    @Override
    public String name() {
        return "triage";
    }

    @Override
    public String title() {
        return "Triage";
    }

    @Override
    public int rank() {
        return 40;
    }

    @Override
    public boolean takesPaths() {
        return true;
    }

    @Override
    public Node create(View.Desk desk) {
        Surveyor surveyor = new Surveyor(desk);
        StackPane results = new StackPane();
        Invitation invitation = new Invitation(surveyor);
        StackPane page = Nodes.styled(new StackPane(results, invitation), "perspective", "triage");

        surveyor.result()
                .subscribe(result ->
                        result.ifPresent(triage -> results.getChildren().setAll(results(triage, surveyor, desk))));
        invitation
                .visibleProperty()
                .bind(Bindings.createBooleanBinding(
                        () -> surveyor.running().get().isPresent()
                                || surveyor.result().get().isEmpty(),
                        surveyor.running(),
                        surveyor.result()));
        results.visibleProperty().bind(invitation.visibleProperty().not());
        desk.paths().subscribe(surveyor::start);
        return Nodes.withSheet(page, TriageView.class, "triage.css");
    }

    private static Node results(Triage triage, Surveyor surveyor, View.Desk desk) {
        Filter filter = new Filter();
        Consumer<Triaged> open = match -> desk.open().accept(new View.Opening(match.toOpen(), match.outcome()::isOf));
        MatchList matches = new MatchList(triage, filter, open, desk.background());
        SplitPane groups = Nodes.across(
                List.of(
                        Breakdowns.signatures(triage, filter, open),
                        Breakdowns.rates("build", triage.builds(), Outcome::build, filter),
                        Breakdowns.rates("platform", triage.platforms(), Outcome::platform, filter)),
                0.38,
                0.66);
        SplitPane list =
                Nodes.across(List.of(matches.card(), MatchDetails.card(triage, matches.selected(), open)), 0.72);
        SplitPane panels = Nodes.down(List.of(groups, list), 0.33);
        return new VBox(
                6,
                Headline.create(triage, surveyor, desk.ignored()),
                new Totals(triage, filter),
                Nodes.growing(panels));
    }
}
