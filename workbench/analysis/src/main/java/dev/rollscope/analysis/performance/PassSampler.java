package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.Predictions;
import dev.rollscope.analysis.peer.Rings;
import dev.rollscope.analysis.peer.Rollback;
import dev.rollscope.model.Event;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Passes;
import dev.rollscope.model.Recording;
import java.util.OptionalInt;

/** Samples what the passes tell: time, cost, rollbacks, guesses and the ring. */
final class PassSampler implements Recording.Visitor {
    private final Peer peer;
    private final Passes passes;
    private final Charges charges;
    private final Columns columns;

    /** Microseconds since the last new frame; NaN once a pass among them has no cost. */
    private double pending;

    private double clock = Double.NaN;
    private int lastFirst = -1;

    /** Whether frames were skipped by loading the server's state. Others that are skipped were only not logged. */
    private boolean resynced;

    private PassSampler(Peer peer, Charges charges, Columns columns) {
        this.peer = peer;
        this.passes = peer.passes();
        this.charges = charges;
        this.columns = columns;
    }

    static void sample(Peer peer, Predictions predictions, Charges charges, PassCosts costs, Columns columns) {
        peer.recording().replay(new PassSampler(peer, charges, columns));
        for (Rollback rollback : peer.rollbacks().all()) {
            columns.of(Measure.ROLLBACKS).add(charges.frameOf(rollback.firstPass()), (double) rollback.depth());
        }
        for (Predictions.Player player : predictions.players()) {
            for (int miss = 0; miss < player.misses().size(); miss++) {
                columns.of(Measure.MISSES).add(player.misses().at(miss), 1);
            }
        }
        for (int pass = 0; pass < peer.passes().size(); pass++) {
            if (costs.snapshotBytes(pass) >= 0) {
                columns.of(Measure.SNAPSHOT_BYTES).add(charges.frameOf(pass), (double) costs.snapshotBytes(pass));
            }
        }
        if (!columns.has(Measure.ELAPSED)) {
            peer.recording()
                    .header()
                    .tickRate()
                    .ifPresent(rate -> timeByTicks(peer.index().frames(), rate, columns));
        }
    }

    private static void timeByTicks(Frames frames, double rate, Columns columns) {
        for (int slot = 0; slot < frames.size(); slot++) {
            long ticks = slot == 0 ? 1 : frames.at(slot) - frames.at(slot - 1);
            columns.of(Measure.ELAPSED).add(frames.at(slot), 1000.0 * ticks / rate);
        }
    }

    @Override
    public void pass(int pass) {
        long frame = charges.frameOf(pass);
        double cost = Samples.isAmount(passes.costMicros(pass)) ? passes.costMicros(pass) : Double.NaN;
        pending += cost;
        advanceClock(frame, passes.timeMs(pass));
        if (charges.isFirst(pass)) {
            newFrame(pass, frame, cost);
        } else {
            columns.of(Measure.RERUNS).accumulate(frame, 1);
            if (!Double.isNaN(cost)) {
                columns.of(Measure.RERUN_COST).accumulate(frame, cost);
            }
        }
        OptionalInt ringSize = peer.recording().header().ringSize();
        if (ringSize.isPresent() && passes.confirmed(pass).isPresent()) {
            columns.of(Measure.HEADROOM).add(frame, (double) Rings.headroomAt(peer, pass, ringSize.getAsInt()));
        }
    }

    /** A clock that is set back, as by a restart, takes no time. */
    private void advanceClock(long frame, double timeMs) {
        if (Samples.isAmount(timeMs - clock)) {
            columns.of(Measure.ELAPSED).accumulate(frame, timeMs - clock);
        }
        clock = Double.isFinite(timeMs) ? timeMs : clock;
    }

    private void newFrame(int pass, long frame, double cost) {
        if (!Double.isNaN(cost)) {
            columns.of(Measure.OWN_COST).add(frame, cost);
        }
        if (!Double.isNaN(pending)) {
            columns.of(Measure.FRAME_COST).add(frame, pending);
        }
        pending = 0;
        if (lastFirst >= 0 && (resynced || passes.frame(lastFirst) == frame - 1)) {
            double pause = passes.timeMs(pass) - passes.timeMs(lastFirst);
            if (Samples.isAmount(pause)) {
                columns.of(Measure.PAUSE).add(frame, pause);
            }
        }
        resynced = false;
        lastFirst = pass;
        for (Inputs.Used used : passes.inputs(pass).players()) {
            if (used.guessed()) {
                columns.of(Measure.GUESSES).accumulate(frame, 1);
            }
        }
    }

    @Override
    public void event(int event) {
        switch (peer.recording().events().get(event)) {
            case Event.Restore restore -> {
                pending += Samples.isAmount(restore.costMicros()) ? restore.costMicros() : 0;
                resynced |= restore.fromServer();
            }
            case Event.Gap _ -> {
                // What happened in the lost time is not counted, so that time must not be either.
                clock = Double.NaN;
                pending = Double.NaN;
                lastFirst = -1;
            }
            default -> {}
        }
    }
}
