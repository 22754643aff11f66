package dev.rollscope.plugins.diagnosis.evidence.state;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A span of frames in which one peer has the states or hashes that another peer has a fixed number of frames later.
 *
 * @param pair {@code b} is the one that has them early
 * @param frameCounters the fields that hold the frame's own number, and so do not shift
 */
public record FrameShiftedStateSpan(
        ComparedPassPair pair, int frames, FrameRange span, Set<AttributePath> frameCounters) {
    /** Larger offsets are looked for only in hashes and digests. */
    private static final int LARGEST_DECODED = 4;

    private static final int LARGEST = 240;
    private static final int LONGEST_SPAN = 24;
    private static final int LASTING_SPAN = 8;

    /** Constant values fit any offset. */
    private static final int ENOUGH_CHANGES = 4;

    public static Optional<FrameShiftedStateSpan> find(Inquiry inquiry) {
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        ComparedPassPair pair = onset.pair();
        Set<AttributePath> counters = frameCounters(onset, pair);
        // If equal states had equal digests, the peers log alike, and an offset would show in the digests too.
        boolean digestsSuffice = onset.lastAgreement(pair)
                .filter(ComparedPassPair::hasSameDigest)
                .isPresent();
        int decodedUpTo = counters.isEmpty() && digestsSuffice ? 0 : LARGEST_DECODED;
        List<ComparedPassPair> orders = List.of(pair, pair.swapped());
        for (int frames = 1; frames <= LARGEST; frames++) {
            for (ComparedPassPair order : orders) {
                if (frames <= decodedUpTo || mayBegin(order, frames, onset.frame())) {
                    Optional<FrameShiftedStateSpan> offset = measure(order, frames, onset.frame(), counters);
                    if (offset.isPresent()) {
                        return offset;
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** Empty if so few attributes differ that one drifting timer could explain them. */
    private static Set<AttributePath> frameCounters(PeerSidesAtDivergence onset, ComparedPassPair pair) {
        FrameComparator comparator = pair.comparator();
        if (onset.divergence().differences().size() < ENOUGH_CHANGES
                || !(comparator.state(0) instanceof StructValue a && comparator.state(1) instanceof StructValue b)) {
            return Set.of();
        }
        return a.keys().stream()
                .filter(key -> a.get(key) instanceof Value.Int number
                        && number.equals(b.get(key))
                        && Math.abs(number.approximate() - (double) onset.frame()) <= 1)
                .map(AttributePath.ROOT::key)
                .collect(Collectors.toSet());
    }

    /** Whether the first frames that can be compared under the offset have the same hash or digest. */
    private static boolean mayBegin(ComparedPassPair pair, int frames, long first) {
        for (long frame : framesFrom(pair, first)) {
            ComparedPassPair shifted = pair.at(frame + frames, frame).orElse(null);
            if (shifted == null
                    && pair.peerA().settledFrames().after(frame + frames).isEmpty()) {
                return false;
            }
            if (shifted != null && (shifted.hasStates() || shifted.hasHashes())) {
                return shifted.hasSameHash() || shifted.hasSameDigest();
            }
        }
        return false;
    }

    private static long[] framesFrom(ComparedPassPair pair, long first) {
        FrameSet logged = pair.peerB().settledFrames();
        return IntStream.range(logged.slotFrom(first), logged.size())
                .limit(LONGEST_SPAN)
                .mapToLong(logged::at)
                .toArray();
    }

    private static Optional<FrameShiftedStateSpan> measure(
            ComparedPassPair pair, int frames, long first, Set<AttributePath> counters) {
        OptionalLong before = pair.peerB().settledFrames().before(first);
        ComparisonSide previous = before.isEmpty()
                ? null
                : ComparedPassPair.settled(pair.peerB(), before.getAsLong()).orElseThrow();
        long last = first - 1;
        int changes = 0;
        for (long frame : framesFrom(pair, first)) {
            ComparedPassPair shifted = pair.at(frame + frames, frame).orElse(null);
            FrameAgreement result = shifted == null ? FrameAgreement.NOT_LOGGED : compare(shifted, counters);
            if (result == FrameAgreement.DIFFERS) {
                break;
            }
            if (shifted != null && result == FrameAgreement.AGREES) {
                changes += previous == null || changes >= ENOUGH_CHANGES
                        ? 0
                        : differences(new ComparedPassPair(pair.comparison(), previous, shifted.b()), counters);
                previous = shifted.b();
                last = frame;
            }
        }
        return changes >= ENOUGH_CHANGES
                ? Optional.of(new FrameShiftedStateSpan(pair, frames, new FrameRange(first, last), counters))
                : Optional.empty();
    }

    /** States overrule hashes, which may miss a field or include the frame number. */
    private static FrameAgreement compare(ComparedPassPair shifted, Set<AttributePath> counters) {
        FrameComparator comparator = shifted.comparator();
        if (!shifted.hasStates()) {
            return comparator.hashes(0, 1);
        }
        FrameAgreement states = comparator.compare().states();
        return states == FrameAgreement.DIFFERS && !counters.isEmpty() && differences(shifted, counters) == 0
                ? FrameAgreement.AGREES
                : states;
    }

    /** Hashes that differ count as one. */
    private static int differences(ComparedPassPair pair, Set<AttributePath> counters) {
        if (!pair.hasStates()) {
            return pair.hashes() == FrameAgreement.DIFFERS ? 1 : 0;
        }
        return (int) pair.differingPaths().stream()
                .filter(path -> !counters.contains(path))
                .count();
    }

    /** Whether so little changes at the end of the span that one drifting timer or animation could explain it. */
    public boolean mayBeOneCounter() {
        return new ComparedPassPair(pair.comparison(), pair.b(), pair.b())
                .at(span.last() - 1, span.last())
                .filter(ComparedPassPair::hasStates)
                .filter(step -> differences(step, frameCounters) < ENOUGH_CHANGES)
                .isPresent();
    }

    public boolean isLasting() {
        return span.length() >= LASTING_SPAN;
    }

    public Evidence evidence() {
        String early = pair.nameB() + "'s " + MessagePhrases.frames(span);
        String late = pair.nameA() + "'s "
                + MessagePhrases.frames(new FrameRange(span.first() + frames, span.last() + frames));
        String text = early + (span.length() == 1 ? " equals " : " equal ") + late + ", and the values are changing.";
        return Evidence.atFrame(pair.peerB(), span.first(), text);
    }
}
