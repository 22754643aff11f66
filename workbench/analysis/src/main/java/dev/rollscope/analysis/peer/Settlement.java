package dev.rollscope.analysis.peer;

import dev.rollscope.model.Event;
import dev.rollscope.model.Events;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Recording;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Which pass, if any, stands for each frame of a peer. */
final class Settlement {
    private static final int NONE = -1;

    private final Frames frames;
    private final int[] passes;
    private final Standing[] standings;
    private final List<FrameRange> blindSpots = new ArrayList<>();
    private final LongArrayList uncorrected = new LongArrayList(0);

    Settlement(Frames frames, Standing otherwise) {
        this.frames = frames;
        passes = new int[frames.size()];
        standings = new Standing[frames.size()];
        Arrays.fill(passes, NONE);
        Arrays.fill(standings, otherwise);
    }

    static Settlement of(PeerIndex log, MatchInputs inputs) {
        Recording recording = log.recording();
        FrameIndex index = log.frames();
        if (!recording.origin().trusted()) {
            return new Settlement(index.frames(), Standing.DOUBTFUL);
        }
        return recording.events().ofType(Event.Outcome.class).findAny().isPresent()
                ? byOutcomes(recording.events(), index)
                : new Settling(log, inputs).run();
    }

    private static Settlement byOutcomes(Events events, FrameIndex index) {
        Settlement settlement = new Settlement(index.frames(), Standing.UNCONFIRMED);
        long newest = -Pass.MAX_FRAME;
        boolean afterGap = false;
        for (int event = 0; event < events.size(); event++) {
            if (events.get(event) instanceof Event.Outcome outcome
                    && index.frames().slotOf(outcome.frame()) >= 0) {
                if (afterGap) {
                    settlement.addBlindSpot(newest + 1, outcome.frame() - 1);
                }
                afterGap = false;
                newest = outcome.frame();
                settlement.decide(newest, index.lastRow(index.frames().slotOf(newest)), Standing.SETTLED);
            } else if (events.get(event) instanceof Event.Gap) {
                afterGap = true;
            }
        }
        if (afterGap) {
            settlement.addBlindSpot(newest + 1, Pass.MAX_FRAME);
        }
        return settlement;
    }

    /** A frame that is settled twice stays as first settled, so a resync does not erase the desync it repaired. */
    void decide(long frame, int pass, Standing standing) {
        int slot = frames.slotOf(frame);
        if (passes[slot] == NONE) {
            standings[slot] = standing;
            passes[slot] = standing == Standing.SETTLED ? pass : NONE;
        }
    }

    void reinstate(long frame, int pass) {
        int slot = frames.slotOf(frame);
        standings[slot] = Standing.SETTLED;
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

    Standing standing(long frame) {
        int slot = frames.slotOf(frame);
        return slot < 0 ? Standing.NOT_RUN : standings[slot];
    }

    Frames settledFrames() {
        return frames.where(slot -> passes[slot] != NONE);
    }

    List<FrameRange> blindSpots() {
        return Collections.unmodifiableList(blindSpots);
    }
}
