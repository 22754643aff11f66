package dev.rollscope.analysis.peer;

import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Header;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Passes;
import dev.rollscope.model.Recording;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * Applies the settling rules of docs/log-format.md in one walk. It keeps the peer's current history as a stack of passes
 * with rising frames: a rollback pops the passes that it supersedes, and confirmation decides from the bottom up.
 */
final class Settling implements Recording.Visitor {
    private final Recording recording;
    private final Passes passes;
    private final Rollbacks rollbacks;
    private final InputRecords inputs;
    private final Settlement result;

    private final IntArrayList history = new IntArrayList();
    /** By depth in the history: which decided passes are settled; the other decided ones are in doubt. */
    private final BitSet settled = new BitSet();
    /** By depth: frames before this pass were lost, so their inputs are not known to be real. */
    private final BitSet followsLoss = new BitSet();

    private int decided;
    /** How many passes from the bottom are known to have run on real inputs alone. */
    private int onRealInputs;

    private long head = -Pass.MAX_FRAME;
    /** The highest frame at which the log went on after a loss. Frames that it lacks below this may have been lost. */
    private long resumedAt = Long.MIN_VALUE;

    /** The frame whose state the stretch began from, unless its start was lost. */
    private long beforeStretch = Long.MIN_VALUE;

    private boolean everGuessed;
    private OptionalLong lossBegan = OptionalLong.empty();

    Settling(Recording recording, Frames frames, Rollbacks rollbacks, InputRecords inputs) {
        this.recording = recording;
        this.passes = recording.passes();
        this.rollbacks = rollbacks;
        this.inputs = inputs;
        this.result = new Settlement(frames, Standing.SUPERSEDED);
    }

    Settlement run() {
        recording.replay(this);
        endStretch(recording.arrivals().size());
        lossBegan.ifPresent(first -> result.addBlindSpot(first, Pass.MAX_FRAME));
        return result;
    }

    @Override
    public void pass(int pass) {
        long frame = passes.frame(pass);
        supersedeAfter(frame - 1);
        everGuessed |= passes.inputs(pass).anyGuessed();
        if (pass == 0 && lossBegan.isEmpty()) {
            beforeStretch = frame - 1;
        }
        boolean contiguous = (history.isEmpty() ? beforeStretch : topFrame()) == frame - 1;
        if (lossBegan.isPresent()) {
            result.addBlindSpot(lossBegan.getAsLong(), Math.max(head, frame - 1));
            lossBegan = OptionalLong.empty();
            resumedAt = Math.max(resumedAt, frame);
        }
        followsLoss.set(history.size(), frame <= resumedAt && !contiguous);
        history.add(pass);
        head = Math.max(head, frame);
        OptionalLong confirmed = passes.confirmed(pass);
        if (confirmed.isPresent()) {
            settleThrough(confirmed.getAsLong());
        }
    }

    @Override
    public void event(int event) {
        int arrivals = recording.events().arrivalsBefore(event);
        Event row = recording.events().get(event);
        if (row instanceof Event.Gap) {
            loseRecords(arrivals);
        } else if (row instanceof Event.Restore restore && restore.fromServer()) {
            endStretch(arrivals);
            beforeStretch = restore.frame();
        } else if (row instanceof Event.Restore restore) {
            supersedeAfter(restore.frame());
        }
    }

    private void supersedeAfter(long frame) {
        while (!history.isEmpty() && topFrame() > frame) {
            history.popInt();
        }
        decided = Math.min(decided, history.size());
        onRealInputs = Math.min(onRealInputs, history.size());
    }

    private void settleThrough(long frame) {
        while (decided < history.size() && frameAt(decided) <= frame) {
            settled.set(decided++);
        }
    }

    /** For logs without {@code confirmed}: settles what the records up to here allow. */
    private void settleByInference(int arrivals) {
        if (recording.holds(Feature.CONFIRMATIONS)) {
            return;
        }
        OptionalInt ringSize = recording.header().ringSize();
        if (recording.holds(Feature.GUESSES)) {
            while (onRealInputs < history.size()
                    && !(everGuessed && followsLoss.get(onRealInputs))
                    && inputs.provesReal(passes, history.getInt(onRealInputs), arrivals)) {
                onRealInputs++;
            }
            if (onRealInputs > 0) {
                settleThrough(frameAt(onRealInputs - 1));
            }
            long assumed = Math.max(Header.DEFAULT_RING_SIZE, rollbacks.reach());
            settleThrough(head - (ringSize.isPresent() ? ringSize.getAsInt() : assumed));
        } else {
            settleThrough(head - Math.min(rollbacks.reach(), ringSize.orElse(Integer.MAX_VALUE)));
        }
    }

    private void loseRecords(int arrivals) {
        settleByInference(arrivals);
        if (lossBegan.isEmpty()) {
            long afterHistory = history.isEmpty() ? -Pass.MAX_FRAME : topFrame() + 1;
            lossBegan = OptionalLong.of(decided < history.size() ? frameAt(decided) : afterHistory);
        }
        settled.clear(decided, history.size());
        decided = history.size();
    }

    private void endStretch(int arrivals) {
        settleByInference(arrivals);
        for (int depth = 0; depth < history.size(); depth++) {
            Standing ifDecided = settled.get(depth) ? Standing.SETTLED : Standing.DOUBTFUL;
            result.decide(frameAt(depth), history.getInt(depth), depth < decided ? ifDecided : Standing.UNCONFIRMED);
        }
        if (lossBegan.isPresent()) {
            result.addBlindSpot(lossBegan.getAsLong(), head);
        }
        supersedeAfter(-Pass.MAX_FRAME - 1);
        head = -Pass.MAX_FRAME;
    }

    private long frameAt(int depth) {
        return passes.frame(history.getInt(depth));
    }

    private long topFrame() {
        return passes.frame(history.topInt());
    }
}
