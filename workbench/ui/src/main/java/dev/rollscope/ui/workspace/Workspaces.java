package dev.rollscope.ui.workspace;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.api.workspace.Workspace;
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
import javafx.collections.ObservableList;

/** Takes a workspace from an open match, and lays one over it. */
public final class Workspaces {
    private Workspaces() {}

    /** Without the logs, the view and the layout. */
    public static Workspace capture(MatchState state) {
        Cursor cursor = state.cursor().get();
        Viewport visible = state.viewport().get();
        Workspace.Place place = new Workspace.Place(
                cursor.frame(),
                cursor.peer().name(),
                cursor.pass().stream().map(cursor.peer()::ordinal).sum(),
                visible.start(),
                visible.length(),
                state.selected().get().map(AttributePath::toString).orElse(null),
                cursor.document().analysis().verdict().headline());
        return new Workspace(
                Workspace.VERSION,
                List.of(),
                Workspace.Identity.of(cursor.document().match()),
                "",
                place,
                state.traces().pins().stream().map(AttributePath::toString).toList(),
                List.copyOf(state.bookmarks()),
                state.notes().stream()
                        .map(note -> new Workspace.SavedNote(
                                note.frames().first(), note.frames().last(), note.text()))
                        .toList(),
                new TreeMap<>(state.settings()),
                Map.of());
    }

    /** Adds the marks to those that the state has, and removes none. */
    public static void addMarks(Workspace workspace, MatchState state) {
        ObservableList<AttributePath> pinned = state.traces().pins();
        pinned.addAll(workspace.pins().stream()
                .map(AttributePath::parse)
                .distinct()
                .filter(path -> !pinned.contains(path))
                .toList());
        state.bookmarks().addAll(workspace.bookmarks());
        state.notes()
                .addAll(workspace.notes().stream()
                        .map(note -> new Note(new FrameRange(note.first(), note.last()), note.text()))
                        .filter(note -> !state.notes().contains(note))
                        .toList());
        state.settings().putAll(workspace.settings());
    }

    public static void goToPlace(Workspace workspace, MatchState state) {
        Workspace.Place place = workspace.place();
        new Navigation(state)
                .follow(new Evidence(
                        "",
                        OptionalLong.of(place.frame()),
                        place.peer(),
                        place.pass() > 0 ? OptionalInt.of(place.pass()) : OptionalInt.empty(),
                        null));
        state.selected().set(Optional.ofNullable(place.selected()).map(AttributePath::parse));
        state.show(new Viewport(place.firstVisible(), place.visibleFrames()));
    }
}
