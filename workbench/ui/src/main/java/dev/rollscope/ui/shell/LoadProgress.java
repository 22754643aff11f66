package dev.rollscope.ui.shell;

import dev.rollscope.ui.widget.Nodes;
import javafx.animation.PauseTransition;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.util.Duration;

/** How far the loading has come, and a button to cancel it. Hidden while nothing loads. */
final class LoadProgress extends HBox {

    LoadProgress(Opener opener, String cancelId, double barWidth) {
        super(10);
        setAlignment(Pos.CENTER);
        Label text = Nodes.label("", "muted");
        ProgressBar bar = new ProgressBar(0);
        bar.setPrefWidth(barWidth);
        Button cancel = Nodes.rigid(Nodes.styled(new Button("Cancel"), "slim"));
        cancel.setId(cancelId);
        cancel.setFocusTraversable(false);
        cancel.setOnAction(_ -> opener.cancel());
        getChildren().addAll(text, bar, cancel);
        PauseTransition poll = new PauseTransition(Duration.millis(100));
        Runnable show = () -> opener.loading().get().ifPresent(load -> {
            bar.setProgress(Math.max(0, load.progress()));
            text.setText((load.plan().live()
                            ? "Waiting for the logs in "
                            : load.progress() < 0 ? "Opening " : load.progress() < 1 ? "Reading " : "Comparing ")
                    + Shell.describe(load.paths()));
            poll.playFromStart();
        });
        poll.setOnFinished(_ -> show.run());
        opener.loading().subscribe(load -> {
            Nodes.show(this, load.isPresent());
            show.run();
        });
    }
}
