package dev.rollscope.ui.shell;

import dev.rollscope.ui.loading.MatchOpener;
import dev.rollscope.ui.widget.UiFactory;
import javafx.animation.PauseTransition;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.util.Duration;

/** How far the loading has come, and a button to cancel it. Hidden while nothing loads. */
final class LoadProgressBar extends HBox {

    LoadProgressBar(MatchOpener opener, String cancelId, double barWidth) {
        super(10);
        setAlignment(Pos.CENTER);
        Label text = UiFactory.label("", "muted");
        ProgressBar bar = new ProgressBar(0);
        bar.setPrefWidth(barWidth);
        Button cancel = UiFactory.rigid(UiFactory.styled(new Button("Cancel"), "slim"));
        cancel.setId(cancelId);
        cancel.setFocusTraversable(false);
        cancel.setOnAction(_ -> opener.cancel());
        getChildren().addAll(text, bar, cancel);
        PauseTransition poll = new PauseTransition(Duration.millis(100));
        Runnable show = () -> opener.loading().get().ifPresent(loader -> {
            bar.setProgress(Math.max(0, loader.progress()));
            text.setText((loader.plan().live()
                            ? "Waiting for the logs in "
                            : loader.progress() < 0 ? "Opening " : loader.progress() < 1 ? "Reading " : "Comparing ")
                    + MainWindow.describe(loader.paths()));
            poll.playFromStart();
        });
        poll.setOnFinished(_ -> show.run());
        opener.loading().subscribe(load -> {
            UiFactory.show(this, load.isPresent());
            show.run();
        });
    }
}
