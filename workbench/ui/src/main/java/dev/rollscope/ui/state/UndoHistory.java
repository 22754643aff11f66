package dev.rollscope.ui.state;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.AttributePath;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Undoes and redoes the user's edits to one match. An edit's title follows "Undid", as in "deleting the note". */
@PluginApi
public final class UndoHistory {
    /** It takes the state as an argument, because reading the match again replaces the state but keeps the history. */
    private record Edit(String title, Consumer<MatchState> undo, Consumer<MatchState> redo) {}

    private final MatchState state;
    private final Deque<Edit> done = new ArrayDeque<>();
    private final Deque<Edit> undone = new ArrayDeque<>();

    UndoHistory(MatchState state) {
        this.state = state;
    }

    /** Runs a change to the pins, bookmarks, notes or settings as one step. */
    public void edit(String title, Runnable change) {
        Marks before = Marks.of(state);
        change.run();
        Marks after = Marks.of(state);
        if (!after.equals(before)) {
            add(new Edit(title, now -> after.changeTo(before, now), now -> before.changeTo(after, now)));
        }
    }

    /** Runs a change to something that outlives the match, such as the ignore rules. */
    public void edit(String title, Runnable change, Runnable undo) {
        change.run();
        add(new Edit(title, _ -> undo.run(), _ -> change.run()));
    }

    private void add(Edit edit) {
        done.addLast(edit);
        undone.clear();
    }

    /** The title of the edit that was undone, if there was one. */
    public Optional<String> undo() {
        return step(done, undone, Edit::undo);
    }

    public Optional<String> redo() {
        return step(undone, done, Edit::redo);
    }

    private Optional<String> step(Deque<Edit> from, Deque<Edit> to, Function<Edit, Consumer<MatchState>> action) {
        return Optional.ofNullable(from.pollLast()).map(edit -> {
            to.addLast(edit);
            action.apply(edit).accept(state);
            return edit.title;
        });
    }

    /** Takes over the edits from an earlier reading of the same match. */
    public void continueFrom(UndoHistory earlier) {
        done.addAll(earlier.done);
        undone.addAll(earlier.undone);
    }

    /** A copy of the pins, bookmarks, notes and settings. */
    private record Marks(
            List<AttributePath> pins, List<Long> bookmarks, List<FrameRangeNote> notes, Map<String, String> settings) {

        static Marks of(MatchState state) {
            return new Marks(
                    List.copyOf(state.traces().pins()),
                    List.copyOf(state.bookmarks()),
                    List.copyOf(state.notes()),
                    Map.copyOf(state.settings()));
        }

        /** Applies only the difference between these marks and the others, so that unrelated changes survive. */
        void changeTo(Marks other, MatchState state) {
            change(state.traces().pins(), pins, other.pins);
            change(state.notes(), notes, other.notes);
            bookmarks.stream().filter(frame -> !other.bookmarks.contains(frame)).forEach(state.bookmarks()::remove);
            other.bookmarks.stream().filter(frame -> !bookmarks.contains(frame)).forEach(state.bookmarks()::add);
            settings.keySet().stream()
                    .filter(key -> !other.settings.containsKey(key))
                    .forEach(state.settings()::remove);
            other.settings.forEach((key, value) -> {
                if (!value.equals(settings.get(key))) {
                    state.settings().put(key, value);
                }
            });
        }

        private static <T> void change(List<T> items, List<T> from, List<T> to) {
            items.removeIf(item -> from.contains(item) && !to.contains(item));
            for (int at = 0; at < to.size(); at++) {
                if (!from.contains(to.get(at)) && !items.contains(to.get(at))) {
                    items.add(Math.min(at, items.size()), to.get(at));
                }
            }
        }
    }
}
