package dev.rollscope.ui.state;

import dev.rollscope.model.value.AttributePath;
import java.util.List;
import java.util.Map;

/** What the user has added to a match, at one moment. */
record Marks(List<AttributePath> pins, List<Long> bookmarks, List<Note> notes, Map<String, String> settings) {

    static Marks of(MatchState state) {
        return new Marks(
                List.copyOf(state.traces().pins()),
                List.copyOf(state.bookmarks()),
                List.copyOf(state.notes()),
                Map.copyOf(state.settings()));
    }

    /** Makes in the state the change from these marks to the others, and leaves alone whatever else it has. */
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
