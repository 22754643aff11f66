package dev.rollscope.plugins.triage.view;

import dev.rollscope.plugins.triage.MatchOutcome;
import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriagedMatch;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.UiFactory;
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
        TriageViewModel model = new TriageViewModel(desk);
        StackPane results = new StackPane();
        TriageStartPage startPage = new TriageStartPage(model);
        StackPane page = UiFactory.styled(new StackPane(results, startPage), "perspective", "triage");

        model.result()
                .subscribe(result ->
                        result.ifPresent(triage -> results.getChildren().setAll(results(triage, model, desk))));
        startPage
                .visibleProperty()
                .bind(Bindings.createBooleanBinding(
                        () -> model.running().get().isPresent()
                                || model.result().get().isEmpty(),
                        model.running(),
                        model.result()));
        results.visibleProperty().bind(startPage.visibleProperty().not());
        desk.paths().subscribe(model::start);
        return UiFactory.withCss(page, TriageView.class, "triage.css");
    }

    private static Node results(TriageResult triage, TriageViewModel model, View.Desk desk) {
        TriageMatchFilter filter = new TriageMatchFilter();
        Consumer<TriagedMatch> open =
                match -> desk.open().accept(new View.Opening(match.toOpen(), match.outcome()::isOf));
        TriageMatchTable matches = new TriageMatchTable(triage, filter, open, desk.background());
        SplitPane groups = UiFactory.splitRow(
                List.of(
                        DesyncBreakdownTables.signatures(triage, filter, open),
                        DesyncBreakdownTables.rates("build", triage.builds(), MatchOutcome::build, filter),
                        DesyncBreakdownTables.rates("platform", triage.platforms(), MatchOutcome::platform, filter)),
                0.38,
                0.66);
        SplitPane list = UiFactory.splitRow(
                List.of(matches.card(), TriageDetailsPanel.card(triage, matches.selected(), open)), 0.72);
        SplitPane panels = UiFactory.splitColumn(List.of(groups, list), 0.33);
        return new VBox(
                6,
                TriageBanner.create(triage, model, desk.ignored()),
                new VerdictCountTiles(triage, filter),
                UiFactory.growing(panels));
    }
}
