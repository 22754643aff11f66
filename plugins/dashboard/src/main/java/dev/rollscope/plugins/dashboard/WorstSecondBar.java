package dev.rollscope.plugins.dashboard;

import dev.rollscope.analysis.performance.WorstSecond;
import dev.rollscope.plugins.dashboard.chart.MatchCharts;
import dev.rollscope.plugins.dashboard.model.Selection;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.Viewport;
import dev.rollscope.ui.widget.Banner;
import dev.rollscope.ui.widget.Controls;
import dev.rollscope.ui.widget.Nodes;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** The worst second and its cause, in a sentence and a line. */
final class WorstSecondBar {
    /** How many times its own length is shown around it. */
    private static final int SURROUNDINGS = 7;

    private WorstSecondBar() {}

    static Banner create(MatchState state, ObservableValue<Optional<Selection>> selection) {
        Banner banner = new Banner("worst-second");
        banner.show(Banner.Mood.PLAIN, Feather.CLOCK, "Working out the figures…", "");
        Button select = Controls.button(
                "Select it", Feather.CROSSHAIR, () -> selection.getValue().ifPresent(shown -> select(state, shown)));
        banner.getChildren().addAll(select, banner.copyButton());
        selection.subscribe(latest -> latest.ifPresent(shown -> {
            Optional<WorstSecond> worst = shown.board().worstSecond();
            String among = shown.range().isPresent() ? " in the selection" : "";
            banner.show(
                    Banner.Mood.PLAIN,
                    Feather.ACTIVITY,
                    worst.map(second -> "Worst second" + among + ": " + second.summary())
                            .orElse("No second stands out"),
                    worst.map(WorstSecond::cause).orElse("These frames have no logged cost, and no rollback."));
            Nodes.show(select, worst.isPresent());
        }));
        return banner;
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
