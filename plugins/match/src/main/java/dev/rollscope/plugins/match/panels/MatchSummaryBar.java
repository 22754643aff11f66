package dev.rollscope.plugins.match.panels;

import static dev.rollscope.analysis.text.MessagePhrases.count;
import static dev.rollscope.analysis.text.NumberFormatter.whole;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Feature;
import dev.rollscope.plugins.match.events.EventOrCorrection;
import dev.rollscope.plugins.match.events.EventRollbackOutcome;
import dev.rollscope.plugins.match.events.GameEvent;
import dev.rollscope.plugins.match.events.TrackedGameEvent;
import dev.rollscope.plugins.match.explain.EventExplanation;
import dev.rollscope.plugins.match.scan.EventScanResult;
import dev.rollscope.plugins.match.scan.FilteredEventList;
import dev.rollscope.plugins.match.scan.FilteredEventList.Counts;
import dev.rollscope.plugins.match.scene.EntityDisplayNames;
import dev.rollscope.plugins.match.viewmodel.MatchPanelWidgets;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.state.CursorPlaybackController;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.HeadlineBanner;
import dev.rollscope.ui.widget.HeadlineBanner.Status;
import java.util.ArrayList;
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
        Runnable back = () -> model.stepToCancelled(-1);
        Button previous =
                ButtonFactory.iconButton("previous-cancelled", Feather.CHEVRON_LEFT, "Previous cancelled event", back);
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
        Runnable refresh = () -> model.explanation().get().ifPresentOrElse(this::showExplanation, this::showSummary);
        MatchViewModel.onChange(refresh, model.events(), model.explanation(), model.names());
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
        var analysis = model.state().document().get().analysis();
        MatchSummaryText summary =
                new MatchSummaryText(model.events().get(), model.names().get(), analysis);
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
            long lastFrame = incident.frame() + Math.round(SECONDS_AFTER * model.tickRate());
            run = new Run(incident, lastFrame, playback.speed().get());
            playback.speed().set(SPEED);
            playback.playing().set(true);
        }
    }

    /** The headline and detail line that sum up the viewer's match. */
    private record MatchSummaryText(FilteredEventList events, EntityDisplayNames names, MatchAnalysis analysis) {
        String headline() {
            EventScanResult scan = events.scan();
            if (!scan.isComplete()) {
                return "Reading the match: " + (int) (100 * scan.progress()) + "%, nearest the cursor first";
            }
            int rollbacks = scan.world().rollbacks().size();
            int cancelled = events.cancelled().size();
            if (cancelled > 0) {
                return names.viewer() + " saw " + count(cancelled, noun()) + " that "
                        + (cancelled == 1 ? "was" : "were") + " then cancelled";
            }
            return rollbacks == 0
                    ? names.viewer() + "’s log shows no rollback"
                    : names.viewer() + "’s game rolled back " + count(rollbacks, "time");
        }

        String detail() {
            EventScanResult scan = events.scan();
            List<String> sentences = new ArrayList<>();
            analysis.divergence()
                    .ifPresent(divergence -> sentences.add("The peers desync at frame " + divergence.frame()
                            + " (see Debug); this is " + names.viewer() + "’s version."));
            if (scan.unread() > 0) {
                sentences.add("The events of " + count(scan.unread(), "damaged frame") + " are not known.");
            }
            if (scan.stateless() > 0 && scan.world().viewer().recording().holds(Feature.STATES)) {
                sentences.add("Changes may be missed on the " + count(scan.stateless(), "frame") + " without a state.");
            }
            if (scan.omitted() > 0) {
                sentences.add("There are too many events to list, so " + whole(scan.omitted()) + " are left out.");
            }
            if (!events.all().isEmpty()) {
                sentences.add(counts());
            } else if (scan.isComplete()) {
                sentences.add("No events were found. " + events.advice());
            }
            return sentences.isEmpty()
                    ? "The map and the events near the cursor are ready."
                    : String.join(" ", sentences);
        }

        private String counts() {
            Counts counts = events.counts();
            long late = counts.count(EventRollbackOutcome.LATE);
            long altered = counts.count(EventRollbackOutcome.MOVED) + counts.count(EventRollbackOutcome.CHANGED);
            long unconfirmed = counts.count(EventRollbackOutcome.UNCONFIRMED);
            String happened = count(counts.happened(), noun()) + " happened";
            String open = unconfirmed == 0 ? "" : "; " + whole(unconfirmed) + " unconfirmed";
            boolean undoneKnown = events.scan().world().hasPredictedStates()
                    || events.scan().world().rollbacks().isEmpty()
                    || events.all().stream().anyMatch(tracked -> tracked.event().source() == GameEvent.Source.LOGGED);
            if (!undoneKnown) {
                return happened + open + ". The log does not hold what " + names.viewer()
                        + " saw before each rollback.";
            }
            return happened + (late == 0 ? "" : ", " + whole(late) + " of them seen late")
                    + (altered == 0 ? "" : "; " + whole(altered) + " moved or changed")
                    + open + ". Click one to learn more.";
        }

        /** "event", or "“hit” event" while the list is filtered. */
        private String noun() {
            boolean narrowed = events.all().size() < events.scan().events().size();
            return narrowed ? "“" + events.all().getFirst().event().name() + "” event" : "event";
        }
    }
}
