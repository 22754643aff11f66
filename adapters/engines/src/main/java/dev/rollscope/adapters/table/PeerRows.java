package dev.rollscope.adapters.table;

import dev.rollscope.model.Header;
import dev.rollscope.model.OpenEnd;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One peer's passes of one match.
 *
 * @param match empty without such a column, as {@code peer} is
 * @param scattered whether the rows of a frame lay apart
 * @param terminated false if its last row ends the file without a line ending
 * @param endsInLoss whether damaged rows follow its last
 * @param brokenRollback the frames that a row which is cut off may have run again
 */
record PeerRows(
        Table table,
        String match,
        String peer,
        List<Stretch> stretches,
        boolean scattered,
        boolean hashVaries,
        boolean terminated,
        boolean endsInLoss,
        OpenEnd.@Nullable BrokenRollback brokenRollback) {
    /** As in the native log, a return to the first frame from far on is another match. */
    static boolean beginsMatch(long first, long previous, long frame) {
        return frame <= first && previous - frame >= Header.DEFAULT_RING_SIZE;
    }

    List<PeerRows> byMatch() {
        List<PeerRows> matches = new ArrayList<>();
        int from = 0;
        for (int to = 1; to <= stretches.size(); to++) {
            boolean last = to == stretches.size();
            if (last || beginsMatch(stretches.get(from).frame, stretches.get(to - 1).frame, stretches.get(to).frame)) {
                matches.add(new PeerRows(
                        table,
                        match,
                        peer,
                        stretches.subList(from, to),
                        scattered,
                        hashVaries,
                        terminated || !last,
                        endsInLoss && last,
                        last ? brokenRollback : null));
                from = to;
            }
        }
        return matches.isEmpty() ? List.of(this) : matches;
    }
}
