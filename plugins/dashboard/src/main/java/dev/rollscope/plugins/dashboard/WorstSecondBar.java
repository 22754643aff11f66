package dev.rollscope.plugins.dashboard;

import dev.rollscope.analysis.performance.WorstSecond;
import dev.rollscope.plugins.dashboard.chart.MatchCharts;
import dev.rollscope.plugins.dashboard.model.Selection;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.Viewport;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Nodes;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The worst second and its cause, in a sentence and a line. */
final class WorstSecondBar extends HBox {
    /** How many times its own length is shown around it. */
    private static final int SURROUNDINGS = 7;

    WorstSecondBar(MatchState state, ObservableValue<Optional<Selection>> selection) {
        super(12);
        setId("worst-second");
        getStyleClass().add("panel");
        setAlignment(Pos.CENTER_LEFT);
        setMinHeight(USE_PREF_SIZE);
        Label headline = Nodes.label("Working out the figures…", "verdict-headline");
        Label cause = Nodes.label("", "verdict-detail");
        Tooltip whole = new Tooltip();
        whole.textProperty().bind(headline.textProperty().concat("\n").concat(cause.textProperty()));
        cause.setTooltip(whole);
        Button select = Nodes.rigid(new Button("Select it", new FontIcon(Feather.CROSSHAIR)));
        select.setOnAction(_ -> selection.getValue().ifPresent(shown -> select(state, shown)));
        Button copy = Nodes.rigid(new Button("Copy", new FontIcon(Feather.COPY)));
        copy.setOnAction(_ -> Export.copy(whole.getText()));
        List.of(select, copy).forEach(button -> button.setFocusTraversable(false));
        getChildren().addAll(new FontIcon(Feather.ACTIVITY), Nodes.growing(new VBox(2, headline, cause)), select, copy);

        selection.subscribe(latest -> latest.ifPresent(shown -> {
            Optional<WorstSecond> worst = shown.board().worstSecond();
            String among = shown.range().isPresent() ? " in the selection" : "";
            headline.setText(worst.map(second -> "Worst second" + among + ": " + second.summary())
                    .orElse("No second stands out"));
            cause.setText(worst.map(WorstSecond::cause).orElse("These frames have no logged cost, and no rollback."));
            Nodes.show(select, worst.isPresent());
        }));
    }

    private static void select(MatchState state, Selection selection) {
        selection.board().worstSecond().ifPresent(second -> {
            state.range().set(Optional.of(second.frames()));
            state.show(Viewport.around(
                    (second.frames().first() + second.frames().last()) / 2,
                    (double) SURROUNDINGS * second.frames().length()));
            MatchCharts.goTo(state, selection.indexOf(second.peer()), second.peakFrame());
        });
    }
}
