package dev.rollscope.adapters.table;

import static java.util.Objects.requireNonNull;

import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.adapters.support.dump.Passage;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Header;
import dev.rollscope.model.OpenEnd;
import dev.rollscope.model.StateRef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Gathers one peer's rows into passes, whether the table is in the order of play or was sorted since. */
final class PeerSorter {
    /** More frames than rollback netcode runs ahead on guesses. */
    private static final int PREDICTION_WINDOW = 16;

    private final Table table;
    private final boolean hasEntities;
    private final List<Stretch> stretches = new ArrayList<>();
    private String firstEntity = "";
    private String lastHash = "";
    private boolean rising = true;
    private boolean hashVaries;
    private boolean lacksRows;
    private OpenEnd.@Nullable BrokenRollback brokenRollback;
    private @Nullable StateRef loss;

    PeerSorter(Table table) {
        this.table = table;
        hasEntities = table.columns().entity() >= 0;
    }

    /** A frame that is run again at once shows by its first entity's return. */
    void add(long frame, List<String> row, long digest, Body.Mark from, Body.Mark to, long line)
            throws MalformedException {
        String entity = Columns.cell(row, table.columns().entity());
        Stretch open = stretches.isEmpty() ? null : stretches.getLast();
        if (open == null || open.frame != frame || entity.equals(firstEntity)) {
            rising &= open == null || frame > open.frame;
            open = new Stretch(frame, from, line, entity);
            stretches.add(open);
            firstEntity = entity;
            if (loss != null) {
                begunAfter(loss, open);
            }
        }
        loss = null;
        if (to.offset() - open.from > Passage.MAX_BYTES) {
            throw new MalformedException(Passage.TOO_LARGE + " (frame " + frame + ")");
        }
        open.length = (int) (to.offset() - open.from);
        open.sumAfter = to.sum();
        if (open.rows++ == 0 && table.columns().confirmed() >= 0) {
            open.confirmed = Numerals.frame(Columns.cell(row, table.columns().confirmed()));
        }
        open.digest += digest;
        String hash = Columns.cell(row, table.columns().hash());
        if (open.rows == 1 || !hash.equals(lastHash)) {
            hashVaries |= !open.agreesWith(table.hash(hash));
        }
        lastHash = hash;
    }

    /** A damaged row may have belonged to the frame before it, to the one after, or to one of its own. */
    void lose(StateRef lost) {
        loss = lost;
        lacksRows = true;
        if (hasEntities && !stretches.isEmpty()) {
            stretches.getLast().fault = lost;
        }
    }

    void loseStart(StateRef lost) {
        lacksRows = true;
        stretches.stream().findFirst().ifPresent(first -> begunAfter(lost, first));
    }

    private void begunAfter(StateRef lost, Stretch next) {
        next.followsLoss = true;
        next.fault = hasEntities ? lost : next.fault;
    }

    /** The file stops within a row, which is of this frame if that is known. */
    void cut(OptionalLong frame, long line) {
        lacksRows = true;
        if (stretches.isEmpty()) {
            return;
        }
        long last = stretches.getLast().frame;
        long from = frame.orElse(last - PREDICTION_WINDOW + 1);
        long head = stretches.stream().mapToLong(stretch -> stretch.frame).max().orElseThrow();
        // From further back than a rollback goes, it is the start of a rematch.
        if (from <= head && last - from < Header.DEFAULT_RING_SIZE) {
            brokenRollback = new OpenEnd.BrokenRollback(new FrameRange(from, head), line);
        }
        if (hasEntities && last == frame.orElse(last)) {
            stretches.removeLast();
        }
    }

    /** Whether a frame's number may be the start of one that would follow the last. */
    boolean mayBeCutFrom(long frame) {
        return rising && !stretches.isEmpty() && frame < stretches.getLast().frame;
    }

    PeerRows finish(String match, String peer, boolean terminated) throws MalformedException {
        boolean scattered = !rising && arrange();
        if (scattered && lacksRows) {
            throw new MalformedException(
                    "rows are cut off or damaged, and since the table is not sorted by frame, any frame may lack them");
        }
        return new PeerRows(
                table, match, peer, stretches, scattered, hashVaries, terminated, loss != null, brokenRollback);
    }

    /** A frame that comes again is a rollback if it starts with the same entity, and otherwise more of the same pass. */
    private boolean arrange() throws MalformedException {
        Map<Long, Stretch> firsts = new HashMap<>();
        int reruns = 0;
        int repeatedAtOnce = 0;
        int continued = 0;
        boolean goesBack = false;
        Stretch before = null;
        for (Stretch stretch : stretches) {
            Stretch first = firsts.putIfAbsent(stretch.frame, stretch);
            reruns += first != null && isRerun(first, stretch) ? 1 : 0;
            repeatedAtOnce += first != null && first.equals(before) ? 1 : 0;
            continued += first != null && first.equals(before) && first.rows != stretch.rows ? 1 : 0;
            goesBack |= before != null && stretch.frame < before.frame;
            before = stretch;
        }
        // A frame that is run again has about the same entities. Where it hardly ever does, two entities share an id.
        boolean sharedIds = !goesBack && continued > 1 && 2 * continued > repeatedAtOnce;
        if (!sharedIds
                && repeatedAtOnce > 0.75 * firsts.size()
                && !table.columns().attributes().isEmpty()) {
            throw new MalformedException("nearly every frame has several rows, and no column tells them apart;"
                    + " name the one that does \"id\" or \"peer\"");
        }
        int returns = stretches.size() - firsts.size();
        if (!sharedIds && 2 * reruns > returns) {
            return false;
        }
        for (Stretch stretch : stretches) {
            Stretch first = requireNonNull(firsts.get(stretch.frame));
            hashVaries |= !first.equals(stretch) && !first.absorb(stretch);
        }
        stretches.retainAll(new HashSet<>(firsts.values()));
        stretches.sort(Comparator.comparingLong(stretch -> stretch.frame));
        return returns > 0 && !sharedIds;
    }

    /** A rematch may number its entities anew, but then the hash that all rows of a frame share is another. */
    private boolean isRerun(Stretch first, Stretch later) {
        return first.firstEntity == later.firstEntity
                || (!hashVaries && first.rows > 1 && later.rows > 1 && !Objects.equals(first.hash, later.hash));
    }
}
