package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.Predictions;
import dev.rollscope.analysis.peer.Rings;
import dev.rollscope.analysis.peer.Rollback;
import dev.rollscope.model.Event;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Passes;
import dev.rollscope.model.Recording;
import java.util.OptionalInt;

/** Samples what the passes tell: cost, rollbacks, guesses and the ring. */
final class PassSampler implements Recording.Visitor {
    private final Peer peer;
    private final Passes passes;
    private final Charges charges;
    private final Columns columns;

    /** Microseconds since the last new frame; NaN once a pass among them has no cost. */
    private double pending;

    private int lastFirst = -1;

    /** The time of the newest mark or re-run since a stall that no new frame has ended; NaN without such a stall. */
    private double stalledUntil = Double.NaN;

    /** Whether frames were skipped by loading the server's state. Others that are skipped were only not logged. */
    private boolean resynced;

    private PassSampler(Peer peer, Charges charges, Columns columns) {
        this.peer = peer;
        this.passes = peer.passes();
        this.charges = charges;
        this.columns = columns;
    }

    static void sample(Peer peer, Predictions predictions, Charges charges, PassCosts costs, Columns columns) {
        PassSampler sampler = new PassSampler(peer, charges, columns);
        peer.recording().replay(sampler);
        sampler.addLastStall();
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
    }

    @Override
    public void pass(int pass) {
        long frame = charges.frameOf(pass);
        double cost = Samples.isAmount(passes.costMicros(pass)) ? passes.costMicros(pass) : Double.NaN;
        pending += cost;

        if (charges.isFirst(pass)) {
            newFrame(pass, frame, cost);
        } else {
            prolongStall(passes.timeMs(pass));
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
        stalledUntil = Double.NaN;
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
            case Event.Mark mark
            when mark.name().equals("stall") && Double.isNaN(stalledUntil) -> stalledUntil = mark.timeMs();
            case Event.Mark mark -> prolongStall(mark.timeMs());
            case Event.Gap _ -> {
                pending = Double.NaN;
                lastFirst = -1;
            }
            default -> {}
        }
    }

    private void prolongStall(double timeMs) {
        stalledUntil = timeMs > stalledUntil ? timeMs : stalledUntil;
    }

    /** A peer that froze for good waited for as long as its log shows. */
    private void addLastStall() {
        if (lastFirst >= 0 && Samples.isAmount(stalledUntil - passes.timeMs(lastFirst))) {
            columns.of(Measure.PAUSE).add(passes.frame(lastFirst), stalledUntil - passes.timeMs(lastFirst));
        }
    }
}
