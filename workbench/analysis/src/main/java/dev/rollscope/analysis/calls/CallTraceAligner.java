package dev.rollscope.analysis.calls;

import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.DiffAlgorithmListener;
import com.github.difflib.algorithm.myers.MyersDiff;
import com.github.difflib.patch.DeltaType;
import dev.rollscope.model.PassDetails.Probe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Pairs the calls of two traces by site. Values only settle doubts, since one extra draw shifts all that follow.
 * <p>A diff library finds the shortest edit script. Only a single gap, and a site with two values, are settled before
 * it.
 */
final class CallTraceAligner {
    static final int UNPAIRED = -1;

    /** Myers' algorithm takes edits times calls, and unrelated traces have about as many edits as calls. */
    private static final int MAX_EDITS = 500;

    private static final int LONGEST_GUESSED_GAP = 64;
    private static final int LOOK_AHEAD = 256;

    /** How many calls each trace skips at the first difference. Neither does if only the values differ. */
    record Gap(int inA, int inB) {
        static final Gap NONE = new Gap(0, 0);
    }

    private static final class TooManyEdits extends RuntimeException {}

    private final List<Probe> a;
    private final List<Probe> b;
    private final int start;

    CallTraceAligner(List<Probe> a, List<Probe> b) {
        this.a = a;
        this.b = b;
        int equal = 0;
        while (equal < Math.min(a.size(), b.size()) && same(a.get(equal), b.get(equal))) {
            equal++;
        }
        start = equal;
    }

    static boolean same(Probe x, Probe y) {
        return x.name().equals(y.name()) && x.hash().sameAs(y.hash());
    }

    /** How many equal calls both begin with. */
    int start() {
        return start;
    }

    boolean agree() {
        return start == a.size() && start == b.size();
    }

    boolean haveSameSites() {
        return reachesEnd(Gap.NONE);
    }

    Gap firstGap() {
        return evidentGap().orElseGet(() -> {
            Change first = edits(start, start).getFirst();
            return new Gap(first.endOriginal, first.endRevised);
        });
    }

    /** For each call of {@code b}, the index of its partner in {@code a}, or {@link #UNPAIRED}. */
    int[] partners() {
        int[] partners = new int[b.size()];
        Arrays.setAll(partners, at -> at < start ? at : UNPAIRED);
        Gap gap = evidentGap().orElse(Gap.NONE);
        int fromA = start + gap.inA;
        int fromB = start + gap.inB;
        int inA = fromA;
        int inB = fromB;
        for (Change edit : edits(fromA, fromB)) {
            while (inB < fromB + edit.startRevised) {
                partners[inB++] = inA++;
            }
            inA = fromA + edit.endOriginal;
            inB = fromB + edit.endRevised;
        }
        while (inB < b.size()) {
            partners[inB++] = inA++;
        }
        return partners;
    }

    private Optional<Gap> evidentGap() {
        Gap surplus = new Gap(Math.max(0, a.size() - b.size()), Math.max(0, b.size() - a.size()));
        if (start == a.size() || start == b.size() || haveSameSites()) {
            return Optional.of(surplus);
        }
        int unshifted = matchingSites(Gap.NONE, LOOK_AHEAD);
        if (unshifted > 0) {
            // One site with two values. It is an extra turn of a loop if the other's call comes next, value and all.
            Stream<Gap> gaps = IntStream.rangeClosed(1, LONGEST_GUESSED_GAP)
                    .boxed()
                    .flatMap(length -> Stream.of(new Gap(length, 0), new Gap(0, length)));
            return Stream.concat(Stream.of(surplus).filter(this::reachesEnd), gaps)
                    .filter(gap -> matchingSites(gap, LOOK_AHEAD) >= unshifted
                            && same(a.get(start + gap.inA), b.get(start + gap.inB)))
                    .findFirst()
                    .or(() -> Optional.of(Gap.NONE));
        }
        return Optional.of(surplus).filter(this::reachesEnd);
    }

    /** Whether the gap is the only difference in sites. */
    private boolean reachesEnd(Gap gap) {
        int left = a.size() - start - gap.inA;
        return left == b.size() - start - gap.inB && matchingSites(gap, left) == left;
    }

    private int matchingSites(Gap gap, int limit) {
        int inA = start + gap.inA;
        int inB = start + gap.inB;
        int most = Math.min(limit, Math.min(a.size() - inA, b.size() - inB));
        int count = 0;
        while (count < most
                && a.get(inA + count).name().equals(b.get(inB + count).name())) {
            count++;
        }
        return count;
    }

    /** In order, counted from these places. Of very different traces only the beginnings are aligned. */
    private List<Change> edits(int fromA, int fromB) {
        List<String> x = a.stream().skip(fromA).map(Probe::name).toList();
        List<String> y = b.stream().skip(fromB).map(Probe::name).toList();
        try {
            return myers(x, y);
        } catch (TooManyEdits _) {
            int inX = Math.min(x.size(), MAX_EDITS / 2);
            int inY = Math.min(y.size(), MAX_EDITS / 2);
            List<Change> edits = new ArrayList<>(myers(x.subList(0, inX), y.subList(0, inY)));
            edits.add(new Change(DeltaType.CHANGE, inX, x.size(), inY, y.size()));
            return edits;
        }
    }

    private static List<Change> myers(List<String> x, List<String> y) {
        DiffAlgorithmListener limit = new DiffAlgorithmListener() {
            @Override
            public void diffStart() {}

            @Override
            public void diffStep(int edits, int most) {
                if (edits > MAX_EDITS) {
                    throw new TooManyEdits();
                }
            }

            @Override
            public void diffEnd() {}
        };
        return new MyersDiff<String>()
                .computeDiff(x, y, limit).stream()
                        .sorted(Comparator.comparingInt(edit -> edit.startOriginal + edit.startRevised))
                        .toList();
    }
}
