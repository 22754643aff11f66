package dev.rollscope.ui.workspace;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.Navigation;
import dev.rollscope.ui.state.Note;
import dev.rollscope.ui.state.Viewport;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Stream;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/**
 * What the user has made of one match. The names of the components are the keys of the file, so they never change.
 *
 * @param logs relative to the file
 * @param match says which of the matches in the logs it is of
 * @param layout the panels' sizes
 */
public record Workspace(
        int rollscopeWorkspace,
        List<String> logs,
        Identity match,
        String view,
        Place place,
        List<String> pins,
        List<Long> bookmarks,
        List<SavedNote> notes,
        Map<String, String> settings,
        Map<String, String> layout) {
    static final int VERSION = 1;

    /** {@code ordinal} is the match's place in its first peer's file, from 0. */
    public record Identity(@Nullable String id, List<String> peers, int ordinal) {
        public static Identity of(Match match) {
            return new Identity(
                    match.id(),
                    match.peerNames(),
                    match.peers().getFirst().recording().origin().ordinal());
        }
    }

    /**
     * Where the user was.
     *
     * @param pass of the frame, from 1; 0 if the peer never ran it
     * @param verdict the headline at the time. If it has changed, the new answer matters more than the old place
     */
    public record Place(
            long frame,
            String peer,
            int pass,
            double firstVisible,
            double visibleFrames,
            @Nullable String selected,
            String verdict) {}

    public record SavedNote(long first, long last, String text) {}

    /** Without the logs, the view and the layout. */
    public static Workspace of(MatchState state) {
        Cursor cursor = state.cursor().get();
        Viewport visible = state.viewport().get();
        Place place = new Place(
                cursor.frame(),
                cursor.peer().name(),
                cursor.pass().stream().map(cursor.peer()::ordinal).sum(),
                visible.start(),
                visible.length(),
                state.selected().get().map(AttributePath::toString).orElse(null),
                cursor.document().analysis().verdict().headline());
        return new Workspace(
                VERSION,
                List.of(),
                Identity.of(cursor.document().match()),
                "",
                place,
                state.traces().pins().stream().map(AttributePath::toString).toList(),
                List.copyOf(state.bookmarks()),
                state.notes().stream()
                        .map(note -> new SavedNote(
                                note.frames().first(), note.frames().last(), note.text()))
                        .toList(),
                new TreeMap<>(state.settings()),
                Map.of());
    }

    public Workspace toShare(List<String> logPaths, String viewName, Map<String, String> panels) {
        return new Workspace(
                VERSION, logPaths, match, viewName, place, pins, bookmarks, notes, settings, new TreeMap<>(panels));
    }

    /** With what another window has added to the file since this one saw it as {@code base}. */
    Workspace withAdditions(Workspace theirs, Workspace base) {
        return new Workspace(
                VERSION,
                logs,
                match,
                view,
                place,
                merged(pins, theirs.pins, base.pins),
                merged(bookmarks, theirs.bookmarks, base.bookmarks),
                merged(notes, theirs.notes, base.notes),
                settings,
                layout);
    }

    private static <T> List<T> merged(List<T> mine, List<T> theirs, List<T> base) {
        return Stream.concat(mine.stream(), theirs.stream().filter(item -> !base.contains(item)))
                .distinct()
                .toList();
    }

    /** Adds the marks to those that the state has, and removes none. */
    public void addMarksTo(MatchState state) {
        ObservableList<AttributePath> pinned = state.traces().pins();
        pinned.addAll(pins.stream()
                .map(AttributePath::parse)
                .distinct()
                .filter(path -> !pinned.contains(path))
                .toList());
        state.bookmarks().addAll(bookmarks);
        state.notes()
                .addAll(notes.stream()
                        .map(note -> new Note(new FrameRange(note.first, note.last), note.text))
                        .filter(note -> !state.notes().contains(note))
                        .toList());
        state.settings().putAll(settings);
    }

    public void goToPlace(MatchState state) {
        new Navigation(state)
                .follow(new Evidence(
                        "",
                        OptionalLong.of(place.frame),
                        place.peer,
                        place.pass > 0 ? OptionalInt.of(place.pass) : OptionalInt.empty(),
                        null));
        state.selected().set(Optional.ofNullable(place.selected).map(AttributePath::parse));
        state.show(new Viewport(place.firstVisible, place.visibleFrames));
    }
}
