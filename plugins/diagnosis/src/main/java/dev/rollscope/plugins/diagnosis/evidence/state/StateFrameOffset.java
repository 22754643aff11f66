package dev.rollscope.plugins.diagnosis.evidence.state;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.evidence.DesyncOnset;
import dev.rollscope.plugins.diagnosis.evidence.PassPair;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A run of frames over which one peer has the states or hashes that another has some frames later.
 *
 * @param pair {@code b} is the one that has them early
 * @param frameCounters the fields that hold the frame's own number, and so do not shift
 */
public record StateFrameOffset(PassPair pair, int frames, FrameRange span, Set<AttributePath> frameCounters) {
    /** Larger shifts are looked for only in hashes and digests. */
    private static final int LARGEST_DECODED = 4;

    private static final int LARGEST = 240;
    private static final int LONGEST_RUN = 24;
    private static final int LASTING_RUN = 8;

    /** Constant values fit any shift. */
    private static final int ENOUGH_CHANGES = 4;

    public static Optional<StateFrameOffset> find(Inquiry inquiry) {
        DesyncOnset onset = DesyncOnset.of(inquiry);
        PassPair pair = onset.pairs().getFirst();
        Set<AttributePath> stamps = frameCounters(inquiry.comparison(), onset, pair);
        int decodedUpTo = stamps.isEmpty() && digestsSuffice(onset, pair) ? 0 : LARGEST_DECODED;
        List<PassPair> orders = List.of(pair, pair.swapped());
        for (int frames = 1; frames <= LARGEST; frames++) {
            for (PassPair order : orders) {
                if (frames <= decodedUpTo || mayBegin(order, frames, onset.frame())) {
                    Optional<StateFrameOffset> shift =
                            measure(inquiry.comparison(), order, frames, onset.frame(), stamps);
                    if (shift.isPresent()) {
                        return shift;
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** None where so little differs that a timer out of step would do. */
    private static Set<AttributePath> frameCounters(Comparison comparison, DesyncOnset onset, PassPair pair) {
        FrameComparator comparator = pair.compare(comparison);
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

    /** Peers whose equal states had equal digests log alike, so a shift would show in the digests too. */
    private static boolean digestsSuffice(DesyncOnset onset, PassPair pair) {
        return onset.lastAgreed().isPresent()
                && pair.at(onset.lastAgreed().getAsLong())
                        .filter(PassPair::hasSameDigest)
                        .isPresent();
    }

    /** Whether the first frames that can be compared under the shift have one hash or one digest. */
    private static boolean mayBegin(PassPair pair, int frames, long first) {
        FrameSet logged = pair.b().peer().settledFrames();
        int from = logged.slotFrom(first);
        for (int slot = from; slot < Math.min(logged.size(), from + LONGEST_RUN); slot++) {
            PassPair shifted =
                    pair.at(logged.at(slot) + frames, logged.at(slot)).orElse(null);
            if (shifted == null
                    && pair.a()
                            .peer()
                            .settledFrames()
                            .after(logged.at(slot) + frames)
                            .isEmpty()) {
                return false;
            }
            if (shifted != null && (shifted.hasStates() || shifted.hasHashes())) {
                return shifted.hasSameHash() || shifted.hasSameDigest();
            }
        }
        return false;
    }

    private static Optional<StateFrameOffset> measure(
            Comparison comparison, PassPair pair, int frames, long first, Set<AttributePath> stamps) {
        FrameSet logged = pair.b().peer().settledFrames();
        ComparisonSide previous = logged.before(first).stream()
                .mapToObj(frame -> ComparisonSide.of(
                        pair.b().peer(), pair.b().peer().settledPass(frame).orElseThrow()))
                .findFirst()
                .orElse(null);
        long last = first - 1;
        int changes = 0;
        int from = logged.slotFrom(first);
        for (int slot = from; slot < Math.min(logged.size(), from + LONGEST_RUN); slot++) {
            PassPair shifted =
                    pair.at(logged.at(slot) + frames, logged.at(slot)).orElse(null);
            FrameAgreement result = shifted == null ? FrameAgreement.NOT_LOGGED : compare(comparison, shifted, stamps);
            if (result == FrameAgreement.DIFFERS) {
                break;
            }
            if (shifted != null && result == FrameAgreement.AGREES) {
                changes += previous == null || changes >= ENOUGH_CHANGES
                        ? 0
                        : differences(comparison, new PassPair(previous, shifted.b()), stamps);
                previous = shifted.b();
                last = logged.at(slot);
            }
        }
        return changes >= ENOUGH_CHANGES
                ? Optional.of(new StateFrameOffset(pair, frames, new FrameRange(first, last), stamps))
                : Optional.empty();
    }

    /** States overrule hashes, which may miss a field or take in the frame's number. */
    private static FrameAgreement compare(Comparison comparison, PassPair shifted, Set<AttributePath> stamps) {
        FrameComparator comparator = shifted.compare(comparison);
        if (!shifted.hasStates()) {
            return comparator.hashes(0, 1);
        }
        FrameAgreement states = comparator.compare().states();
        return states == FrameAgreement.DIFFERS && !stamps.isEmpty() && differences(comparison, shifted, stamps) == 0
                ? FrameAgreement.AGREES
                : states;
    }

    /** Hashes that differ count as one. */
    private static int differences(Comparison comparison, PassPair pair, Set<AttributePath> stamps) {
        if (!pair.hasStates()) {
            return pair.compare(comparison).hashes(0, 1) == FrameAgreement.DIFFERS ? 1 : 0;
        }
        return (int) pair.differingPaths(comparison).stream()
                .filter(path -> !stamps.contains(path))
                .count();
    }

    /** Whether so little moves at the end of the run that a timer or an animation out of step would do. */
    public boolean mayBeOneCounter(Comparison comparison) {
        ComparisonSide side = pair.b();
        return new PassPair(side, side)
                .at(span.last() - 1, span.last())
                .filter(PassPair::hasStates)
                .filter(step -> differences(comparison, step, frameCounters) < ENOUGH_CHANGES)
                .isPresent();
    }

    public boolean isLasting() {
        return span.length() >= LASTING_RUN;
    }

    public Evidence evidence() {
        return Evidence.atFrame(
                pair.b().peer(),
                span.first(),
                pair.b().label() + "'s " + Wording.frames(span) + (span.length() == 1 ? " equals " : " equal ")
                        + pair.a().label() + "'s "
                        + Wording.frames(new FrameRange(span.first() + frames, span.last() + frames))
                        + ", and the values are changing.");
    }
}
