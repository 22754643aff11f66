package dev.rollscope.adapters.table;

import dev.rollscope.model.Hash;
import dev.rollscope.model.StateRef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of one pass lie in the file. Other peers' rows may lie between them. Every pass has one, so it is kept
 * small.
 */
final class CsvRowSpan {
    final long frame;
    final long from;
    final int line;
    final int firstEntity;
    final int sumBefore;
    int sumAfter;
    int length;
    int rows;
    long digest;
    OptionalLong confirmed = OptionalLong.empty();

    @Nullable
    Hash hash;

    boolean followsGap;

    /** More rows of the same pass, in a table that is not sorted by frame. */
    @Nullable
    CsvRowSpan next;

    @Nullable
    StateRef lostState;

    CsvRowSpan(long frame, CsvBodyStream.Position from, long line, String firstEntity) {
        this.frame = frame;
        this.from = from.offset();
        this.sumBefore = from.sum();
        this.line = Math.clamp(line, 1, Integer.MAX_VALUE);
        this.firstEntity = firstEntity.hashCode();
    }

    /** Adds a row's hash. Returns false if it differs from that of the earlier rows. */
    boolean addHash(@Nullable Hash next) {
        Hash known = hash;
        hash = known == null ? next : known;
        return known == null || next == null || known.equals(next);
    }

    /** Adds later rows of the same pass, like {@link #addHash}. Digests are summed, so that order does not count. */
    boolean merge(CsvRowSpan later) {
        later.next = next;
        next = later;
        rows += later.rows;
        digest += later.digest;
        return addHash(later.hash);
    }

    boolean matchesChecksum(byte[] bytes) {
        int sum = sumBefore;
        for (byte next : bytes) {
            sum = CsvBodyStream.extend(sum, next);
        }
        return sum == sumAfter;
    }

    /** This span and those merged into it, in file order. */
    List<CsvRowSpan> parts() {
        List<CsvRowSpan> parts = new ArrayList<>(1);
        for (CsvRowSpan part = this; part != null; part = part.next) {
            parts.add(part);
        }
        parts.sort(Comparator.comparingLong(part -> part.from));
        return parts;
    }
}
