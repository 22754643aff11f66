package dev.rollscope.plugins.network.replication.check;

import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.FrameTotals;
import dev.rollscope.plugins.network.replication.ReplicationStep;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The messages that carried attributes, by frame, for all senders. Without batch numbers, a frame's sends to one peer are one batch. */
public record UpdateBatchTotals(FrameTotals batches, FrameTotals values, FrameTotals bytes, FrameTotals fullSyncs) {
    public static UpdateBatchTotals of(ReplicationReport replication, FrameRange span) {
        Set<ReplicationStep.Batch> seen = new HashSet<>();
        FrameTotals.Builder batches = new FrameTotals.Builder();
        FrameTotals.Builder values = new FrameTotals.Builder();
        FrameTotals.Builder bytes = new FrameTotals.Builder();
        FrameTotals.Builder full = new FrameTotals.Builder();
        replication.attributes().stream()
                .flatMap(attribute -> attribute.steps().stream())
                .flatMap(List::stream)
                .filter(step -> step.op() == Event.Sync.Op.SEND)
                .forEach(send -> {
                    long frame = Math.clamp(send.frame(), span.first(), span.last());
                    values.add(frame, 1);
                    bytes.add(frame, send.logged().bytes().orElse(0));
                    if (seen.add(send.batch())) {
                        batches.add(frame, 1);
                        if (send.logged().full()) {
                            full.add(frame, 1);
                        }
                    }
                });
        return new UpdateBatchTotals(batches.build(), values.build(), bytes.build(), full.build());
    }
}
