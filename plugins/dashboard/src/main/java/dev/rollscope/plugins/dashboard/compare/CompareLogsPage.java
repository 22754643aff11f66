package dev.rollscope.plugins.dashboard.compare;

import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.plugins.dashboard.model.PathFieldParser;
import dev.rollscope.plugins.dashboard.model.SelectedMetrics;
import dev.rollscope.session.batch.FolderMetrics;
import dev.rollscope.session.batch.MatchFolderWalker;
import dev.rollscope.session.io.UserException;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.BackgroundJob;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.UiFactory;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Reads the logs that the user names, and shows them beside the open match or by build and platform. */
public final class CompareLogsPage extends VBox {
    private static final String PATH_SETTING = "performance.compare";

    private final View.Context context;
    private final ObservableValue<Optional<SelectedMetrics>> selection;
    private final TextField path = new TextField();
    private final Label status = UiFactory.label("", "muted");
    private final ComparisonResultPanel result;
    private final Node invitation = invitation();
    private final BackgroundJob job;
    private Optional<Read> read = Optional.empty();
    private boolean entered;

    private record Read(String name, FolderMetrics roundup) {}

    public CompareLogsPage(
            View.Context context,
            ObservableValue<Optional<SelectedMetrics>> selection,
            ObservableValue<PerformanceBudget> budget) {
        super(6);
        this.context = context;
        this.selection = selection;
        result = UiFactory.growing(new ComparisonResultPanel(context, budget));
        UiFactory.show(result, false);
        job = new BackgroundJob(context.state().background());
        status.setId("compare-status");
        path.setId("compare-path");
        path.setPromptText("Another match, or a folder or zip of many");
        path.setOnAction(_ -> start());

        getChildren()
                .addAll(
                        UiFactory.row(
                                6,
                                UiFactory.growing(path),
                                ButtonFactory.button("Read", Feather.PLAY, this::start),
                                ButtonFactory.button("Folder…", Feather.FOLDER, this::chooseFolder),
                                ButtonFactory.button("File…", Feather.FILE, this::chooseFile),
                                status),
                        invitation,
                        result);
        // Dropped here, logs are compared and not opened.
        setOnDragDropped(event -> {
            event.getDragboard().getFiles().stream().limit(1).forEach(file -> path.setText(file.toString()));
            start(event.getDragboard().getFiles().stream().map(File::toPath).toList());
            event.setDropCompleted(true);
            event.consume();
        });
        selection.map(latest -> latest.map(SelectedMetrics::series)).subscribe(_ -> {
            if (read.filter(other -> other.roundup.matches().size() == 1).isPresent() || !result.isVisible()) {
                show();
            }
        });
    }

    private static Node invitation() {
        VBox box = new VBox(
                8,
                UiFactory.label("Drop logs here to compare", "start-prompt"),
                UiFactory.label("One match is set beside this one.", "muted"),
                UiFactory.label(
                        "A folder of matches is summed up by the build and platform in each header's meta.", "muted"));
        box.setAlignment(Pos.CENTER);
        return UiFactory.growing(UiFactory.styled(box, "drop-zone"));
    }

    /** When it first comes to the front. Open logs that hold several matches are the ones to compare. */
    public void enter() {
        if (entered) {
            return;
        }
        entered = true;
        path.setText(context.state().settings().getOrDefault(PATH_SETTING, ""));
        List<Path> open = context.source().paths();
        if (context.source().matches().getAsInt() > 1) {
            path.setText(open.size() == 1 ? open.getFirst().toString() : "");
            start(open);
        }
    }

    private void chooseFolder() {
        take(new DirectoryChooser().showDialog(getScene().getWindow()));
    }

    private void chooseFile() {
        take(new FileChooser().showOpenDialog(getScene().getWindow()));
    }

    private void take(@Nullable File chosen) {
        if (chosen != null) {
            path.setText(chosen.toString());
            start();
        }
    }

    private void start() {
        try {
            start(List.of(PathFieldParser.of(path.getText())));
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
        MatchFolderWalker<FolderMetrics> walker =
                FolderMetrics.walk(context.source().workbench(), paths);
        String name =
                Objects.toString(paths.getFirst().toAbsolutePath().normalize().getFileName(), "/");
        BackgroundJob.Work<Read> work = run -> {
            run.progress(() -> walker.progress().text(), () -> walker.progress().share());
            run.onCancel(walker::cancel);
            return new Read(name, FolderMetrics.of(walker));
        };
        job.start("Finding logs", work, next -> {
            read = Optional.of(next);
            status.setText(summary(next.roundup));
            show();
        });
    }

    private static String summary(FolderMetrics metrics) {
        int damaged = metrics.damagedFiles().size();
        return Wording.count(metrics.matches().size(), "match")
                + (damaged == 0 ? "" : "; " + Wording.count(damaged, "file") + " damaged or unreadable");
    }

    private void show() {
        read.ifPresent(other -> selection
                .getValue()
                .ifPresent(open -> context.state()
                        .background()
                        .run(
                                () -> MetricComparison.of(open.series().whole(), other.roundup, other.name),
                                comparison -> {
                                    result.show(comparison);
                                    UiFactory.show(result, true);
                                    UiFactory.show(invitation, false);
                                })));
    }
}
