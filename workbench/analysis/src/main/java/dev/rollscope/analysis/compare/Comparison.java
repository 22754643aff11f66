package dev.rollscope.analysis.compare;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** How every frame of a match compared. Immutable. */
@PluginApi
public final class Comparison {
    private final Match match;
    private final ToleratedLoggingDifferences conventions;
    private final FrameSet frames;
    private final FrameAgreement[] hashes;
    private final FrameAgreement[] states;
    private final FrameAgreement[] inputs;
    private final boolean revised;
    private final Set<Problem> problems;
    private final boolean byInputs;
    private final OptionalLong firstDiffering;
    private final OptionalLong hashFrame;

    /** The span of the frames that agree or differ, and their number. */
    public record Coverage(FrameRange span, int compared) {}

    public Comparison(
            Match match,
            ToleratedLoggingDifferences conventions,
            FrameSet frames,
            FrameAgreement[] hashes,
            FrameAgreement[] states,
            FrameAgreement[] inputs,
            boolean revised,
            Set<Problem> problems) {
        this.match = match;
        this.conventions = conventions;
        this.frames = frames;
        this.hashes = hashes;
        this.states = states;
        this.inputs = inputs;
        this.revised = revised;
        this.problems = problems;
        this.byInputs = match.judgedByInputs();
        firstDiffering = first(slot -> overall(slot) == FrameAgreement.DIFFERS);
        hashFrame = first(slot -> hashes[slot] == FrameAgreement.DIFFERS);
    }

    public Match match() {
        return match;
    }

    public ToleratedLoggingDifferences conventions() {
        return conventions;
    }

    /** Every frame that any peer has. The per-frame results are by slot in these. */
    public FrameSet frames() {
        return frames;
    }

    public long frameAt(int slot) {
        return frames.at(slot);
    }

    /** This slot and all later ones. */
    public IntStream slotsFrom(int slot) {
        return IntStream.range(slot, frames.size());
    }

    public FrameAgreement hashes(int slot) {
        return hashes[slot];
    }

    public FrameAgreement states(int slot) {
        return states[slot];
    }

    public FrameAgreement inputs(int slot) {
        return inputs[slot];
    }

    /** What the frame counts as in the verdict. */
    public FrameAgreement overall(int slot) {
        if (byInputs) {
            return inputs[slot];
        }
        FrameAgreement worst = hashes[slot].worst(states[slot]);
        boolean oneAgrees = hashes[slot] == FrameAgreement.AGREES || states[slot] == FrameAgreement.AGREES;
        return worst == FrameAgreement.UNSETTLED && oneAgrees ? FrameAgreement.AGREES : worst;
    }

    /** A comparator for any sides, under this match's settings. Using it may read files. */
    public FrameComparator comparator(List<ComparisonSide> sides) {
        return new FrameComparator(match, conventions, sides);
    }

    /** Whether any two of the sides differ. It may read files. */
    public boolean differ(List<ComparisonSide> sides) {
        return comparator(sides).compare().overall() == FrameAgreement.DIFFERS;
    }

    /** One side for each peer that has settled the frame. */
    public List<ComparisonSide> settledSides(long frame) {
        return ComparisonSide.settled(match, frame);
    }

    /** The frames that agree or differ. */
    public FrameSet answeredFrames() {
        return frames.where(slot -> overall(slot).isAnswer());
    }

    public FrameSet framesThat(FrameAgreement overall) {
        return frames.where(slot -> overall(slot) == overall);
    }

    /** The last frame before this one that agrees. */
    public OptionalLong agreementBefore(long frame) {
        for (int slot = frames.slotFrom(frame) - 1; slot >= 0; slot--) {
            if (overall(slot) == FrameAgreement.AGREES) {
                return OptionalLong.of(frames.at(slot));
            }
        }
        return OptionalLong.empty();
    }

    public Optional<Coverage> coverage() {
        FrameSet answered = answeredFrames();
        return answered.span().map(span -> new Coverage(span, answered.size()));
    }

    /**
     * Every stretch of differing frames. A stretch ends only at a frame that could have shown the difference and
     * agrees.
     */
    public List<FrameRange> ranges() {
        List<FrameRange> ranges = new ArrayList<>();
        ConclusiveAgreementCheck conclusive = ConclusiveAgreementCheck.of(this);
        boolean open = false;
        for (int slot = frames.slotFrom(firstDiffering.orElse(Pass.MAX_FRAME)); slot < frames.size(); slot++) {
            if (overall(slot) == FrameAgreement.DIFFERS) {
                long frame = frames.at(slot);
                ranges.add(new FrameRange(open ? ranges.removeLast().first() : frame, frame));
            }
            open = overall(slot) == FrameAgreement.DIFFERS
                    || (open && !conclusive.ends(ranges.getLast().last(), slot));
        }
        return ranges;
    }

    public OptionalLong firstDiffering() {
        return firstDiffering;
    }

    /** The first frame on which the game's own hashes differ. */
    public OptionalLong hashFrame() {
        return hashFrame;
    }

    /** The first frame on which real inputs differ. */
    public OptionalLong inputFrame() {
        return first(slot -> inputs[slot] == FrameAgreement.DIFFERS);
    }

    private OptionalLong first(IntPredicate slotFits) {
        for (int slot = 0; slot < frames.size(); slot++) {
            if (slotFits.test(slot)) {
                return OptionalLong.of(frames.at(slot));
            }
        }
        return OptionalLong.empty();
    }

    /** Whether differences were set aside on evidence that more of the logs may overturn. */
    public boolean isRevised() {
        return revised;
    }

    /** The states that could not be decoded, and other damage found while comparing. */
    public Set<Problem> problems() {
        return problems;
    }

    /** A copy that includes the results of comparing passes of one peer with each other. */
    public Comparison with(List<ResimulationPair> pairs) {
        if (pairs.isEmpty()) {
            return this;
        }
        FrameAgreement[] newHashes = hashes.clone();
        FrameAgreement[] newStates = states.clone();
        for (ResimulationPair pair : pairs) {
            int slot = frames.slotOf(pair.frame());
            newHashes[slot] = overlay(newHashes[slot], pair.result().hashes());
            newStates[slot] = overlay(newStates[slot], pair.result().states());
        }
        return new Comparison(match, conventions, frames, newHashes, newStates, inputs, revised, problems);
    }

    private static FrameAgreement overlay(FrameAgreement before, FrameAgreement resimulated) {
        return resimulated.isAnswer() && before != FrameAgreement.DIFFERS ? resimulated : before;
    }
}
