package dev.rollscope.plugins.triage.view;

import dev.rollscope.plugins.triage.MatchOutcome;
import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriageRun;
import dev.rollscope.plugins.triage.TriagedMatch;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.BackgroundJob;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.HeadlineBanner;
import dev.rollscope.ui.widget.UiFactory;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.Region;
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
    public Node create(Desk desk) {
        return UiFactory.withCss(new Page(desk), TriageView.class, "triage.css");
    }

    /** The last results stay if a later run fails or is cancelled. */
    private static final class Page extends StackPane {
        private final Desk desk;
        private final BackgroundJob job;
        private final VBox results = new VBox(6);

        Page(Desk desk) {
            this.desk = desk;
            job = new BackgroundJob(desk.background());
            String help = "Every match in it is compared, and the desyncs are grouped by cause and attribute.\n"
                    + "It may hold a folder for each match or peer, one long log for each peer, or zips of these.";
            Node choose = UiFactory.styled(chooseButton(), "accent");
            Region start = UiFactory.dropZone(job, "Drop a folder of matches here", help, choose);
            start.setMaxSize(860, 220);
            start.setId("triage-start");
            start.visibleProperty().bind(job.running().or(Bindings.isEmpty(results.getChildren())));
            results.visibleProperty().bind(start.visibleProperty().not());
            getChildren().addAll(results, start);
            getStyleClass().addAll("perspective", "triage");
            desk.paths().subscribe(this::start);
        }

        private Button chooseButton() {
            return ButtonFactory.button("Choose a folder…", Feather.FOLDER, () -> {
                File folder = new DirectoryChooser().showDialog(getScene().getWindow());
                start(Stream.ofNullable(folder).map(File::toPath).toList());
            });
        }

        private void start(List<Path> paths) {
            if (paths.isEmpty()) {
                return;
            }
            TriageRun triage = new TriageRun(
                    desk.workbench(), paths, desk.ignored().getValue().patterns());
            BackgroundJob.Work<TriageResult> work = run -> {
                run.progress(
                        () -> triage.progress().text(), () -> triage.progress().share());
                run.onCancel(triage::cancel);
                return triage.run();
            };
            job.start("Finding logs", work, this::show);
        }

        private void show(TriageResult triage) {
            TriageMatchFilter filter = new TriageMatchFilter();
            Consumer<TriagedMatch> open =
                    match -> desk.open().accept(new Opening(match.toOpen(), match.outcome()::isOf));
            TriageMatchTable matches = new TriageMatchTable(triage, filter, open, desk.background());
            List<Node> breakdowns = List.of(
                    DesyncBreakdownTables.signatures(triage, filter, open),
                    DesyncBreakdownTables.rates("build", triage.builds(), MatchOutcome::build, filter),
                    DesyncBreakdownTables.rates("platform", triage.platforms(), MatchOutcome::platform, filter));
            List<Node> list = List.of(matches.card(), TriageDetailsPanel.card(triage, matches.selected(), open));
            List<Node> rows = List.of(UiFactory.splitRow(breakdowns, 0.38, 0.66), UiFactory.splitRow(list, 0.72));
            HeadlineBanner banner = TriageSummaryPanel.banner(triage, desk.ignored());
            Button again = ButtonFactory.button("Run again", Feather.REFRESH_CW, () -> start(triage.paths()));
            banner.getChildren().addAll(again, chooseButton());
            Node tiles = TriageSummaryPanel.tiles(triage, filter);
            results.getChildren().setAll(banner, tiles, UiFactory.growing(UiFactory.splitColumn(rows, 0.33)));
        }
    }
}
