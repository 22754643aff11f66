package dev.rollscope.plugins.replay.view;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.plugins.replay.search.DivergingReplayRuns;
import dev.rollscope.plugins.replay.view.ReplayViewModel.Phase;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.HeadlineBanner;
import dev.rollscope.ui.widget.HeadlineBanner.Status;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.SaveDialog;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The Replay perspective: how to start the game, the experiments as they run, and what they showed. */
public final class ReplayView implements View.OfMatch {
    static final String NAME = "replay";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String title() {
        return "Replay";
    }

    @Override
    public int rank() {
        return 5;
    }

    @Override
    public Node create(Context context) {
        ReplayViewModel model = ReplayViewModel.of(context);
        ObservableValue<Boolean> current = model.untilMatchChanges();
        ObservableValue<Phase> phase = model.phase().when(current);
        List<PanelCard> cards = List.of(
                new GameCommandForm(model, context, phase, model.notice().when(current)).card(),
                ExperimentListPanel.card(model.experiments().when(current), phase),
                ReplayResultPanel.card(phase, context));
        // The form needs the same room in any window.
        SplitPane.setResizableWithParent(cards.getFirst(), false);
        SplitPane panels = BasicWidgetFactory.splitRow(cards, 0.25, 0.56);
        VBox root = new VBox(6, banner(model, context, phase), BasicWidgetFactory.growing(panels));
        return BasicWidgetFactory.withCss(
                BasicWidgetFactory.styled(root, "perspective", "replay"), ReplayView.class, "replay.css");
    }

    private static Node banner(ReplayViewModel model, Context context, ObservableValue<Phase> phase) {
        HeadlineBanner banner = new HeadlineBanner("replay-verdict");
        Button runs =
                BasicWidgetFactory.styled(button("show-runs", "Show the runs in Debug", model::showRuns), "accent");
        Button debug = button("debug", ReplayActions.STOP_IN_DEBUGGER, model::stopInDebugger);
        Button back = button("back", ReplayActions.BACK_TO_LOGS, model::showLogs);
        Button keep = button(
                "keep",
                "Keep the runs…",
                () -> SaveDialog.of(banner).choose("replay").ifPresent(model::keep));
        keep.setTooltip(new Tooltip("Save every run's script and log in a new folder, which opens as a match."));
        Button copy = banner.copyButton();
        banner.getChildren().addAll(runs, debug, back, keep, copy);
        BasicWidgetFactory.show(back, model.showsRuns(context));
        Runnable update = () -> {
            Optional<FinishedReplay> replay = model.finished();
            Optional<DivergingReplayRuns> pair = replay.flatMap(FinishedReplay::pair);
            BasicWidgetFactory.show(runs, pair.isPresent());
            BasicWidgetFactory.show(debug, pair.isPresent());
            pair.ifPresent(both -> debug.setTooltip(new Tooltip("Run the game to just before frame " + both.frame())));
            BasicWidgetFactory.show(
                    keep,
                    replay.filter(done -> !done.games().started().isEmpty()).isPresent());
            BasicWidgetFactory.show(copy, replay.flatMap(FinishedReplay::result).isPresent());
            show(banner, phase.getValue(), context.state().analysis());
        };
        phase.subscribe(_ -> update.run());
        context.state().document().subscribe((_, _) -> update.run());
        return banner;
    }

    private static Button button(String id, String text, Runnable action) {
        Button button = ButtonFactory.button(text, action);
        button.setId("replay-" + id);
        return button;
    }

    private static void show(HeadlineBanner banner, Phase phase, MatchAnalysis logs) {
        String method = "Rollscope runs your game on the logged inputs, and changes one thing at a time.";
        switch (phase) {
            case Phase.Ready _ ->
                banner.show(
                        Status.PLAIN,
                        Feather.CROSSHAIR,
                        logs.divergence()
                                .map(desync -> "Find the cause of the desync at frame " + desync.frame())
                                .orElse("Test the game's determinism on this match"),
                        method);
            case Phase.Running _ -> banner.show(Status.PLAIN, Feather.CLOCK, "Replaying the match…", method);
            case Phase.Cancelled _ ->
                banner.show(
                        Status.PLAIN, Feather.SLASH, "Cancelled", "The game was stopped, and nothing was concluded.");
            case Phase.Finished(FinishedReplay replay) ->
                replay.result()
                        .ifPresentOrElse(
                                result -> banner.show(result.analysis().verdict()),
                                () -> banner.show(
                                        Status.WARNING,
                                        Feather.ALERT_TRIANGLE,
                                        "The replay failed, so no cause is known",
                                        replay.failure().lines().findFirst().orElse("")));
        }
    }
}
