package dev.rollscope.analysis.performance.sampling;

import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.analysis.prediction.RingBuffers;
import dev.rollscope.model.Event;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import java.util.OptionalInt;

/** Samples the passes: cost, rollbacks, predictions and ring headroom. */
final class PassSampler implements Recording.Visitor {
    private final Peer peer;
    private final RecordedPasses passes;
    private final PassAttribution attribution;
    private final SampleColumns columns;

    /** Microseconds since the last new frame; NaN once a pass among them has no cost. */
    private double pending;

    private int lastFirst = -1;

    /** During a stall, the time of the newest mark or pass since it began; otherwise NaN. */
    private double stalledUntil = Double.NaN;

    /** Whether a resync skipped frames. Any other skipped frames were run but not logged. */
    private boolean resynced;

    private PassSampler(Peer peer, PassAttribution attribution, SampleColumns columns) {
        this.peer = peer;
        this.passes = peer.passes();
        this.attribution = attribution;
        this.columns = columns;
    }

    static void sample(
            Peer peer,
            PeerPredictions predictions,
            PassAttribution attribution,
            ZoneTimings costs,
            SampleColumns columns) {
        PassSampler sampler = new PassSampler(peer, attribution, columns);
        peer.recording().replay(sampler);
        sampler.addLastStall();
        for (Rollback rollback : peer.rollbacks().all()) {
            columns.of(SampleKind.ROLLBACKS).add(attribution.frameOf(rollback.firstPass()), (double) rollback.depth());
        }
        for (PeerPredictions.Player player : predictions.players()) {
            for (int miss = 0; miss < player.misses().size(); miss++) {
                columns.of(SampleKind.MISSES).add(player.misses().at(miss), 1);
            }
        }
        for (int pass = 0; pass < peer.passes().size(); pass++) {
            if (costs.snapshotBytes(pass) >= 0) {
                columns.of(SampleKind.SNAPSHOT_BYTES)
                        .add(attribution.frameOf(pass), (double) costs.snapshotBytes(pass));
            }
        }
    }

    @Override
    public void pass(int pass) {
        long frame = attribution.frameOf(pass);
        double cost = FrameSamples.isPlausible(passes.costMicros(pass)) ? passes.costMicros(pass) : Double.NaN;
        pending += cost;

        if (attribution.isFirst(pass)) {
            newFrame(pass, frame, cost);
        } else {
            prolongStall(passes.timeMs(pass));
            columns.of(SampleKind.RESIMULATED).accumulate(frame, 1);
            if (!Double.isNaN(cost)) {
                columns.of(SampleKind.RESIMULATION_COST).accumulate(frame, cost);
            }
        }
        OptionalInt ringSize = peer.recording().header().ringSize();
        if (ringSize.isPresent() && passes.confirmed(pass).isPresent()) {
            columns.of(SampleKind.HEADROOM)
                    .add(frame, (double) RingBuffers.headroomAt(peer, pass, ringSize.getAsInt()));
        }
    }

    private void newFrame(int pass, long frame, double cost) {
        if (!Double.isNaN(cost)) {
            columns.of(SampleKind.FIRST_PASS_COST).add(frame, cost);
        }
        if (!Double.isNaN(pending)) {
            columns.of(SampleKind.FRAME_COST).add(frame, pending);
        }
        pending = 0;
        if (lastFirst >= 0 && (resynced || passes.frame(lastFirst) == frame - 1)) {
            double pause = passes.timeMs(pass) - passes.timeMs(lastFirst);
            if (FrameSamples.isPlausible(pause)) {
                columns.of(SampleKind.PAUSE).add(frame, pause);
            }
        }
        resynced = false;
        stalledUntil = Double.NaN;
        lastFirst = pass;
        for (Inputs.Used used : passes.inputs(pass).players()) {
            if (used.guessed()) {
                columns.of(SampleKind.PREDICTIONS).accumulate(frame, 1);
            }
        }
    }

    @Override
    public void event(int event) {
        switch (peer.recording().events().get(event)) {
            case Event.Restore restore -> {
                pending += FrameSamples.isPlausible(restore.costMicros()) ? restore.costMicros() : 0;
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

    /** A peer that never recovers from a stall has waited until its log ends. */
    private void addLastStall() {
        if (lastFirst >= 0 && FrameSamples.isPlausible(stalledUntil - passes.timeMs(lastFirst))) {
            columns.of(SampleKind.PAUSE).add(passes.frame(lastFirst), stalledUntil - passes.timeMs(lastFirst));
        }
    }
}
