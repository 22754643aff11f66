package dev.rollscope.plugins.match.panels;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.plugins.match.events.EventOrCorrection;
import dev.rollscope.plugins.match.events.TrackedGameEvent;
import dev.rollscope.plugins.match.explain.EventExplanation;
import dev.rollscope.plugins.match.explain.MatchSummaryText;
import dev.rollscope.plugins.match.scan.FilteredEventList;
import dev.rollscope.plugins.match.viewmodel.MatchPanelControls;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.PlaybackControl;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.HeadlineBanner;
import dev.rollscope.ui.widget.UiFactory;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tooltip;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The match in a sentence, or else the incident that is picked; and whose eyes it is seen through. */
public final class MatchSummaryBar {
    private final MatchViewModel model;
    private final HeadlineBanner banner = new HeadlineBanner("story");
    private final Button previous = ButtonFactory.iconButton(
            "previous-cancelled", Feather.CHEVRON_LEFT, "Previous cancelled event", () -> step(-1));
    private final Button next = ButtonFactory.button("Next cancelled", Feather.CHEVRON_RIGHT, () -> step(1));
    private final Button replay;

    public MatchSummaryBar(MatchViewModel model) {
        this.model = model;
        SlowMotion slowly = new SlowMotion(model);
        replay = ButtonFactory.button(
                "Replay", Feather.ROTATE_CCW, () -> model.selection().get().ifPresent(slowly::play));
    }

    public HeadlineBanner banner() {
        next.setId("next-cancelled");
        next.setContentDisplay(ContentDisplay.RIGHT);
        replay.setTooltip(new Tooltip("Play the moments around it slowly"));
        banner.getChildren().addAll(replay, previous, next, viewerMenu());
        Stream.of(model.events(), model.explanation(), model.names())
                .forEach(trigger -> trigger.subscribe(_ -> show()));
        return banner;
    }

    private MenuButton viewerMenu() {
        MatchState state = model.state();
        MenuButton menu = MatchPanelControls.menu("viewer", "", () -> {
            List<Peer> peers = state.document().get().match().peers();
            return IntStream.range(0, peers.size())
                    .mapToObj(index -> UiFactory.peerItem(
                            index, model.names().get().ofPeer(peers.get(index)), () -> state.focusPeer(index)))
                    .toList();
        });
        menu.getStyleClass().remove("quiet");
        menu.setMaxWidth(220);
        menu.setTooltip(new Tooltip("Whose screen the ghosts, events and corrections are from  (N)"));
        model.names().subscribe(names -> {
            menu.setText("Seen by " + names.viewer());
            menu.setGraphic(UiFactory.peerDot(state.cursor().get().peerIndex()));
        });
        return UiFactory.rigid(menu);
    }

    /** From the picked one if it is among them, and else from the cursor; past the end it starts over. */
    private void step(int direction) {
        List<TrackedGameEvent> cancelled = model.events().get().cancelled();
        long frame = model.state().cursor().get().frame();
        int picked = model.selection()
                .get()
                .filter(TrackedGameEvent.class::isInstance)
                .map(cancelled::indexOf)
                .orElse(-1);
        int before = BinarySearch.countWhile(
                cancelled.size(), index -> cancelled.get(index).frame() < frame);
        int target = picked >= 0 ? picked + direction : direction > 0 ? before : before - 1;
        if (!cancelled.isEmpty()) {
            model.select(cancelled.get(Math.floorMod(target, cancelled.size())));
        }
    }

    private void show() {
        FilteredEventList events = model.events().get();
        Optional<EventExplanation> explanation = model.explanation().get();
        MatchSummaryText summary = new MatchSummaryText(
                events, model.names().get(), model.state().document().get().analysis());
        explanation.ifPresentOrElse(
                this::tell,
                () -> banner.show(
                        HeadlineBanner.Status.PLAIN,
                        events.scan().isComplete() ? Feather.EYE : Feather.CLOCK,
                        summary.headline(),
                        summary.detail()));
        UiFactory.show(replay, explanation.isPresent());
        Stream.of(previous, next)
                .forEach(button -> UiFactory.show(button, !events.cancelled().isEmpty()));
    }

    private void tell(EventExplanation told) {
        if (!(told.incident() instanceof TrackedGameEvent tracked)) {
            banner.show(HeadlineBanner.Status.WARNING, Feather.CORNER_UP_LEFT, told.headline(), told.detail());
            return;
        }
        switch (tracked.outcome()) {
            case CANCELLED -> banner.show(HeadlineBanner.Status.BAD, Feather.SLASH, told.headline(), told.detail());
            case LATE, MOVED, CHANGED ->
                banner.show(HeadlineBanner.Status.WARNING, Feather.CORNER_UP_LEFT, told.headline(), told.detail());
            case HAPPENED, UNCONFIRMED ->
                banner.show(HeadlineBanner.Status.PLAIN, Feather.INFO, told.headline(), told.detail());
        }
    }

    /** Plays up to an incident and a little past it, slowly, and then returns to it. */
    private static final class SlowMotion {
        private static final double SPEED = 0.25;
        private static final double SECONDS_BEFORE = 0.8;
        private static final double SECONDS_AFTER = 0.4;

        private record Run(EventOrCorrection incident, long lastFrame, double usualSpeed) {}

        private final MatchViewModel model;
        private final PlaybackControl playback;
        private @Nullable Run run;

        public SlowMotion(MatchViewModel model) {
            this.model = model;
            playback = model.state().playback();
            model.state().cursor().subscribe(cursor -> {
                Run current = run;
                if (current != null && cursor.frame() >= current.lastFrame) {
                    // Not at once: playback, which is moving the cursor just now, would switch itself on again.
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

        public void play(EventOrCorrection incident) {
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
