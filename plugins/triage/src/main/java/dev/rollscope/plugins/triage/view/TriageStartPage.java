package dev.rollscope.plugins.triage.view;

import dev.rollscope.plugins.triage.TriageRun;
import dev.rollscope.ui.widget.UiFactory;
import java.util.List;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;

/** Asks for a folder, and shows the progress while one is surveyed. */
final class TriageStartPage extends StackPane {
    TriageStartPage(TriageViewModel model) {
        Button choose = UiFactory.styled(model.chooseButton(), "accent");
        VBox.setMargin(choose, new Insets(6, 0, 0, 0));
        VBox asking = new VBox(
                8,
                UiFactory.label("Drop a folder of matches here", "start-prompt"),
                UiFactory.label(
                        "Every match in it is compared, and the desyncs are grouped by cause and field.", "muted"),
                UiFactory.label(
                        "A folder for each match, a folder for each client, one long log for each client, or zips of these.",
                        "muted"),
                choose);
        VBox working = progress(model);
        List.of(asking, working).forEach(box -> box.setAlignment(Pos.CENTER));
        working.visibleProperty().bind(model.running().map(Optional::isPresent));
        asking.visibleProperty().bind(working.visibleProperty().not());
        StackPane zone = UiFactory.styled(new StackPane(asking, working), "drop-zone");
        zone.setMaxSize(860, 220);
        getChildren().add(zone);
        setId("triage-invitation");
    }

    private static VBox progress(TriageViewModel model) {
        Label text = UiFactory.label("", "start-prompt");
        ProgressBar bar = new ProgressBar(0);
        bar.setPrefWidth(420);
        Button cancel = new Button("Cancel");
        cancel.setId("triage-cancel");
        cancel.setOnAction(_ -> model.cancel());
        PauseTransition poll = new PauseTransition(Duration.millis(100));
        Runnable show = () -> model.running().get().map(TriageRun::progress).ifPresent(progress -> {
            text.setText(progress.text());
            bar.setProgress(Math.max(0, progress.share()));
            poll.playFromStart();
        });
        poll.setOnFinished(_ -> show.run());
        model.running().subscribe(_ -> show.run());
        return new VBox(14, text, bar, cancel);
    }
}
