package dev.rollscope.match.view;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.match.story.Clock;
import dev.rollscope.match.story.Explainer;
import dev.rollscope.match.story.Explanation;
import dev.rollscope.match.story.Incident;
import dev.rollscope.match.story.Listing;
import dev.rollscope.match.story.Names;
import dev.rollscope.match.story.Story;
import dev.rollscope.match.world.Reel;
import dev.rollscope.match.world.Snapshot;
import dev.rollscope.match.world.World;
import dev.rollscope.model.Header;
import dev.rollscope.model.Passes;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.Document;
import dev.rollscope.ui.state.Latest;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.Playback;
import dev.rollscope.ui.state.Viewport;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** What the panels share: the match as the cursor's peer lived it, and the incident that is being looked at. */
final class Screening {
    /** An incident stays picked while the cursor is within this many seconds of it. */
    private static final double NEARBY_SECONDS = 3;

    private final View.Context context;
    private final MatchState state;
    private final Choices choices;
    private final ObservableValue<Boolean> shown;
    private final ObjectProperty<World> world;
    private final ObjectProperty<Names> names;
    private final ObjectProperty<Listing> listing;
    private final ObjectProperty<Reel> reel = new SimpleObjectProperty<>(Reel.EMPTY);
    private final ObjectProperty<Optional<String>> kind = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Incident>> incident = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Explanation>> explanation = new SimpleObjectProperty<>(Optional.empty());
    private final Surveying surveying;
    private final Latest<Listing> listings;
    private final Latest<Reel> reels;
    private final Latest<Optional<Explanation>> explanations;
    private Story story;

    /** Nothing is read while it is not {@code shown}. */
    Screening(View.Context context, ObservableValue<Boolean> shown) {
        this.context = context;
        this.shown = shown;
        state = context.state();
        choices = new Choices(state.settings());
        preferAPlayer();
        world = new SimpleObjectProperty<>(worldNow(null));
        names = new SimpleObjectProperty<>(new Names(world.get(), choices.names()));
        story = Story.unread(world.get());
        listing = new SimpleObjectProperty<>(Listing.of(story, Optional.empty()));
        listings = new Latest<>(state.background(), listing::set);
        reels = new Latest<>(state.background(), reel::set);
        explanations = new Latest<>(state.background(), explanation::set);
        surveying = new Surveying(state, shown, this::take);
        shown.subscribe(_ -> rebuild());
        state.settings().subscribe(this::rebuild);
        state.cursor().subscribe(this::follow);
        kind.subscribe((_, _) -> take(story));
        incident.subscribe((_, _) -> explain());
    }

    /** A server guesses nothing, so it has nothing to show a designer. */
    private void preferAPlayer() {
        List<Peer> peers = state.document().get().match().peers();
        if (state.cursor().get().peer().recording().header().role() != Header.Role.CLIENT) {
            IntStream.range(0, peers.size())
                    .filter(index -> peers.get(index).recording().header().role() == Header.Role.CLIENT)
                    .findFirst()
                    .ifPresent(state::focusPeer);
        }
    }

    private World worldNow(@Nullable World earlier) {
        Cursor cursor = state.cursor().get();
        return World.of(cursor.document().match(), cursor.peer(), choices.positions(), choices.avatars(), earlier);
    }

    private void rebuild() {
        if (shown.getValue()) {
            World next = worldNow(world.get());
            boolean sameViewer =
                    next.viewer().name().equals(world.get().viewer().name());
            incident.set(incident.get().filter(picked -> sameViewer && isOf(next, picked)));
            world.set(next);
            names.set(new Names(next, choices.names()));
            surveying.start(next, choices.watch());
            loadReel();
            explain();
        }
    }

    private void follow(Cursor before, Cursor now) {
        if (incident.get()
                .filter(picked -> Math.abs(picked.frame() - now.frame()) + 0.0 > NEARBY_SECONDS * tickRate())
                .isPresent()) {
            incident.set(Optional.empty());
        }
        if (before.peer().equals(now.peer())) {
            loadReel();
        } else {
            rebuild();
        }
    }

    private void loadReel() {
        Cursor cursor = state.cursor().get();
        World source = world.get();
        if (shown.getValue()) {
            reels.submit(() -> Reel.around(source, cursor.document().frames(), cursor.frame(), cursor.pass()));
        }
    }

    private void take(Story next) {
        story = next;
        Optional<String> only = kind.get();
        listings.submit(() -> Listing.of(next, only));
    }

    private void explain() {
        Optional<Incident> picked = incident.get();
        Explainer explainer = new Explainer(story, new Names(story.world(), choices.names()), clock());
        explanations.submit(() -> picked.map(explainer::explain));
    }

    /** Goes to it, with the ghosts as they were when the viewer saw it. */
    void pick(Incident picked) {
        if (story.world().viewer().name().equals(world.get().viewer().name()) && isOf(world.get(), picked)) {
            state.playback().playing().set(false);
            showPass(picked);
            double close = 2 * NEARBY_SECONDS * tickRate();
            if (state.viewport().get().length() > 2 * close) {
                state.show(Viewport.around(picked.frame(), close));
            }
            incident.set(Optional.of(picked));
        }
    }

    /** A live log may have been written over since. */
    private static boolean isOf(World source, Incident picked) {
        Passes passes = source.viewer().passes();
        return picked.seenPass() < passes.size() && passes.frame(picked.seenPass()) == picked.frame();
    }

    void showPass(Incident picked) {
        state.goToPass(state.cursor().get().peerIndex(), picked.seenPass());
    }

    /** The index of a player's colour, which is that of their peer if they have one. */
    int colorOf(String player) {
        Document document = state.document().get();
        int namesake = document.match().peerNames().indexOf(document.match().playerName(player));
        return document.homeOf(player).orElseGet(() -> namesake >= 0 ? namesake : spareColor(document, player));
    }

    private int spareColor(Document document, String player) {
        List<String> homeless = world.get().players().ids().stream()
                .filter(other -> document.homeOf(other).isEmpty())
                .toList();
        return document.match().peers().size() + Math.max(0, homeless.indexOf(player));
    }

    double tickRate() {
        return state.document().get().match().tickRate().orElse(Playback.ASSUMED_TICK_RATE);
    }

    Clock clock() {
        Document document = state.document().get();
        return new Clock(document.span().first(), document.match().tickRate());
    }

    /** The entities at the cursor, once they have been read. */
    Optional<Snapshot> snapshot() {
        return reel.get()
                .stillAt((double) state.cursor().get().frame())
                .map(still -> still.outcome().snapshot());
    }

    View.Context context() {
        return context;
    }

    MatchState state() {
        return state;
    }

    Choices choices() {
        return choices;
    }

    ReadOnlyObjectProperty<World> world() {
        return world;
    }

    ReadOnlyObjectProperty<Names> names() {
        return names;
    }

    ReadOnlyObjectProperty<Listing> listing() {
        return listing;
    }

    ReadOnlyObjectProperty<Reel> reel() {
        return reel;
    }

    /** The one name of event that is shown, if not all are. */
    ObjectProperty<Optional<String>> kind() {
        return kind;
    }

    ObjectProperty<Optional<Incident>> incident() {
        return incident;
    }

    ReadOnlyObjectProperty<Optional<Explanation>> explanation() {
        return explanation;
    }
}
