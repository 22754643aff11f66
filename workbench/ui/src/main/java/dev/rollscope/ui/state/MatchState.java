package dev.rollscope.ui.state;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.compare.ResimulationPair;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.AttributePath;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.ObservableMap;
import javafx.collections.ObservableSet;

/** The cursor, zoom, selection and marks that all views of one match share. Use it on the JavaFX thread only. */
@PluginApi
public final class MatchState implements AutoCloseable {
    private static final double OPENING_FRAMES = 140;

    private final Background background;
    private final ReadOnlyObjectWrapper<MatchTimelineData> document;
    private final ReadOnlyObjectWrapper<Cursor> cursor;
    private final ReadOnlyObjectWrapper<FrameViewport> viewport;
    private final ObjectProperty<Optional<AttributePath>> selected = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<FrameRange>> range = new SimpleObjectProperty<>(Optional.empty());
    private final ObservableSet<Long> bookmarks = FXCollections.observableSet(new TreeSet<>());
    private final ObservableList<FrameRangeNote> notes = FXCollections.observableArrayList();
    private final ObservableMap<String, String> settings = FXCollections.observableMap(new TreeMap<>());
    private final UndoHistory history = new UndoHistory(this);
    private final AttributePlotLoader traces;
    private final DesyncSpreadSearch spread;
    private final CursorPlaybackController playback;
    private final OptionalLong askedFrame;
    private OptionalDouble pointer = OptionalDouble.empty();
    private boolean steered;

    /** Opens at {@code askedFrame}, or else at the first divergence. Closing the state closes {@code background}. */
    public MatchState(MatchTimelineData first, OptionalLong askedFrame, Background background) {
        this.background = background;
        this.askedFrame = askedFrame;
        document = new ReadOnlyObjectWrapper<>(first);
        cursor = new ReadOnlyObjectWrapper<>(Cursor.at(first, first.span().first(), 0));
        viewport = new ReadOnlyObjectWrapper<>(FrameViewport.of(first.span()).within(first.span()));
        traces = new AttributePlotLoader(this);
        spread = new DesyncSpreadSearch(background, document);
        playback = new CursorPlaybackController(cursor, this::goTo);
        goToStart();
    }

    /** Takes a longer reading of the same match. Until the user moves it, the cursor follows the first divergence. */
    public void update(MatchTimelineData next) {
        Cursor before = cursor.get();
        cursor.set(Cursor.at(next, before.frame(), before.peerIndex()));
        document.set(next);
        if (steered) {
            viewport.set(viewport.get().within(next.span()));
        } else {
            goToStart();
        }
    }

    private void goToStart() {
        MatchTimelineData shown = document.get();
        Optional<Divergence> divergence = shown.analysis().divergence();
        divergence.ifPresentOrElse(this::goToDivergence, () -> goTo(shown.span().first()));
        askedFrame.ifPresent(this::goTo);
        boolean pointed = divergence.isPresent() || askedFrame.isPresent();
        show(pointed ? FrameViewport.around(cursor.get().frame(), OPENING_FRAMES) : FrameViewport.of(shown.span()));
        steered = false;
    }

    /** Goes to the frame and the odd peer, and selects the attribute that a cause names or that differs first. */
    public void goToDivergence(Divergence divergence) {
        ResimulationPair contradiction = divergence.contradiction();
        if (contradiction != null) {
            goToPass(document.get().indexOf(contradiction.peer()), contradiction.later());
        } else {
            List<String> names = match().peerNames();
            String peer = (divergence.odd().isEmpty() ? divergence.sides() : divergence.odd()).getFirst();
            move(Cursor.at(document.get(), divergence.frame(), Math.max(0, names.indexOf(peer))));
        }
        List<AttributePath> differing = Stream.concat(
                        divergence.differences().stream(),
                        Stream.ofNullable(divergence.laterStates()).flatMap(later -> later.differences().stream()))
                .filter(difference -> difference.kind() != ValueMismatch.Kind.INPUT)
                .map(AttributeDifference::path)
                .toList();
        Stream<AttributePath> blamed = analysis().causes().stream()
                .flatMap(cause -> cause.evidence().stream())
                .flatMap(evidence -> Stream.ofNullable(evidence.path()))
                .filter(differing::contains);
        Stream.concat(blamed, differing.stream()).findFirst().ifPresent(this::select);
    }

    public void goTo(long frame) {
        move(Cursor.at(document.get(), frame, cursor.get().peerIndex()));
    }

    public void goToPass(int peerIndex, int pass) {
        Peer peer = match().peers().get(peerIndex);
        move(new Cursor(document.get(), peer.passes().frame(pass), peerIndex, OptionalInt.of(pass)));
    }

    public void focusPeer(int peerIndex) {
        if (peerIndex != cursor.get().peerIndex()) {
            cursor.set(Cursor.at(document.get(), cursor.get().frame(), peerIndex));
            steered = true;
        }
    }

    private void move(Cursor next) {
        cursor.set(next);
        show(viewport.get().showing(next.frame()));
    }

    public void show(FrameViewport next) {
        steered = true;
        viewport.set(next.within(document.get().span()));
    }

    /** Zooms at the pointer or, when that is off the timeline, at the cursor. */
    public void zoom(double factor) {
        FrameViewport view = viewport.get();
        double atCursor = Math.clamp(cursor.get().frame() + 0.5, view.start(), view.start() + view.length());
        show(view.zoomed(factor, pointer.orElse(atCursor)));
    }

    /** Whether the user has moved the cursor or zoomed since the match was opened. */
    public boolean isSteered() {
        return steered;
    }

    public void pointAt(OptionalDouble framePosition) {
        pointer = framePosition;
    }

    public void select(AttributePath path) {
        selected.set(Optional.of(path));
    }

    public void toggleBookmark() {
        long frame = cursor.get().frame();
        if (bookmarks.contains(frame)) {
            history.edit("removing the bookmark on frame " + frame, () -> bookmarks.remove(frame));
        } else {
            history.edit("bookmarking frame " + frame, () -> bookmarks.add(frame));
        }
    }

    /** The analysis so far, which is replaced as the logs grow. Observe {@link #document} to follow it. */
    public MatchAnalysis analysis() {
        return document.get().analysis();
    }

    public Match match() {
        return document.get().match();
    }

    public ReadOnlyObjectProperty<MatchTimelineData> document() {
        return document.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Cursor> cursor() {
        return cursor.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<FrameViewport> viewport() {
        return viewport.getReadOnlyProperty();
    }

    public ObjectProperty<Optional<AttributePath>> selected() {
        return selected;
    }

    public ObjectProperty<Optional<FrameRange>> range() {
        return range;
    }

    public ObservableSet<Long> bookmarks() {
        return bookmarks;
    }

    public ObservableList<FrameRangeNote> notes() {
        return notes;
    }

    /** What views save in the workspace, under keys such as {@code match.plane}. Check a value before using it. */
    public ObservableMap<String, String> settings() {
        return settings;
    }

    public UndoHistory history() {
        return history;
    }

    public AttributePlotLoader traces() {
        return traces;
    }

    public DesyncSpreadSearch spread() {
        return spread;
    }

    public CursorPlaybackController playback() {
        return playback;
    }

    public Background background() {
        return background;
    }

    @Override
    public void close() {
        playback.playing().set(false);
        background.close();
    }
}
