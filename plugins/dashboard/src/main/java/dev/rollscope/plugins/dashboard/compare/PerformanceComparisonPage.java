package dev.rollscope.plugins.dashboard.compare;

import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.plugins.dashboard.model.BudgetAndPathFieldParser;
import dev.rollscope.plugins.dashboard.model.MatchPerformanceSeries;
import dev.rollscope.plugins.dashboard.model.PerformanceViewModel;
import dev.rollscope.session.batch.MatchFolderWalker;
import dev.rollscope.session.batch.MultiMatchPerformanceStatistics;
import dev.rollscope.session.io.UserException;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.BackgroundJob;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Reads the logs that the user names, and shows them beside the open match or by build and platform. */
public final class PerformanceComparisonPage extends VBox {
    private static final String PATH_SETTING = "performance.compare";

    private final View.Context context;
    private final PerformanceViewModel model;
    private final TextField path = new TextField();
    private final Label status = BasicWidgetFactory.label("", "muted");
    private final PerformanceComparisonPanel result;
    private final Node invitation;
    private final BackgroundJob job;
    private Optional<Read> read = Optional.empty();
    private Optional<MatchPerformanceSeries> open = Optional.empty();
    private boolean entered;

    private record Read(String name, MultiMatchPerformanceStatistics figures) {}

    public PerformanceComparisonPage(View.Context context, PerformanceViewModel model) {
        super(6);
        this.context = context;
        this.model = model;
        result = BasicWidgetFactory.growing(new PerformanceComparisonPanel(context, model.budget.limits()));
        BasicWidgetFactory.show(result, false);
        job = new BackgroundJob(model.state.background());
        String help =
                "One match is compared with this one. A folder of matches is grouped by the build and platform in each header.";
        invitation = BasicWidgetFactory.dropZone(job, "Drop logs here to compare", help);
        status.setId("compare-status");
        path.setId("compare-path");
        path.setPromptText("Another match, or a folder or zip of many");
        path.setOnAction(_ -> start());

        Node start = ButtonFactory.button("Read", Feather.PLAY, this::start);
        Node folder = ButtonFactory.button(
                "Folder…", Feather.FOLDER, () -> take(new DirectoryChooser().showDialog(window())));
        Node file = ButtonFactory.button("File…", Feather.FILE, () -> take(new FileChooser().showOpenDialog(window())));
        Node tools = BasicWidgetFactory.row(6, BasicWidgetFactory.growing(path), start, folder, file, status);
        getChildren().addAll(tools, invitation, result);
        // Logs that are dropped on this page are compared, not opened.
        setOnDragDropped(event -> {
            event.getDragboard().getFiles().stream().limit(1).forEach(first -> path.setText(first.toString()));
            start(event.getDragboard().getFiles().stream().map(File::toPath).toList());
            event.setDropCompleted(true);
            event.consume();
        });
        model.onSelection(shown -> {
            boolean changed = !open.equals(Optional.of(shown.series()));
            open = Optional.of(shown.series());
            // Only a comparison with the open match changes when that match grows.
            boolean withOpenMatch =
                    read.filter(other -> other.figures.matches().size() == 1).isPresent();
            if (changed && (withOpenMatch || !result.isVisible())) {
                show();
            }
        });
    }

    /**
     * Called when the page comes to the front. The first time, it compares the open logs if they hold several matches.
     */
    public void enter() {
        if (entered) {
            return;
        }
        entered = true;
        path.setText(context.state().settings().getOrDefault(PATH_SETTING, ""));
        List<Path> paths = context.source().paths();
        if (context.source().matches().getAsInt() > 1) {
            path.setText(paths.size() == 1 ? paths.getFirst().toString() : "");
            start(paths);
        }
    }

    private Window window() {
        return getScene().getWindow();
    }

    private void take(@Nullable File chosen) {
        if (chosen != null) {
            path.setText(chosen.toString());
            start();
        }
    }

    private void start() {
        try {
            start(List.of(BudgetAndPathFieldParser.path(path.getText())));
            context.state().settings().put(PATH_SETTING, path.getText());
        } catch (UserException e) {
            status.setText(e.getMessage());
        }
    }

    private void start(List<Path> paths) {
        if (paths.isEmpty()) {
            return;
        }
        requestFocus();
        MatchFolderWalker<MultiMatchPerformanceStatistics> walker =
                MultiMatchPerformanceStatistics.walk(context.source().workbench(), paths);
        String name =
                Objects.toString(paths.getFirst().toAbsolutePath().normalize().getFileName(), "/");
        BackgroundJob.Work<Read> work = run -> {
            run.progress(() -> walker.progress().text(), () -> walker.progress().share());
            run.onCancel(walker::cancel);
            return new Read(name, MultiMatchPerformanceStatistics.of(walker));
        };
        job.start("Finding logs", work, next -> {
            read = Optional.of(next);
            status.setText(summary(next.figures));
            show();
        });
    }

    private static String summary(MultiMatchPerformanceStatistics figures) {
        int damaged = figures.damagedFiles().size();
        return MessagePhrases.count(figures.matches().size(), "match")
                + (damaged == 0 ? "" : "; " + MessagePhrases.count(damaged, "file") + " damaged or unreadable");
    }

    private void show() {
        if (read.isPresent() && open.isPresent()) {
            MatchStatistics whole = open.get().whole();
            Read other = read.get();
            var background = model.state.background();
            background.run(() -> PerformanceComparison.of(whole, other.figures, other.name), comparison -> {
                result.show(comparison);
                BasicWidgetFactory.show(result, true);
                BasicWidgetFactory.show(invitation, false);
            });
        }
    }
}
