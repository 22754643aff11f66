package dev.rollscope.session.workspace;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.Origin;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user's notes, pins and position in one match. The component names are the file's keys: never rename them.
 *
 * @param logs relative to the file
 * @param match which of the matches in the logs it belongs to
 * @param layout the panels' sizes
 */
public record SavedWorkspace(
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
    public static final int VERSION = 1;

    /** {@code ordinal} is the match's place in its first peer's file, from 0. */
    public record Identity(@Nullable String id, List<String> peers, int ordinal) {
        public static Identity of(Match match) {
            Origin first = match.peers().getFirst().recording().origin();
            return new Identity(match.id(), match.peerNames(), first.ordinal());
        }
    }

    /** The cursor and the visible range.
     *
     * @param pass of the frame, from 1; 0 if the peer never simulated it
     * @param verdict the headline when it was saved. If that has changed, the window goes to the new result instead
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

    public SavedWorkspace toShare(List<String> logPaths, String viewName, Map<String, String> panels) {
        return new SavedWorkspace(
                VERSION, logPaths, match, viewName, place, pins, bookmarks, notes, settings, new TreeMap<>(panels));
    }

    /** Merges in what another window has added to the file since this window read it as {@code base}. */
    public SavedWorkspace withAdditions(SavedWorkspace theirs, SavedWorkspace base) {
        return new SavedWorkspace(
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
}
