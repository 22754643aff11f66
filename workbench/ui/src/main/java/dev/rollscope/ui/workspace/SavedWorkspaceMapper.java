package dev.rollscope.ui.workspace;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.session.workspace.SavedWorkspace;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.CursorNavigator;
import dev.rollscope.ui.state.FrameRangeNote;
import dev.rollscope.ui.state.FrameViewport;
import dev.rollscope.ui.state.MatchState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;
import javafx.collections.ObservableList;

/** Converts between the state of an open match and a {@link SavedWorkspace}. */
public final class SavedWorkspaceMapper {
    private SavedWorkspaceMapper() {}

    /** The marks and the cursor. The logs, the perspective and the panel layout are left empty. */
    public static SavedWorkspace capture(MatchState state) {
        Cursor cursor = state.cursor().get();
        FrameViewport visible = state.viewport().get();
        int pass = cursor.pass().stream().map(cursor.peer()::ordinal).sum();
        String selected = state.selected().get().map(AttributePath::toString).orElse(null);
        String verdict = cursor.document().analysis().verdict().headline();
        SavedWorkspace.Place place = new SavedWorkspace.Place(
                cursor.frame(), cursor.peer().name(), pass, visible.start(), visible.length(), selected, verdict);
        return new SavedWorkspace(
                SavedWorkspace.VERSION,
                List.of(),
                SavedWorkspace.Identity.of(cursor.document().match()),
                "",
                place,
                state.traces().pins().stream().map(AttributePath::toString).toList(),
                List.copyOf(state.bookmarks()),
                state.notes().stream()
                        .map(note -> new SavedWorkspace.SavedNote(
                                note.frames().first(), note.frames().last(), note.text()))
                        .toList(),
                new TreeMap<>(state.settings()),
                Map.of());
    }

    /** Adds the marks to those that the state has, and removes none. */
    public static void addMarks(SavedWorkspace workspace, MatchState state) {
        ObservableList<AttributePath> pinned = state.traces().pins();
        pinned.addAll(workspace.pins().stream()
                .map(AttributePath::parse)
                .distinct()
                .filter(path -> !pinned.contains(path))
                .toList());
        state.bookmarks().addAll(workspace.bookmarks());
        state.notes()
                .addAll(workspace.notes().stream()
                        .map(note -> new FrameRangeNote(new FrameRange(note.first(), note.last()), note.text()))
                        .filter(note -> !state.notes().contains(note))
                        .toList());
        state.settings().putAll(workspace.settings());
    }

    public static void goToPlace(SavedWorkspace workspace, MatchState state) {
        SavedWorkspace.Place place = workspace.place();
        OptionalInt pass = place.pass() > 0 ? OptionalInt.of(place.pass()) : OptionalInt.empty();
        new CursorNavigator(state).follow(new Evidence("", OptionalLong.of(place.frame()), place.peer(), pass, null));
        state.selected().set(Optional.ofNullable(place.selected()).map(AttributePath::parse));
        state.show(new FrameViewport(place.firstVisible(), place.visibleFrames()));
    }
}
