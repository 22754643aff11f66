package dev.rollscope.plugins.dashboard.compare;

import dev.rollscope.analysis.performance.Budget;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.api.UserException;
import dev.rollscope.api.survey.Progress;
import dev.rollscope.api.survey.Roundup;
import dev.rollscope.api.survey.Walk;
import dev.rollscope.plugins.dashboard.model.Matchup;
import dev.rollscope.plugins.dashboard.model.Selection;
import dev.rollscope.plugins.dashboard.model.TypedPath;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.widget.Controls;
import dev.rollscope.ui.widget.Nodes;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Reads the logs that the user names, and shows them beside the open match or by build and platform. */
public final class ComparePanel extends VBox {
    private static final String PATH_SETTING = "performance.compare";

    private final View.Context context;
    private final ObservableValue<Optional<Selection>> selection;
    private final TextField path = new TextField();
    private final Label status = Nodes.label("", "muted");
    private final Button cancel = Controls.button("Cancel", this::stop);
    private final MatchupPanel result;
    private final Node invitation = invitation();
    private final Timeline ticker = new Timeline(new KeyFrame(Duration.millis(200), _ -> showProgress()));
    private Optional<Walk<Roundup>> running = Optional.empty();
    private Optional<Read> read = Optional.empty();
    private boolean entered;

    private record Read(String name, Roundup roundup) {}

    public ComparePanel(
            View.Context context, ObservableValue<Optional<Selection>> selection, ObservableValue<Budget> budget) {
        super(6);
        this.context = context;
        this.selection = selection;
        result = Nodes.growing(new MatchupPanel(context, budget));
        Nodes.show(result, false);
        Nodes.show(cancel, false);
        ticker.setCycleCount(Animation.INDEFINITE);
        status.setId("compare-status");
        path.setId("compare-path");
        path.setPromptText("Another match, or a folder or zip of many");
        path.setOnAction(_ -> start());

        getChildren()
                .addAll(
                        Nodes.row(
                                6,
                                Nodes.growing(path),
                                Controls.button("Read", Feather.PLAY, this::start),
                                Controls.button("Folder…", Feather.FOLDER, this::chooseFolder),
                                Controls.button("File…", Feather.FILE, this::chooseFile),
                                status,
                                cancel),
                        invitation,
                        result);
        // Dropped here, logs are compared and not opened.
        setOnDragDropped(event -> {
            event.getDragboard().getFiles().stream().limit(1).forEach(file -> path.setText(file.toString()));
            start(event.getDragboard().getFiles().stream().map(File::toPath).toList());
            event.setDropCompleted(true);
            event.consume();
        });
        selection.map(latest -> latest.map(Selection::curves)).subscribe(_ -> {
            if (read.filter(other -> other.roundup.matches().size() == 1).isPresent() || !result.isVisible()) {
                show();
            }
        });
    }

    private static Node invitation() {
        VBox box = new VBox(
                8,
                Nodes.label("Drop logs here to compare", "start-prompt"),
                Nodes.label("One match is set beside this one.", "muted"),
                Nodes.label(
                        "A folder of matches is summed up by the build and platform in each header's meta.", "muted"));
        box.setAlignment(Pos.CENTER);
        return Nodes.growing(Nodes.styled(box, "drop-zone"));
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
            start(List.of(TypedPath.of(path.getText())));
            context.state().settings().put(PATH_SETTING, path.getText());
        } catch (UserException e) {
            status.setText(e.getMessage());
        }
    }

    private void start(List<Path> paths) {
        if (paths.isEmpty()) {
            return;
        }
        stop();
        requestFocus();
        Background background = context.state().background();
        Walk<Roundup> walk = Roundup.walk(context.source().workbench(), paths);
        String name =
                Objects.toString(paths.getFirst().toAbsolutePath().normalize().getFileName(), "/");
        running = Optional.of(walk);
        Nodes.show(cancel, true);
        ticker.play();
        background.run(
                () -> new Read(name, Roundup.of(walk)),
                next -> whileRunning(walk, () -> {
                    read = Optional.of(next);
                    show();
                }),
                () -> whileRunning(walk, this::stop));
    }

    private void whileRunning(Walk<Roundup> walk, Runnable step) {
        if (running.equals(Optional.of(walk))) {
            step.run();
        }
    }

    private void showProgress() {
        if (context.state().background().isClosed()) {
            stop();
        }
        running.map(Walk::progress).map(Progress::text).ifPresent(status::setText);
    }

    private void stop() {
        running.ifPresent(Walk::cancel);
        running = Optional.empty();
        ticker.stop();
        Nodes.show(cancel, false);
        status.setText(read.map(other -> summary(other.roundup)).orElse(""));
    }

    private static String summary(Roundup roundup) {
        int damaged = roundup.damagedFiles().size();
        return Words.count(roundup.matches().size(), "match")
                + (damaged == 0 ? "" : "; " + Words.count(damaged, "file") + " damaged or unreadable");
    }

    private void show() {
        read.ifPresent(other -> selection
                .getValue()
                .ifPresent(open -> context.state()
                        .background()
                        .run(() -> Matchup.of(open.curves().whole(), other.roundup, other.name), matchup -> {
                            result.show(matchup);
                            Nodes.show(result, true);
                            Nodes.show(invitation, false);
                        })));
    }
}
