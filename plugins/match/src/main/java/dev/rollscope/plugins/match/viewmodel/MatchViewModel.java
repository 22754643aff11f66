package dev.rollscope.plugins.match.viewmodel;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.plugins.match.entities.FrameEntities;
import dev.rollscope.plugins.match.events.EventOrCorrection;
import dev.rollscope.plugins.match.events.TrackedGameEvent;
import dev.rollscope.plugins.match.explain.EventExplainer;
import dev.rollscope.plugins.match.explain.EventExplanation;
import dev.rollscope.plugins.match.explain.MatchTimeFormatter;
import dev.rollscope.plugins.match.scan.EventScanResult;
import dev.rollscope.plugins.match.scan.FilteredEventList;
import dev.rollscope.plugins.match.scene.EntityDisplayNames;
import dev.rollscope.plugins.match.scene.MapInterpolator;
import dev.rollscope.plugins.match.scene.MatchAsSeenByPeer;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.CursorPlaybackController;
import dev.rollscope.ui.state.FrameViewport;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.MatchTimelineData;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** What the Match panels share: the match as the cursor's peer (the viewer) saw it, and the selected event. */
public final class MatchViewModel {
    /** The selection is kept while the cursor is within this many seconds of it. */
    private static final double NEARBY_SECONDS = 3;

    private final MatchState state;
    private final MatchViewSettings settings;
    private final ObservableValue<Boolean> shown;
    private final ObjectProperty<MatchAsSeenByPeer> world;
    private final ObjectProperty<EntityDisplayNames> names;
    private final ObjectProperty<FilteredEventList> events;
    private final ObjectProperty<MapInterpolator> interpolator = new SimpleObjectProperty<>(MapInterpolator.EMPTY);
    private final ObjectProperty<Optional<String>> eventNameFilter = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<EventOrCorrection>> selection = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<EventExplanation>> explanation = new SimpleObjectProperty<>(Optional.empty());
    private final BackgroundEventScan scanning;
    private final LatestTaskRunner<FilteredEventList> filtering;
    private final LatestTaskRunner<MapInterpolator> keyframeLoading;
    private final LatestTaskRunner<Optional<EventExplanation>> explanations;
    private EventScanResult result;

    /** Nothing is read while it is not {@code shown}. */
    public MatchViewModel(MatchState state, ObservableValue<Boolean> shown) {
        this.state = state;
        this.shown = shown;
        settings = new MatchViewSettings(state.settings());
        preferClientPeer();
        world = new SimpleObjectProperty<>(worldNow(null));
        names = new SimpleObjectProperty<>(new EntityDisplayNames(world.get(), settings.names()));
        result = EventScanResult.unread(world.get());
        events = new SimpleObjectProperty<>(FilteredEventList.of(result, Optional.empty()));
        filtering = new LatestTaskRunner<>(state.background(), events::set);
        keyframeLoading = new LatestTaskRunner<>(state.background(), interpolator::set);
        explanations = new LatestTaskRunner<>(state.background(), explanation::set);
        scanning = new BackgroundEventScan(state, shown, this::filterEvents);
        shown.subscribe(_ -> rebuild());
        state.settings().subscribe(this::rebuild);
        state.cursor().subscribe(this::follow);
        eventNameFilter.subscribe((_, _) -> filterEvents(result));
        selection.subscribe((_, _) -> explain());
    }

    /** Runs the action now, and whenever one of the values changes. */
    public static void onChange(Runnable action, ObservableValue<?>... values) {
        for (ObservableValue<?> value : values) {
            value.subscribe((_, _) -> action.run());
        }
        action.run();
    }

    /** A server predicts nothing, so it has no cancelled events or corrections to show. */
    private void preferClientPeer() {
        Predicate<Peer> isClient = peer -> peer.recording().header().role() == RecordingHeader.Role.CLIENT;
        if (!isClient.test(state.cursor().get().peer())) {
            match().peers().stream()
                    .filter(isClient)
                    .findFirst()
                    .map(match().peers()::indexOf)
                    .ifPresent(state::focusPeer);
        }
    }

    private MatchAsSeenByPeer worldNow(@Nullable MatchAsSeenByPeer earlier) {
        Cursor cursor = state.cursor().get();
        return MatchAsSeenByPeer.of(
                cursor.document().match(), cursor.peer(), settings.positions(), settings.avatars(), earlier);
    }

    private void rebuild() {
        if (shown.getValue()) {
            MatchAsSeenByPeer next = worldNow(world.get());
            selection.set(selection.get().filter(selected -> isIn(next, world.get(), selected)));
            world.set(next);
            names.set(new EntityDisplayNames(next, settings.names()));
            scanning.start(next, settings.watch());
            loadKeyframes();
            explain();
        }
    }

