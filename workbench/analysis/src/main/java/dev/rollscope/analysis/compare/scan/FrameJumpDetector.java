package dev.rollscope.analysis.compare.scan;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.model.RecordedPasses;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * Finds the differences that records lost without a trace explain. A log that otherwise shows every frame jumps ahead;
 * it alone differs, only on frames whose corrections would have been in the jump; and after the jump it agrees again.
 */
record FrameJumpDetector(Comparison comparison, Peer peer) {
    /** A log that jumps more often than once in so many passes is sparse on purpose. */
    private static final int RARE = 32;

    /** The slots of the frames that are in doubt, and why. */
    record DamagedFrames(List<Integer> slots, Problem problem) {}

    List<DamagedFrames> find() {
        int passes = peer.passes().size();
        int[] jumps = IntStream.range(1, passes).filter(this::jumpsAt).toArray();
        if (jumps.length == 0 || jumps.length > passes / RARE) {
            return List.of();
        }
        BitSet breaks = declaredBreaks();
        return IntStream.of(jumps)
                .filter(jump -> !breaks.get(jump))
                .mapToObj(jump -> new DamagedFrames(explainedBy(jump, breaks.nextSetBit(jump)), problem(jump)))
                .filter(damagedFrames -> !damagedFrames.slots.isEmpty())
                .toList();
    }

    /** The passes that follow a gap or a resync, which settling allows for, and the end. */
    private BitSet declaredBreaks() {
        BitSet breaks = new BitSet();
        RecordedEvents events = peer.recording().events();
        for (int index = 0; index < events.size(); index++) {
            Event event = events.get(index);
            if (event instanceof Event.Gap || (event instanceof Event.Restore restore && restore.fromServer())) {
                breaks.set(events.passesBefore(index));
            }
        }
        breaks.set(peer.passes().size());
        return breaks;
    }

    private boolean jumpsAt(int pass) {
        long frame = peer.passes().frame(pass);
        Event.Restore restore = peer.restoreBefore(pass);
        return frame > (restore == null ? peer.passes().frame(pass - 1) : restore.frame()) + 1;
    }

    private List<Integer> explainedBy(int jump, int nextBreak) {
        FrameRange exposed = exposedBy(jump);
        List<Integer> differing = IntStream.range(
                        comparison.frames().slotFrom(exposed.first()),
                        comparison.frames().slotFrom(exposed.last() + 1))
                .filter(slot -> differs(slot) && ranBetween(slot, 0, jump))
                .boxed()
                .toList();
        if (differing.isEmpty() || (differing.getFirst() > 0 && differs(differing.getFirst() - 1))) {
            return List.of();
        }
        OptionalInt next = IntStream.range(
                        differing.getLast() + 1, comparison.frames().size())
                .filter(slot -> ranBetween(slot, jump, nextBreak)
                        && comparison.overall(slot).isAnswer())
                .findFirst();
        boolean healed = next.isPresent() && !differs(next.getAsInt());
        return healed && differing.stream().noneMatch(this::othersDiffer) ? differing : List.of();
    }

    /** The frames that were not yet final at a jump, and the last one, whose record may run into a later one. */
    private FrameRange exposedBy(int jump) {
        RecordedPasses passes = peer.passes();
        long last = passes.frame(jump - 1);
        // Not that of the last pass, which may have been read from the end of a later record.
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
        int pass = peer.settledPass(comparison.frames().at(slot)).orElse(-1);
        return pass >= fromPass && pass < toPass;
    }

    private boolean othersDiffer(int slot) {
        List<ComparisonSide> others = comparison
                .settledSides(comparison.frames().at(slot))
                .stream()
                .filter(side -> !side.peer().equals(peer))
                .toList();
        return comparison.differ(others);
    }

    private Problem problem(int jump) {
        return peer.recording()
                .problem(
                        Problem.Severity.DAMAGE,
                        "records seem to be lost: the log jumps from frame "
                                + peer.passes().frame(jump - 1) + " to "
                                + peer.passes().frame(jump)
                                + ", and differs only just before that");
    }
}
