package dev.rollscope.plugins.triage.view;

import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriageRun;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.UiFactory;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.stage.DirectoryChooser;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The survey under way, and the last result, which stays if a later survey fails or is cancelled. */
final class TriageViewModel {
    private final View.Desk desk;
    private final ObjectProperty<Optional<TriageRun>> running = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<TriageResult>> result = new SimpleObjectProperty<>(Optional.empty());

    TriageViewModel(View.Desk desk) {
        this.desk = desk;
    }

    ReadOnlyObjectProperty<Optional<TriageRun>> running() {
        return running;
    }

    ReadOnlyObjectProperty<Optional<TriageResult>> result() {
        return result;
    }

    Button chooseButton() {
        Button button = UiFactory.rigid(new Button("Choose a folder…", new FontIcon(Feather.FOLDER)));
        button.setFocusTraversable(false);
        button.setOnAction(_ -> {
            DirectoryChooser chooser = new DirectoryChooser();
            chooser.setTitle("Choose a folder of matches");
            start(Stream.ofNullable(chooser.showDialog(button.getScene().getWindow()))
                    .map(File::toPath)
                    .toList());
        });
        return button;
    }

    void start(List<Path> paths) {
        if (paths.isEmpty()) {
            return;
        }
        cancel();
        TriageRun run =
                new TriageRun(desk.workbench(), paths, desk.ignored().getValue().patterns());
        running.set(Optional.of(run));
        desk.background()
                .run(
                        run::run,
                        triage -> whileRunning(run, () -> result.set(Optional.of(triage))),
                        () -> whileRunning(run, () -> running.set(Optional.empty())));
    }

    private void whileRunning(TriageRun run, Runnable step) {
        if (running.get().equals(Optional.of(run))) {
            step.run();
        }
    }

    void cancel() {
        running.get().ifPresent(TriageRun::cancel);
        running.set(Optional.empty());
    }
}