    private void follow(Cursor before, Cursor now) {
        double nearby = NEARBY_SECONDS * tickRate();
        selection.set(selection
                .get()
                .filter(selected -> Math.abs((double) (selected.frame() - now.frame())) <= nearby));
        if (before.peer().equals(now.peer())) {
            loadKeyframes();
        } else {
            rebuild();
        }
    }

    private void loadKeyframes() {
        Cursor cursor = state.cursor().get();
        MatchAsSeenByPeer source = world.get();
        if (shown.getValue()) {
            keyframeLoading.submit(
                    () -> MapInterpolator.around(source, cursor.document().frames(), cursor.frame(), cursor.pass()));
        }
    }

    private void filterEvents(EventScanResult next) {
        result = next;
        Optional<String> only = eventNameFilter.get();
        filtering.submit(() -> FilteredEventList.of(next, only));
    }

    private void explain() {
        Optional<EventOrCorrection> selected = selection.get();
        EventExplainer explainer =
                new EventExplainer(result, new EntityDisplayNames(result.world(), settings.names()), clock());
        explanations.submit(() -> selected.map(explainer::explain));
    }

    /** Moves the cursor to the pass in which the viewer saw it. */
    public void select(EventOrCorrection selected) {
        if (isIn(world.get(), result.world(), selected)) {
            state.playback().playing().set(false);
            showPass(selected);
            double close = 2 * NEARBY_SECONDS * tickRate();
            if (state.viewport().get().length() > 2 * close) {
                state.show(FrameViewport.around(selected.frame(), close));
            }
            selection.set(Optional.of(selected));
        }
    }

    /** Whether what was found in one view is in another. The viewer may differ, or a live log be overwritten. */
    private static boolean isIn(MatchAsSeenByPeer view, MatchAsSeenByPeer foundIn, EventOrCorrection found) {
        RecordedPasses passes = view.viewer().passes();
        return view.viewer().name().equals(foundIn.viewer().name())
                && found.seenPass() < passes.size()
                && passes.frame(found.seenPass()) == found.frame();
    }

    /** Selects the next (1) or previous (-1) cancelled event from the selection or the cursor, wrapping around. */
    public void stepToCancelled(int direction) {
        List<TrackedGameEvent> cancelled = events.get().cancelled();
        int selected = indexOfSelection(cancelled);
        int beforeCursor = TrackedGameEvent.countUpTo(cancelled, frame() - 1);
        int target = selected >= 0 ? selected + direction : direction > 0 ? beforeCursor : beforeCursor - 1;
        if (!cancelled.isEmpty()) {
            select(cancelled.get(Math.floorMod(target, cancelled.size())));
        }
    }

    /** Negative if the selection is not in the list. */
    public int indexOfSelection(List<TrackedGameEvent> list) {
        return selection.get().orElse(null) instanceof TrackedGameEvent selected ? list.indexOf(selected) : -1;
    }

    /** Changes the settings as one step that can be undone. */
    public void edit(String description, Consumer<MatchViewSettings> change) {
        state.history().edit(description, () -> change.accept(settings));
    }

    public void showPass(EventOrCorrection selected) {
        state.goToPass(state.cursor().get().peerIndex(), selected.seenPass());
    }

    /** The index of a player's colour: that of their peer, or one past the peers' if they have no log. */
    public int colorOf(String player) {
        MatchTimelineData document = state.document().get();
        int sameName = match().peerNames().indexOf(match().playerName(player));
        if (document.peerIndexOf(player).isPresent() || sameName >= 0) {
            return document.peerIndexOf(player).orElse(sameName);
        }
        List<String> withoutPeer = world.get().players().ids().stream()
                .filter(other -> document.peerIndexOf(other).isEmpty())
                .toList();
        return match().peers().size() + Math.max(0, withoutPeer.indexOf(player));
    }

    public Match match() {
        return state.document().get().match();
    }

    public long frame() {
        return state.cursor().get().frame();
    }

    public EventScanResult scan() {
        return events.get().scan();
    }

    public double tickRate() {
        return match().tickRate().orElse(CursorPlaybackController.ASSUMED_TICK_RATE);
    }

    public MatchTimeFormatter clock() {
        return new MatchTimeFormatter(state.document().get().span().first(), match().tickRate());
    }

    /** The entities at the cursor, once they have been read. */
    public Optional<FrameEntities> entitiesAtCursor() {
        var nearest = interpolator.get().keyframeAt(frame());
        return nearest.map(keyframe -> keyframe.actual().entities());
    }

    public MatchState state() {
        return state;
    }

    public MatchViewSettings settings() {
        return settings;
    }

    public ReadOnlyObjectProperty<MatchAsSeenByPeer> world() {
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

    /** Only events of this name are listed; empty lists all. */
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
