package dev.rollscope.plugins.match.viewmodel;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.plugins.match.entities.FrameEntities;
import dev.rollscope.plugins.match.events.EventOrCorrection;
import dev.rollscope.plugins.match.explain.EventExplainer;
import dev.rollscope.plugins.match.explain.EventExplanation;
import dev.rollscope.plugins.match.explain.MatchTimeFormatter;
import dev.rollscope.plugins.match.scan.EventScanResult;
import dev.rollscope.plugins.match.scan.FilteredEventList;
import dev.rollscope.plugins.match.scene.EntityDisplayNames;
import dev.rollscope.plugins.match.scene.MapInterpolator;
import dev.rollscope.plugins.match.scene.PeerWorldView;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.FrameViewport;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.state.MatchDocument;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.PlaybackControl;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** What the panels share: the match as the cursor's peer lived it, and the incident that is being looked at. */
public final class MatchViewModel {
    /** An incident stays picked while the cursor is within this many seconds of it. */
    private static final double NEARBY_SECONDS = 3;

    private final View.Context context;
    private final MatchState state;
    private final MatchViewSettings settings;
    private final ObservableValue<Boolean> shown;
    private final ObjectProperty<PeerWorldView> world;
    private final ObjectProperty<EntityDisplayNames> names;
    private final ObjectProperty<FilteredEventList> events;
    private final ObjectProperty<MapInterpolator> interpolator = new SimpleObjectProperty<>(MapInterpolator.EMPTY);
    private final ObjectProperty<Optional<String>> eventNameFilter = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<EventOrCorrection>> selection = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<EventExplanation>> explanation = new SimpleObjectProperty<>(Optional.empty());
    private final BackgroundEventScan scan;
    private final LatestTaskRunner<FilteredEventList> listings;
    private final LatestTaskRunner<MapInterpolator> reels;
    private final LatestTaskRunner<Optional<EventExplanation>> explanations;
    private EventScanResult result;

    /** Nothing is read while it is not {@code shown}. */
    public MatchViewModel(View.Context context, ObservableValue<Boolean> shown) {
        this.context = context;
        this.shown = shown;
        state = context.state();
        settings = new MatchViewSettings(state.settings());
        preferClientPeer();
        world = new SimpleObjectProperty<>(worldNow(null));
        names = new SimpleObjectProperty<>(new EntityDisplayNames(world.get(), settings.names()));
        result = EventScanResult.unread(world.get());
        events = new SimpleObjectProperty<>(FilteredEventList.of(result, Optional.empty()));
        listings = new LatestTaskRunner<>(state.background(), events::set);
        reels = new LatestTaskRunner<>(state.background(), interpolator::set);
        explanations = new LatestTaskRunner<>(state.background(), explanation::set);
        scan = new BackgroundEventScan(state, shown, this::filterEvents);
        shown.subscribe(_ -> rebuild());
        state.settings().subscribe(this::rebuild);
        state.cursor().subscribe(this::follow);
        eventNameFilter.subscribe((_, _) -> filterEvents(result));
        selection.subscribe((_, _) -> explain());
    }

    /** A server guesses nothing, so it has nothing to show a designer. */
    private void preferClientPeer() {
        List<Peer> peers = state.document().get().match().peers();
        if (state.cursor().get().peer().recording().header().role() != RecordingHeader.Role.CLIENT) {
            IntStream.range(0, peers.size())
                    .filter(index -> peers.get(index).recording().header().role() == RecordingHeader.Role.CLIENT)
                    .findFirst()
                    .ifPresent(state::focusPeer);
        }
    }

    private PeerWorldView worldNow(@Nullable PeerWorldView earlier) {
        Cursor cursor = state.cursor().get();
        return PeerWorldView.of(
                cursor.document().match(), cursor.peer(), settings.positions(), settings.avatars(), earlier);
    }

    private void rebuild() {
        if (shown.getValue()) {
            PeerWorldView next = worldNow(world.get());
            boolean sameViewer =
                    next.viewer().name().equals(world.get().viewer().name());
            selection.set(selection.get().filter(picked -> sameViewer && isOf(next, picked)));
            world.set(next);
            names.set(new EntityDisplayNames(next, settings.names()));
            scan.start(next, settings.watch());
            loadKeyframes();
            explain();
        }
    }

