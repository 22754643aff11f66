package dev.rollscope.plugins.match.panels;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.plugins.match.events.EventOrCorrection;
import dev.rollscope.plugins.match.events.EventRollbackOutcome;
import dev.rollscope.plugins.match.events.TrackedGameEvent;
import dev.rollscope.plugins.match.explain.EventExplanation;
import dev.rollscope.plugins.match.explain.MatchSummaryText;
import dev.rollscope.plugins.match.viewmodel.MatchPanelWidgets;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.state.CursorPlaybackController;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.HeadlineBanner;
import dev.rollscope.ui.widget.HeadlineBanner.Status;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tooltip;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The banner that sums up the match or the selected event, with the menu that chooses the viewer. */
public final class MatchSummaryBar {
    private final MatchViewModel model;
    private final HeadlineBanner banner = new HeadlineBanner("story");

    public MatchSummaryBar(MatchViewModel model) {
        this.model = model;
    }

    public HeadlineBanner banner() {
        Button previous = ButtonFactory.iconButton(
                "previous-cancelled",
                Feather.CHEVRON_LEFT,
                "Previous cancelled event",
                () -> model.stepToCancelled(-1));
        Button next = ButtonFactory.button("Next cancelled", Feather.CHEVRON_RIGHT, () -> model.stepToCancelled(1));
        next.setId("next-cancelled");
        next.setContentDisplay(ContentDisplay.RIGHT);
        SlowMotion slowly = new SlowMotion(model);
        Button replay = ButtonFactory.button(
                "Play slowly", Feather.ROTATE_CCW, () -> model.selection().get().ifPresent(slowly::play));
        replay.setTooltip(new Tooltip("Play the moments around it slowly"));
        banner.getChildren().addAll(replay, previous, next, viewerMenu());
        model.explanation().subscribe(explanation -> BasicWidgetFactory.show(replay, explanation.isPresent()));
        model.events()
                .map(events -> !events.cancelled().isEmpty())
                .subscribe(any -> List.of(previous, next).forEach(button -> BasicWidgetFactory.show(button, any)));
        MatchViewModel.onChange(
                () -> model.explanation().get().ifPresentOrElse(this::showExplanation, this::showSummary),
                model.events(),
                model.explanation(),
                model.names());
        return banner;
    }

    private MenuButton viewerMenu() {
        MatchState state = model.state();
        MenuButton menu = MatchPanelWidgets.menu("viewer", "", () -> {
            List<Peer> peers = model.match().peers();
            return IntStream.range(0, peers.size())
                    .mapToObj(index -> BasicWidgetFactory.peerItem(
                            index, model.names().get().ofPeer(peers.get(index)), () -> state.focusPeer(index)))
                    .toList();
        });
        menu.getStyleClass().remove("quiet");
        menu.setMaxWidth(220);
        menu.setTooltip(new Tooltip("The peer whose predictions, events and corrections are shown  (N)"));
        model.names().subscribe(names -> {
            menu.setText("Seen by " + names.viewer());
            menu.setGraphic(BasicWidgetFactory.peerDot(state.cursor().get().peerIndex()));
        });
        return BasicWidgetFactory.rigid(menu);
    }

    private void showSummary() {
        MatchSummaryText summary = new MatchSummaryText(
                model.events().get(),
                model.names().get(),
                model.state().document().get().analysis());
        Feather icon = model.scan().isComplete() ? Feather.EYE : Feather.CLOCK;
        banner.show(Status.PLAIN, icon, summary.headline(), summary.detail());
    }

    private void showExplanation(EventExplanation explanation) {
        String headline = explanation.headline();
        String detail = explanation.detail();
        // A correction looks like an event that was moved.
        switch (explanation.incident() instanceof TrackedGameEvent event
                ? event.outcome()
                : EventRollbackOutcome.MOVED) {
            case CANCELLED -> banner.show(Status.BAD, Feather.SLASH, headline, detail);
            case LATE, MOVED, CHANGED -> banner.show(Status.WARNING, Feather.CORNER_UP_LEFT, headline, detail);
            case HAPPENED, UNCONFIRMED -> banner.show(Status.PLAIN, Feather.INFO, headline, detail);
        }
    }

    /** Plays the frames around an event slowly, and then returns to it. */
    private static final class SlowMotion {
        private static final double SPEED = 0.25;
        private static final double SECONDS_BEFORE = 0.8;
        private static final double SECONDS_AFTER = 0.4;

        private record Run(EventOrCorrection incident, long lastFrame, double usualSpeed) {}

        private final MatchViewModel model;
        private final CursorPlaybackController playback;
        private @Nullable Run run;

        SlowMotion(MatchViewModel model) {
            this.model = model;
            playback = model.state().playback();
            model.state().cursor().subscribe(cursor -> {
                Run current = run;
                if (current != null && cursor.frame() >= current.lastFrame) {
                    // Deferred: playback is moving the cursor right now, and would switch itself on again.
                    model.state().background().deliver(() -> model.select(current.incident));
                }
            });
            playback.playing().subscribe(playing -> {
                if (!playing && run != null) {
                    playback.speed().set(run.usualSpeed);
                    run = null;
                }
            });
        }

        void play(EventOrCorrection incident) {
            playback.playing().set(false);
            model.state().goTo(incident.frame() - Math.round(SECONDS_BEFORE * model.tickRate()));
            run = new Run(
                    incident,
                    incident.frame() + Math.round(SECONDS_AFTER * model.tickRate()),
                    playback.speed().get());
            playback.speed().set(SPEED);
            playback.playing().set(true);
        }
    }
}
