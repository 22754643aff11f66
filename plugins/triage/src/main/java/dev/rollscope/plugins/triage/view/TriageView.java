package dev.rollscope.plugins.triage.view;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.api.Terminal;
import dev.rollscope.model.Problem;
import dev.rollscope.plugins.triage.TriageMatchSummary;
import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriageRun;
import dev.rollscope.plugins.triage.TriagedMatch;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.BackgroundJob;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.HeadlineBanner;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.TitledParagraphListView;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import org.kordamp.ikonli.feather.Feather;

/** The Triage perspective: every match in a folder, with the desyncs grouped by cause and attribute. */
public final class TriageView implements View.Standalone {
    private static final int SHOWN = 8;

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
        return BasicWidgetFactory.withCss(new Page(desk), TriageView.class, "triage.css");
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
            Node choose = BasicWidgetFactory.styled(chooseButton(), "accent");
            Region start = BasicWidgetFactory.dropZone(job, "Drop a folder of matches here", help, choose);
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
                    DesyncBreakdownTables.rates("build", triage.builds(), TriageMatchSummary::build, filter),
                    DesyncBreakdownTables.rates("platform", triage.platforms(), TriageMatchSummary::platform, filter));
            List<Node> list = List.of(matches.card, detailsCard(triage, matches.selected(), open));
            List<Node> rows = List.of(
                    BasicWidgetFactory.splitRow(breakdowns, 0.38, 0.66), BasicWidgetFactory.splitRow(list, 0.72));
            HeadlineBanner banner = TriageSummaryPanel.banner(triage, desk.ignored());
            Button again = ButtonFactory.button("Run again", Feather.REFRESH_CW, () -> start(triage.paths()));
            banner.getChildren().addAll(again, chooseButton());
            Node tiles = TriageSummaryPanel.tiles(triage, filter);
            results.getChildren()
                    .setAll(banner, tiles, BasicWidgetFactory.growing(BasicWidgetFactory.splitColumn(rows, 0.33)));
        }
    }

    /** The selected match's verdict and cause, with its logs and their read problems. */
    private static Node detailsCard(
            TriageResult triage, ObservableValue<Optional<TriagedMatch>> selected, Consumer<TriagedMatch> open) {
        TitledParagraphListView body = new TitledParagraphListView("match-remarks");
        Button button = BasicWidgetFactory.styled(
                ButtonFactory.slimButton("Open", () -> selected.getValue().ifPresent(open)), "accent");
        button.setId("open-match");
        selected.subscribe(match -> {
            button.setDisable(match.isEmpty());
            body.show(match.map(shown -> sections(triage, shown)).orElse(List.of()), "No match is selected.");
        });
        return new PanelCard("match-details", "Selected match", body, button);
    }

    private static List<TitledParagraphListView.Entry> sections(TriageResult triage, TriagedMatch match) {
        TriageMatchSummary outcome = match.outcome();
        List<TitledParagraphListView.Entry> sections =
                new ArrayList<>(List.of(section(match.summary(), List.of(outcome.detail()))));
        if (!match.missing().isEmpty() && match.status().isDecided()) {
            sections.add(section(
                    "Not every peer was compared",
                    List.of("There is no log of " + TriagedMatch.inWords(match.missing()) + ".")));
        }
        var likeliest = Optional.ofNullable(outcome.desync()).map(TriageMatchSummary.Desync::cause);
        likeliest.ifPresent(cause -> sections.add(section(
                cause.title() + ", " + cause.confidence().label(), List.of(cause.summary(), "Next: " + cause.next()))));
        if (!outcome.ignored().rules().isEmpty()) {
            sections.add(section("Ignored", List.of(outcome.ignored().summary() + ".")));
        }
        sections.add(section("Logs of " + match.name(), MessagePhrases.first(SHOWN, outcome.files(), Path::toString)));
        Set<String> files = match.toOpen().stream().map(Path::toString).collect(Collectors.toSet());
        List<Problem> problems = triage.problems().stream()
                .filter(problem -> files.contains(problem.file()))
                .toList();
        if (!problems.isEmpty()) {
            sections.add(section("Read problems", MessagePhrases.first(SHOWN, problems, Problem::toString)));
        }
        return sections;
    }

    private static TitledParagraphListView.Entry section(String title, List<String> lines) {
        return TitledParagraphListView.Entry.of(
                Terminal.printable(title),
                lines.stream().map(Terminal::printable).toList());
    }
}
