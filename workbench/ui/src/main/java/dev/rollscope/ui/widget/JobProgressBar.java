package dev.rollscope.ui.widget;

import dev.rollscope.ui.state.BackgroundJob;
import javafx.animation.PauseTransition;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.util.Duration;

/** A job's status and progress, with a button to cancel it. It is hidden while the job does not run. */
public final class JobProgressBar extends HBox {

    public JobProgressBar(BackgroundJob job, double barWidth) {
        super(10);
        setAlignment(Pos.CENTER);
        Label status = BasicWidgetFactory.label("", "muted");
        ProgressBar bar = new ProgressBar(0);
        bar.setPrefWidth(barWidth);
        var cancel = BasicWidgetFactory.styled(ButtonFactory.slimButton("Cancel", job::cancel), "cancel-job");
        getChildren().addAll(status, bar, cancel);

        PauseTransition poll = new PauseTransition(Duration.millis(100));
        Runnable update = () -> {
            BasicWidgetFactory.show(this, job.running().get());
            if (job.running().get() && getScene() != null) {
                status.setText(job.status());
                bar.setProgress(Math.max(0, job.shareDone()));
                poll.playFromStart();
            }
        };
        poll.setOnFinished(_ -> update.run());
        // Only while it is on screen, so that the job does not keep a discarded bar alive.
        job.running().when(sceneProperty().isNotNull()).subscribe(update);
        sceneProperty().subscribe(_ -> update.run());
    }
}
