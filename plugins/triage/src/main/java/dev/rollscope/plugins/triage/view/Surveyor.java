package dev.rollscope.plugins.triage.view;

import dev.rollscope.plugins.triage.Survey;
import dev.rollscope.plugins.triage.Triage;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.Nodes;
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
final class Surveyor {
    private final View.Desk desk;
    private final ObjectProperty<Optional<Survey>> running = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Triage>> result = new SimpleObjectProperty<>(Optional.empty());

    Surveyor(View.Desk desk) {
        this.desk = desk;
    }

    ReadOnlyObjectProperty<Optional<Survey>> running() {
        return running;
    }

    ReadOnlyObjectProperty<Optional<Triage>> result() {
        return result;
    }

    Button chooseButton() {
        Button button = Nodes.rigid(new Button("Choose a folder…", new FontIcon(Feather.FOLDER)));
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
        Survey survey =
                new Survey(desk.workbench(), paths, desk.ignored().getValue().patterns());
        running.set(Optional.of(survey));
        desk.background()
                .run(
                        survey::run,
                        triage -> whileRunning(survey, () -> result.set(Optional.of(triage))),
                        () -> whileRunning(survey, () -> running.set(Optional.empty())));
    }

    private void whileRunning(Survey survey, Runnable step) {
        if (running.get().equals(Optional.of(survey))) {
            step.run();
        }
    }

    void cancel() {
        running.get().ifPresent(Survey::cancel);
        running.set(Optional.empty());
    }
}
