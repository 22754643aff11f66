package dev.rollscope.adapters.table;

import static dev.rollscope.adapters.table.CsvColumnRoles.cell;
import static java.util.Objects.requireNonNull;

import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.adapters.table.CsvBodyStream.Position;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UncertainLogEnd;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Groups one peer's rows into passes, whether the table is in the order of play or was sorted afterwards. */
final class CsvRowGrouper {
    /** More frames than rollback netcode predicts ahead. */
    private static final int PREDICTION_WINDOW = 16;

    private final CsvTable table;
    private final boolean hasEntities;
    private final List<CsvRowSpan> spans = new ArrayList<>();
    private String firstEntity = "";
    private String lastHash = "";
    private boolean rising = true;
    private boolean hashVaries;
    private boolean lacksRows;
    private UncertainLogEnd.@Nullable BrokenRollback brokenRollback;
    private @Nullable StateRef openGap;

    CsvRowGrouper(CsvTable table) {
        this.table = table;
        hasEntities = table.columns().entity() >= 0;
    }

    /** A new pass starts at a new frame, or when the first entity recurs, as in an immediate resimulation. */
    void add(long frame, List<String> row, long digest, Position from, Position to, long line)
            throws MalformedTextException {
        String entity = cell(row, table.columns().entity());
        CsvRowSpan open = spans.isEmpty() ? null : spans.getLast();
        if (open == null || open.frame != frame || entity.equals(firstEntity)) {
            rising &= open == null || frame > open.frame;
            open = new CsvRowSpan(frame, from, line, entity);
            spans.add(open);
            firstEntity = entity;
            if (openGap != null) {
                markFollowsGap(openGap, open);
            }
        }
        openGap = null;
        if (to.offset() - open.from > LogLineRange.MAX_BYTES) {
            throw new MalformedTextException(LogLineRange.TOO_LARGE + " (frame " + frame + ")");
        }
        open.length = (int) (to.offset() - open.from);
        open.sumAfter = to.sum();
        if (open.rows++ == 0 && table.columns().confirmed() >= 0) {
            open.confirmed = CsvNumberStyle.frame(cell(row, table.columns().confirmed()));
        }
        open.digest += digest;
        String hash = cell(row, table.columns().hash());
        if (open.rows == 1 || !hash.equals(lastHash)) {
            hashVaries |= !open.addHash(table.hash(hash));
        }
        lastHash = hash;
    }

    /** A damaged row may have belonged to the frame before it, to the one after, or to one of its own. */
    void markGap(StateRef lost) {
        openGap = lost;
        lacksRows = true;
        if (hasEntities && !spans.isEmpty()) {
            spans.getLast().lostState = lost;
        }
    }

    void markGapAtStart(StateRef lost) {
        lacksRows = true;
        spans.stream().findFirst().ifPresent(first -> markFollowsGap(lost, first));
    }

    private void markFollowsGap(StateRef lost, CsvRowSpan next) {
        next.followsGap = true;
        next.lostState = hasEntities ? lost : next.lostState;
    }

    /** The file is cut off within a row. {@code frame} is that row's frame, if it can be read. */
    void cut(OptionalLong frame, long line) {
        lacksRows = true;
        if (spans.isEmpty()) {
            return;
        }
        long last = spans.getLast().frame;
        long from = frame.orElse(last - PREDICTION_WINDOW + 1);
        long head = spans.stream().mapToLong(span -> span.frame).max().orElseThrow();
        // A jump back that is deeper than any rollback is the start of a rematch.
        if (from <= head && last - from < RecordingHeader.DEFAULT_RING_SIZE) {
            brokenRollback = new UncertainLogEnd.BrokenRollback(new FrameRange(from, head), line);
        }
        if (hasEntities && last == frame.orElse(last)) {
            spans.removeLast();
        }
    }

    /** Whether this frame number may be only the first digits of a later one. */
    boolean mayBeCutFrom(long frame) {
        return rising && !spans.isEmpty() && frame < spans.getLast().frame;
    }

    CsvPeerRows finish(String match, String peer, boolean terminated) throws MalformedTextException {
        boolean scattered = !rising && mergeScatteredRows();
        if (scattered && lacksRows) {
            throw new MalformedTextException(
                    "rows are cut off or damaged, and since the table is not sorted by frame, any frame may lack them");
        }
        return new CsvPeerRows(
                table, match, peer, spans, scattered, hashVaries, terminated, openGap != null, brokenRollback);
    }

    /**
     * A frame that recurs is a resimulation if it starts with the same entity, and otherwise more rows of the same
     * pass. Merges the latter, and returns whether the table had scattered them.
     */
    private boolean mergeScatteredRows() throws MalformedTextException {
        Map<Long, CsvRowSpan> firsts = new HashMap<>();
        int resimulations = 0;
        int repeatedAtOnce = 0;
        int continued = 0;
        boolean goesBack = false;
        CsvRowSpan before = null;
        for (CsvRowSpan span : spans) {
            CsvRowSpan first = firsts.putIfAbsent(span.frame, span);
            resimulations += first != null && isResimulation(first, span) ? 1 : 0;
            repeatedAtOnce += first != null && first.equals(before) ? 1 : 0;
            continued += first != null && first.equals(before) && first.rows != span.rows ? 1 : 0;
            goesBack |= before != null && span.frame < before.frame;
            before = span;
        }
        // A resimulation has about as many rows as its first pass. If most repeats do not, two entities share an id.
        boolean sharedIds = !goesBack && continued > 1 && 2 * continued > repeatedAtOnce;
        if (!sharedIds
                && repeatedAtOnce > 0.75 * firsts.size()
                && !table.columns().attributes().isEmpty()) {
            throw new MalformedTextException("nearly every frame has several rows, and no column tells them apart;"
                    + " name the one that does \"id\" or \"peer\"");
        }
        int returns = spans.size() - firsts.size();
        if (!sharedIds && 2 * resimulations > returns) {
            return false;
        }
        for (CsvRowSpan span : spans) {
            CsvRowSpan first = requireNonNull(firsts.get(span.frame));
            hashVaries |= !first.equals(span) && !first.merge(span);
        }
        spans.retainAll(new HashSet<>(firsts.values()));
        spans.sort(Comparator.comparingLong(span -> span.frame));
        return returns > 0 && !sharedIds;
    }

    /** In a rematch the entities may have new ids, but then the hash that a frame's rows share differs too. */
    private boolean isResimulation(CsvRowSpan first, CsvRowSpan later) {
        return first.firstEntity == later.firstEntity
                || (!hashVaries && first.rows > 1 && later.rows > 1 && !Objects.equals(first.hash, later.hash));
    }
}