    private void follow(Cursor before, Cursor now) {
        if (selection
                .get()
                .filter(picked -> Math.abs(picked.frame() - now.frame()) + 0.0 > NEARBY_SECONDS * tickRate())
                .isPresent()) {
            selection.set(Optional.empty());
        }
        if (before.peer().equals(now.peer())) {
            loadKeyframes();
        } else {
            rebuild();
        }
    }

    private void loadKeyframes() {
        Cursor cursor = state.cursor().get();
        PeerWorldView source = world.get();
        if (shown.getValue()) {
            reels.submit(
                    () -> MapInterpolator.around(source, cursor.document().frames(), cursor.frame(), cursor.pass()));
        }
    }

    private void filterEvents(EventScanResult next) {
        result = next;
        Optional<String> only = eventNameFilter.get();
        listings.submit(() -> FilteredEventList.of(next, only));
    }

    private void explain() {
        Optional<EventOrCorrection> picked = selection.get();
        EventExplainer explainer =
                new EventExplainer(result, new EntityDisplayNames(result.world(), settings.names()), clock());
        explanations.submit(() -> picked.map(explainer::explain));
    }

    /** Goes to it, with the ghosts as they were when the viewer saw it. */
    public void select(EventOrCorrection picked) {
        if (result.world().viewer().name().equals(world.get().viewer().name()) && isOf(world.get(), picked)) {
            state.playback().playing().set(false);
            showPass(picked);
            double close = 2 * NEARBY_SECONDS * tickRate();
            if (state.viewport().get().length() > 2 * close) {
                state.show(FrameViewport.around(picked.frame(), close));
            }
            selection.set(Optional.of(picked));
        }
    }

    /** A live log may have been written over since. */
    private static boolean isOf(PeerWorldView source, EventOrCorrection picked) {
        RecordedPasses passes = source.viewer().passes();
        return picked.seenPass() < passes.size() && passes.frame(picked.seenPass()) == picked.frame();
    }

    public void showPass(EventOrCorrection picked) {
        state.goToPass(state.cursor().get().peerIndex(), picked.seenPass());
    }

    /** The index of a player's colour, which is that of their peer if they have one. */
    public int colorOf(String player) {
        MatchDocument document = state.document().get();
        int namesake = document.match().peerNames().indexOf(document.match().playerName(player));
        return document.peerIndexOf(player).orElseGet(() -> namesake >= 0 ? namesake : spareColor(document, player));
    }

    private int spareColor(MatchDocument document, String player) {
        List<String> homeless = world.get().players().ids().stream()
                .filter(other -> document.peerIndexOf(other).isEmpty())
                .toList();
        return document.match().peers().size() + Math.max(0, homeless.indexOf(player));
    }

    public double tickRate() {
        return state.document().get().match().tickRate().orElse(PlaybackControl.ASSUMED_TICK_RATE);
    }

    public MatchTimeFormatter clock() {
        MatchDocument document = state.document().get();
        return new MatchTimeFormatter(document.span().first(), document.match().tickRate());
    }

    /** The entities at the cursor, once they have been read. */
    public Optional<FrameEntities> entitiesAtCursor() {
        return interpolator
                .get()
                .keyframeAt((double) state.cursor().get().frame())
                .map(keyframe -> keyframe.actual().entities());
    }

    public View.Context context() {
        return context;
    }

    public MatchState state() {
        return state;
    }

    public MatchViewSettings settings() {
        return settings;
    }

    public ReadOnlyObjectProperty<PeerWorldView> world() {
        return world;
    }

    public ReadOnlyObjectProperty<EntityDisplayNames> names() {
        return names;
    }

    public ReadOnlyObjectProperty<FilteredEventList> events() {
        return events;
    }

    public ReadOnlyObjectProperty<MapInterpolator> interpolator() {
        return interpolator;
    }

    /** The one name of event that is shown, if not all are. */
    public ObjectProperty<Optional<String>> eventNameFilter() {
        return eventNameFilter;
    }

    public ObjectProperty<Optional<EventOrCorrection>> selection() {
        return selection;
    }

    public ReadOnlyObjectProperty<Optional<EventExplanation>> explanation() {
        return explanation;
    }
}
