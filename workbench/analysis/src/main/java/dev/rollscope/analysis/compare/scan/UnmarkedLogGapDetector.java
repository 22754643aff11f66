package dev.rollscope.analysis.compare.scan;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordedPasses;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Finds differences that are explained by records lost without a gap record. The signs: a log that otherwise has every
 * frame jumps ahead; only this peer differs, and only on frames that the lost records would have corrected; and it
 * agrees again after the jump.
 */
record UnmarkedLogGapDetector(Comparison comparison, Peer peer) {
    /** A log that jumps more than once in this many passes is sparse on purpose. */
    private static final int MIN_PASSES_PER_JUMP = 32;

    /** The slots of the frames that are in doubt, and why. */
    record DamagedFrames(List<Integer> slots, Problem problem) {}

    List<DamagedFrames> find() {
        int passes = peer.passes().size();
        int[] jumps = IntStream.range(1, passes).filter(this::jumpsAt).toArray();
        if (jumps.length == 0 || jumps.length > passes / MIN_PASSES_PER_JUMP) {
            return List.of();
        }
        // Settling already allows for a logged gap or resync.
        Predicate<Event> isBreak =
                event -> event instanceof Event.Gap || (event instanceof Event.Restore restore && restore.fromServer());
        BitSet breaks = peer.recording().events().passesAfter(isBreak);
        breaks.set(passes);
        return IntStream.of(jumps)
                .filter(jump -> !breaks.get(jump))
                .mapToObj(jump -> new DamagedFrames(explainedBy(jump, breaks.nextSetBit(jump)), problem(jump)))
                .filter(damaged -> !damaged.slots.isEmpty())
                .toList();
    }

    private boolean jumpsAt(int pass) {
        long frame = peer.passes().frame(pass);
        Event.Restore restore = peer.restoreBefore(pass);
        return frame > (restore == null ? peer.passes().frame(pass - 1) : restore.frame()) + 1;
    }

    private List<Integer> explainedBy(int jump, int nextBreak) {
        FrameRange atRisk = atRiskAt(jump);
        FrameSet frames = comparison.frames();
        List<Integer> differing = IntStream.range(frames.slotFrom(atRisk.first()), frames.slotFrom(atRisk.last() + 1))
                .filter(slot -> differs(slot) && ranBetween(slot, 0, jump))
                .boxed()
                .toList();
        if (differing.isEmpty() || (differing.getFirst() > 0 && differs(differing.getFirst() - 1))) {
            return List.of();
        }
        OptionalInt next = comparison
                .slotsFrom(differing.getLast() + 1)
                .filter(slot -> ranBetween(slot, jump, nextBreak)
                        && comparison.overall(slot).isAnswer())
                .findFirst();
        boolean healed = next.isPresent() && !differs(next.getAsInt());
        return healed && differing.stream().noneMatch(this::othersDiffer) ? differing : List.of();
    }

    /**
     * The frames that were unconfirmed at a jump, and always the last, whose record may be spliced with a later one.
     */
    private FrameRange atRiskAt(int jump) {
        RecordedPasses passes = peer.passes();
        long last = passes.frame(jump - 1);
        // The last pass's own `confirmed` may come from the later record that it was spliced with.
        OptionalLong confirmed = jump < 2 ? OptionalLong.empty() : passes.confirmed(jump - 2);
        long first = confirmed.isPresent()
                ? confirmed.getAsLong() + 1
                : last - peer.rollbacks().furthestRestore();
        return new FrameRange(Math.min(first, last), last);
    }

    private boolean differs(int slot) {
        return comparison.hashes(slot).worst(comparison.states(slot)) == FrameAgreement.DIFFERS;
    }

    private boolean ranBetween(int slot, int fromPass, int toPass) {
        int pass = peer.settledPass(comparison.frameAt(slot)).orElse(-1);
        return pass >= fromPass && pass < toPass;
    }

    private boolean othersDiffer(int slot) {
        List<ComparisonSide> others = comparison.settledSides(comparison.frameAt(slot)).stream()
                .filter(side -> !side.peer().equals(peer))
                .toList();
        return comparison.differ(others);
    }

    private Problem problem(int jump) {
        String message = "records seem to be lost: the log jumps from frame "
                + peer.passes().frame(jump - 1) + " to " + peer.passes().frame(jump)
                + ", and differs only just before that";
        return peer.recording().problem(Problem.Severity.DAMAGE, message);
    }
}
