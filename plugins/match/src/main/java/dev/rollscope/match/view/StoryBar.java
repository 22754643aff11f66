package dev.rollscope.match.view;

import dev.rollscope.analysis.peer.Bisection;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.match.story.Explanation;
import dev.rollscope.match.story.Listing;
import dev.rollscope.match.story.Moment;
import dev.rollscope.match.story.Summary;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.Banner;
import dev.rollscope.ui.widget.Controls;
import dev.rollscope.ui.widget.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tooltip;
import org.kordamp.ikonli.feather.Feather;

/** The match in a sentence, or else the incident that is picked; and whose eyes it is seen through. */
final class StoryBar {
    private final Screening screening;
    private final Banner banner = new Banner("story");
    private final Button previous =
            Controls.iconButton("previous-cancelled", Feather.CHEVRON_LEFT, "Previous cancelled event", () -> step(-1));
    private final Button next = Controls.button("Next cancelled", Feather.CHEVRON_RIGHT, () -> step(1));
    private final Button replay;

    StoryBar(Screening screening) {
        this.screening = screening;
        SlowReplay slowly = new SlowReplay(screening);
        replay = Controls.button(
                "Replay", Feather.ROTATE_CCW, () -> screening.incident().get().ifPresent(slowly::play));
    }

    Banner banner() {
        next.setId("next-cancelled");
        next.setContentDisplay(ContentDisplay.RIGHT);
        replay.setTooltip(new Tooltip("Play the moments around it slowly"));
        banner.getChildren().addAll(replay, previous, next, viewerMenu());
        Stream.of(screening.listing(), screening.explanation(), screening.names())
                .forEach(trigger -> trigger.subscribe(_ -> show()));
        return banner;
    }

    private MenuButton viewerMenu() {
        MatchState state = screening.state();
        MenuButton menu = Parts.menu("viewer", "", () -> {
            List<Peer> peers = state.document().get().match().peers();
            return IntStream.range(0, peers.size())
                    .mapToObj(index -> Nodes.peerItem(
                            index, screening.names().get().ofPeer(peers.get(index)), () -> state.focusPeer(index)))
                    .toList();
        });
        menu.getStyleClass().remove("quiet");
        menu.setMaxWidth(220);
        menu.setTooltip(new Tooltip("Whose screen the ghosts, events and corrections are from  (N)"));
        screening.names().subscribe(names -> {
            menu.setText("Seen by " + names.viewer());
            menu.setGraphic(Nodes.peerDot(state.cursor().get().peerIndex()));
        });
        return Nodes.rigid(menu);
    }

    /** From the picked one if it is among them, and else from the cursor; past the end it starts over. */
    private void step(int direction) {
        List<Moment> cancelled = screening.listing().get().cancelled();
        long frame = screening.state().cursor().get().frame();
        int picked = screening
                .incident()
                .get()
                .filter(Moment.class::isInstance)
                .map(cancelled::indexOf)
                .orElse(-1);
        int before = Bisection.countWhile(
                cancelled.size(), index -> cancelled.get(index).frame() < frame);
        int target = picked >= 0 ? picked + direction : direction > 0 ? before : before - 1;
        if (!cancelled.isEmpty()) {
            screening.pick(cancelled.get(Math.floorMod(target, cancelled.size())));
        }
    }

    private void show() {
        Listing listing = screening.listing().get();
        Optional<Explanation> explanation = screening.explanation().get();
        Summary summary = new Summary(
                listing,
                screening.names().get(),
                screening.state().document().get().analysis());
        explanation.ifPresentOrElse(
                this::tell,
                () -> banner.show(
                        Banner.Mood.PLAIN,
                        listing.story().isWhole() ? Feather.EYE : Feather.CLOCK,
                        summary.headline(),
                        summary.detail()));
        Nodes.show(replay, explanation.isPresent());
        Stream.of(previous, next)
                .forEach(button -> Nodes.show(button, !listing.cancelled().isEmpty()));
    }

    private void tell(Explanation told) {
        if (!(told.incident() instanceof Moment moment)) {
            banner.show(Banner.Mood.WARNING, Feather.CORNER_UP_LEFT, told.headline(), told.detail());
            return;
        }
        switch (moment.fate()) {
            case CANCELLED -> banner.show(Banner.Mood.BAD, Feather.SLASH, told.headline(), told.detail());
            case LATE, MOVED, CHANGED ->
                banner.show(Banner.Mood.WARNING, Feather.CORNER_UP_LEFT, told.headline(), told.detail());
            case HAPPENED, UNCONFIRMED -> banner.show(Banner.Mood.PLAIN, Feather.INFO, told.headline(), told.detail());
        }
    }
}
