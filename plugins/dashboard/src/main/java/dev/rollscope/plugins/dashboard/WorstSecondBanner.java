package dev.rollscope.plugins.dashboard;

import dev.rollscope.analysis.performance.WorstSecond;
import dev.rollscope.plugins.dashboard.chart.PerformanceChartsPanel;
import dev.rollscope.plugins.dashboard.model.SelectedMetrics;
import dev.rollscope.ui.state.FrameViewport;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.HeadlineBanner;
import dev.rollscope.ui.widget.UiFactory;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** The worst second and its cause, in a sentence and a line. */
final class WorstSecondBanner {
    /** How many times its own length is shown around it. */
    private static final int SURROUNDINGS = 7;

    private WorstSecondBanner() {}

    static HeadlineBanner create(MatchState state, ObservableValue<Optional<SelectedMetrics>> selection) {
        HeadlineBanner banner = new HeadlineBanner("worst-second");
        banner.show(HeadlineBanner.Status.PLAIN, Feather.CLOCK, "Working out the figures…", "");
        Button select = ButtonFactory.button(
                "Select it", Feather.CROSSHAIR, () -> selection.getValue().ifPresent(shown -> select(state, shown)));
        banner.getChildren().addAll(select, banner.copyButton());
        selection.subscribe(latest -> latest.ifPresent(shown -> {
            Optional<WorstSecond> worst = shown.statistics().worstSecond();
            String among = shown.range().isPresent() ? " in the selection" : "";
            banner.show(
                    HeadlineBanner.Status.PLAIN,
                    Feather.ACTIVITY,
                    worst.map(second -> "Worst second" + among + ": " + second.summary())
                            .orElse("No second stands out"),
                    worst.map(WorstSecond::cause).orElse("These frames have no logged cost, and no rollback."));
            UiFactory.show(select, worst.isPresent());
        }));
        return banner;
    }

    private static void select(MatchState state, SelectedMetrics selection) {
        selection.statistics().worstSecond().ifPresent(second -> {
            state.range().set(Optional.of(second.frames()));
            state.show(FrameViewport.around(
                    (second.frames().first() + second.frames().last()) / 2,
                    (double) SURROUNDINGS * second.frames().length()));
            PerformanceChartsPanel.goTo(state, selection.indexOf(second.peer()), second.peakFrame());
        });
    }
}
