package dev.rollscope.adapters.table;

import dev.rollscope.model.Hash;
import dev.rollscope.model.StateRef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The rows that one peer wrote in one go for one frame. Other peers' rows may lie between them. There is one for each pass, so it is small. */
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

    /** Takes a row's hash, and says whether it is that of the rows before. */
    boolean addHash(@Nullable Hash next) {
        Hash known = hash;
        hash = known == null ? next : known;
        return known == null || next == null || known.equals(next);
    }

    /** Adds later rows of the file. The digest is a sum, since their order does not count. */
    boolean merge(CsvRowSpan later) {
        later.next = next;
        next = later;
        rows += later.rows;
        digest += later.digest;
        return addHash(later.hash);
    }

    /** Whether these are still the bytes of its own rows. */
    boolean matchesChecksum(byte[] bytes) {
        int sum = sumBefore;
        for (byte next : bytes) {
            sum = CsvBodyStream.extend(sum, next);
        }
        return sum == sumAfter;
    }

    /** This and what it absorbed, in the order of the file. */
    List<CsvRowSpan> parts() {
        List<CsvRowSpan> parts = new ArrayList<>(1);
        for (CsvRowSpan part = this; part != null; part = part.next) {
            parts.add(part);
        }
        parts.sort(Comparator.comparingLong(part -> part.from));
        return parts;
    }
}
