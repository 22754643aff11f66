package dev.rollscope.analysis.peer;

import dev.rollscope.analysis.index.FrameIndex;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Pass;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.model.Recording;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** The status of each of a peer's frames, and its settled pass if it has one. */
final class SettledPasses {
    private static final int NONE = -1;

    private final FrameSet frames;
    private final int[] passes;
    private final FrameSettledStatus[] statuses;
    final List<FrameRange> blindSpots = new ArrayList<>();
    private final LongArrayList uncorrected = new LongArrayList(0);

    SettledPasses(FrameSet frames, FrameSettledStatus otherwise) {
        this.frames = frames;
        passes = new int[frames.size()];
        statuses = new FrameSettledStatus[frames.size()];
        Arrays.fill(passes, NONE);
        Arrays.fill(statuses, otherwise);
    }

    static SettledPasses of(IndexedRecording log, RealInputLookup inputs) {
        Recording recording = log.recording();
        FrameIndex index = log.frames();
        if (!recording.origin().trusted()) {
            return new SettledPasses(index.frames(), FrameSettledStatus.DOUBTFUL);
        }
        return recording.events().contains(Event.Outcome.class)
                ? byOutcomes(recording.events(), index)
                : new SettledPassSelector(log, inputs).run();
    }

    private static SettledPasses byOutcomes(RecordedEvents events, FrameIndex index) {
        SettledPasses settledPasses = new SettledPasses(index.frames(), FrameSettledStatus.UNCONFIRMED);
        long newest = -Pass.MAX_FRAME;
        boolean afterGap = false;
        for (int event = 0; event < events.size(); event++) {
            if (events.get(event) instanceof Event.Outcome outcome
                    && index.frames().slotOf(outcome.frame()) >= 0) {
                if (afterGap) {
                    settledPasses.addBlindSpot(newest + 1, outcome.frame() - 1);
                }
                afterGap = false;
                newest = outcome.frame();
                settledPasses.decide(newest, index.lastRow(index.frames().slotOf(newest)), FrameSettledStatus.SETTLED);
            } else if (events.get(event) instanceof Event.Gap) {
                afterGap = true;
            }
        }
        if (afterGap) {
            settledPasses.addBlindSpot(newest + 1, Pass.MAX_FRAME);
        }
        return settledPasses;
    }

    /** A frame that is settled twice stays as first settled, so a resync does not erase the desync it repaired. */
    void decide(long frame, int pass, FrameSettledStatus status) {
        int slot = frames.slotOf(frame);
        if (passes[slot] == NONE) {
            statuses[slot] = status;
            passes[slot] = status == FrameSettledStatus.SETTLED ? pass : NONE;
        }
    }

    void reinstate(long frame, int pass) {
        int slot = frames.slotOf(frame);
        statuses[slot] = FrameSettledStatus.SETTLED;
        passes[slot] = pass;
    }

    void leaveUncorrected(long frame) {
        uncorrected.add(frame);
    }

    /** A frame that was settled after a resync has been corrected after all. */
    OptionalLong uncorrectedFrame() {
        return uncorrected.longStream().filter(frame -> pass(frame).isEmpty()).min();
    }

    void addBlindSpot(long first, long last) {
        if (first <= last) {
            blindSpots.add(new FrameRange(first, last));
        }
    }

    OptionalInt pass(long frame) {
        int slot = frames.slotOf(frame);
        return slot < 0 || passes[slot] == NONE ? OptionalInt.empty() : OptionalInt.of(passes[slot]);
    }

    FrameSettledStatus status(long frame) {
        int slot = frames.slotOf(frame);
        return slot < 0 ? FrameSettledStatus.NOT_RUN : statuses[slot];
    }

    FrameSet settledFrames() {
        return frames.where(slot -> passes[slot] != NONE);
    }
}
