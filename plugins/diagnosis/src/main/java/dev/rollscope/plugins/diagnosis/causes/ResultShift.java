package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.signs.Pair;
import dev.rollscope.plugins.diagnosis.signs.Split;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A run of frames over which one peer has the states or hashes that another has some frames later.
 *
 * @param pair {@code b} is the one that has them early
 * @param stamps the fields that hold the frame's own number, and so do not shift
 */
record ResultShift(Pair pair, int frames, FrameRange run, Set<AttributePath> stamps) {
    /** Larger shifts are looked for only in hashes and digests. */
    private static final int LARGEST_DECODED = 4;

    private static final int LARGEST = 240;
    private static final int LONGEST_RUN = 24;
    private static final int LASTING_RUN = 8;

    /** Constant values fit any shift. */
    private static final int ENOUGH_CHANGES = 4;

    static Optional<ResultShift> find(Inquiry inquiry) {
        Split split = Split.of(inquiry);
        Pair pair = split.pairs().getFirst();
        Set<AttributePath> stamps = stamps(inquiry.comparison(), split, pair);
        int decodedUpTo = stamps.isEmpty() && digestsTell(split, pair) ? 0 : LARGEST_DECODED;
        List<Pair> orders = List.of(pair, pair.swapped());
        for (int frames = 1; frames <= LARGEST; frames++) {
            for (Pair order : orders) {
                if (frames <= decodedUpTo || mayBegin(order, frames, split.frame())) {
                    Optional<ResultShift> shift = measure(inquiry.comparison(), order, frames, split.frame(), stamps);
                    if (shift.isPresent()) {
                        return shift;
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** None where so little differs that a timer out of step would do. */
    private static Set<AttributePath> stamps(Comparison comparison, Split split, Pair pair) {
        Contrast contrast = pair.contrast(comparison);
        if (split.divergence().differences().size() < ENOUGH_CHANGES
                || !(contrast.state(0) instanceof Struct a && contrast.state(1) instanceof Struct b)) {
            return Set.of();
        }
        return a.keys().stream()
                .filter(key -> a.get(key) instanceof Value.Int number
                        && number.equals(b.get(key))
                        && Math.abs(number.approximate() - (double) split.frame()) <= 1)
                .map(AttributePath.ROOT::key)
                .collect(Collectors.toSet());
    }

    /** Peers whose equal states had equal digests log alike, so a shift would show in the digests too. */
    private static boolean digestsTell(Split split, Pair pair) {
        return split.lastAgreed().isPresent()
                && pair.at(split.lastAgreed().getAsLong())
                        .filter(Pair::hasOneDigest)
                        .isPresent();
    }

    /** Whether the first frames that can be compared under the shift have one hash or one digest. */
    private static boolean mayBegin(Pair pair, int frames, long first) {
        Frames logged = pair.b().peer().settledFrames();
        int from = logged.slotFrom(first);
        for (int slot = from; slot < Math.min(logged.size(), from + LONGEST_RUN); slot++) {
            Pair shifted = pair.at(logged.at(slot) + frames, logged.at(slot)).orElse(null);
            if (shifted == null
                    && pair.a()
                            .peer()
                            .settledFrames()
                            .after(logged.at(slot) + frames)
                            .isEmpty()) {
                return false;
            }
            if (shifted != null && (shifted.hasStates() || shifted.hasHashes())) {
                return shifted.hasOneHash() || shifted.hasOneDigest();
            }
        }
        return false;
    }

    private static Optional<ResultShift> measure(
            Comparison comparison, Pair pair, int frames, long first, Set<AttributePath> stamps) {
        Frames logged = pair.b().peer().settledFrames();
        Side previous = logged.before(first).stream()
                .mapToObj(frame -> Side.of(
                        pair.b().peer(), pair.b().peer().settledPass(frame).orElseThrow()))
                .findFirst()
                .orElse(null);
        long last = first - 1;
        int changes = 0;
        int from = logged.slotFrom(first);
        for (int slot = from; slot < Math.min(logged.size(), from + LONGEST_RUN); slot++) {
            Pair shifted = pair.at(logged.at(slot) + frames, logged.at(slot)).orElse(null);
            Agreement result = shifted == null ? Agreement.NOT_LOGGED : compare(comparison, shifted, stamps);
            if (result == Agreement.DIFFERS) {
                break;
            }
            if (shifted != null && result == Agreement.AGREES) {
                changes += previous == null || changes >= ENOUGH_CHANGES
                        ? 0
                        : differences(comparison, new Pair(previous, shifted.b()), stamps);
                previous = shifted.b();
                last = logged.at(slot);
            }
        }
        return changes >= ENOUGH_CHANGES
                ? Optional.of(new ResultShift(pair, frames, new FrameRange(first, last), stamps))
                : Optional.empty();
    }

    /** States overrule hashes, which may miss a field or take in the frame's number. */
    private static Agreement compare(Comparison comparison, Pair shifted, Set<AttributePath> stamps) {
        Contrast contrast = shifted.contrast(comparison);
        if (!shifted.hasStates()) {
            return contrast.hashes(0, 1);
        }
        Agreement states = contrast.judge().states();
        return states == Agreement.DIFFERS && !stamps.isEmpty() && differences(comparison, shifted, stamps) == 0
                ? Agreement.AGREES
                : states;
    }

    /** Hashes that differ count as one. */
    private static int differences(Comparison comparison, Pair pair, Set<AttributePath> stamps) {
        if (!pair.hasStates()) {
            return pair.contrast(comparison).hashes(0, 1) == Agreement.DIFFERS ? 1 : 0;
        }
        return (int) pair.differingPaths(comparison).stream()
                .filter(path -> !stamps.contains(path))
                .count();
    }

    /** Whether so little moves at the end of the run that a timer or an animation out of step would do. */
    boolean mayBeOneCounter(Comparison comparison) {
        Side side = pair.b();
        return new Pair(side, side)
                .at(run.last() - 1, run.last())
                .filter(Pair::hasStates)
                .filter(step -> differences(comparison, step, stamps) < ENOUGH_CHANGES)
                .isPresent();
    }

    boolean isLasting() {
        return run.length() >= LASTING_RUN;
    }

    Evidence evidence() {
        return Evidence.atFrame(
                pair.b().peer(),
                run.first(),
                pair.b().label() + "'s " + Words.frames(run) + (run.length() == 1 ? " equals " : " equal ")
                        + pair.a().label() + "'s "
                        + Words.frames(new FrameRange(run.first() + frames, run.last() + frames))
                        + ", and the values are changing.");
    }
}
