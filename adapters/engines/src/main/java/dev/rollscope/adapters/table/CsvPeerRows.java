package dev.rollscope.adapters.table;

import dev.rollscope.model.UncertainLogEnd;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One peer's rows in one match of a table, grouped into passes.
 *
 * @param match empty if the table has no such column; so is {@code peer}
 * @param scattered whether the rows of one pass lie apart, because the table is not sorted by frame
 * @param hashVaries whether rows of one pass have different hashes
 * @param terminated false if the peer's last row ends the file without a line ending
 * @param endsInGap whether damaged rows follow the peer's last row
 * @param brokenRollback the frames that the peer may have resimulated where the table is cut off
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
