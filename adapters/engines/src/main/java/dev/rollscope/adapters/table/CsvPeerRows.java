package dev.rollscope.adapters.table;

import dev.rollscope.model.UncertainLogEnd;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One peer's passes under one match id.
 *
 * @param match empty without such a column, as {@code peer} is
 * @param scattered whether the rows of a frame lay apart
 * @param terminated false if its last row ends the file without a line ending
 * @param endsInGap whether damaged rows follow its last
 * @param brokenRollback the frames that a row which is cut off may have run again
 */
record CsvPeerRows(
        CsvTable table,
        String match,
        String peer,
        List<CsvRowSpan> spans,
        boolean scattered,
        boolean hashVaries,
        boolean terminated,
        boolean endsInGap,
        UncertainLogEnd.@Nullable BrokenRollback brokenRollback) {}
