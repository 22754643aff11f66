package dev.rollscope.plugins.triage.view;

import dev.rollscope.plugins.triage.MatchOutcome;
import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriagedMatch;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.UiFactory;
import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import org.kordamp.ikonli.feather.Feather;

/** The Triage perspective: every match in a folder, with the desyncs grouped by cause and attribute. */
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
        Node startPage = startPage(model);
        StackPane page = UiFactory.styled(new StackPane(results, startPage), "perspective", "triage");

        model.result()
                .subscribe(result ->
                        result.ifPresent(triage -> results.getChildren().setAll(results(triage, model, desk))));
        startPage.visibleProperty().bind(model.job().running().or(Bindings.equal(model.result(), Optional.empty())));
        results.visibleProperty().bind(startPage.visibleProperty().not());
        desk.paths().subscribe(model::start);
        return UiFactory.withCss(page, TriageView.class, "triage.css");
    }

    private static Node startPage(TriageViewModel model) {
        Node zone = UiFactory.dropZone(
                model.job(),
                "Drop a folder of matches here",
                "Every match in it is compared, and the desyncs are grouped by cause and attribute.\n"
                        + "It may hold a folder for each match or peer, one long log for each peer, or zips of these.",
                UiFactory.styled(chooseButton(model), "accent"));
        zone.setStyle("-fx-max-width: 860; -fx-max-height: 220");
        zone.setId("triage-start");
        return zone;
    }

    static Button chooseButton(TriageViewModel model) {
        Button button = ButtonFactory.button("Choose a folder…", Feather.FOLDER, () -> {});
        button.setOnAction(_ -> {
            File folder = new DirectoryChooser().showDialog(button.getScene().getWindow());
            model.start(Stream.ofNullable(folder).map(File::toPath).toList());
        });
        return button;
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
