package dev.rollscope.plugins.replay.view;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.plugins.replay.search.ReplayExperiment;
import dev.rollscope.plugins.replay.view.ReplayViewModel.Phase;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Each run of the game with its result, as they come. */
final class ExperimentListPanel {
    private ExperimentListPanel() {}

    static PanelCard card(ObservableValue<List<ReplayExperiment>> experiments, ObservableValue<Phase> phase) {
        VBox rows = new VBox();
        rows.setId("experiments");
        ScrollPane scroller = BasicWidgetFactory.scroller(rows);
        Node empty = CompactTableViewFactory.placeholder("Each run of the game is listed here with its result.");
        Label count = BasicWidgetFactory.label("", "muted");
        Runnable update = () -> {
            boolean running = phase.getValue() instanceof Phase.Running;
            rows.getChildren().clear();
            int runs = 0;
            for (ReplayExperiment experiment : experiments.getValue()) {
                boolean made = experiment.status() != ReplayExperiment.Status.LEFT_OUT;
                rows.getChildren().add(row(made ? Integer.toString(++runs) : "", experiment, running));
            }
            count.setText(runs == 0 ? "" : MessagePhrases.count(runs, "run"));
            empty.setVisible(rows.getChildren().isEmpty());
        };
        experiments.subscribe(_ -> update.run());
        phase.subscribe(_ -> update.run());
        rows.heightProperty().subscribe(_ -> {
            if (phase.getValue() instanceof Phase.Running) {
                scroller.setVvalue(1);
            }
        });
        return new PanelCard("replay-experiments", "Experiments", new StackPane(scroller, empty), count);
    }

    /** A run that was under way when the replay failed or was cancelled has no result. */
    private static Node row(String number, ReplayExperiment experiment, boolean running) {
        boolean cutOff = experiment.status() == ReplayExperiment.Status.RUNNING && !running;
        Feather icon = switch (experiment.status()) {
            case RUNNING -> cutOff ? Feather.SLASH : Feather.LOADER;
            case SAME -> Feather.CHECK_CIRCLE;
            case DIFFERS -> Feather.X_CIRCLE;
            case NOT_REPRODUCED -> Feather.HELP_CIRCLE;
            case DONE -> Feather.CHECK;
            case LEFT_OUT -> Feather.MINUS_CIRCLE;
        };
        String result = experiment.status() == ReplayExperiment.Status.RUNNING
                ? cutOff ? "did not finish" : "is running…"
                : experiment.result().isEmpty() ? "done" : experiment.result();
        VBox words = new VBox(
                1, BasicWidgetFactory.paragraph(experiment.title()), BasicWidgetFactory.paragraph(result, "outcome"));
        HBox row = BasicWidgetFactory.row(
                10, BasicWidgetFactory.label(number, "muted", "number"), new FontIcon(icon), words);
        BasicWidgetFactory.setState(row, ReplayExperiment.Status.class, cutOff ? null : experiment.status());
        return BasicWidgetFactory.styled(row, "experiment");
    }
}
