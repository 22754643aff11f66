package dev.rollscope.plugins.network.replication.check;

import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.CumulativeFrameTotals;
import dev.rollscope.plugins.network.replication.ReplicationStep;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The messages that carried attributes, by frame, for all senders. Without batch numbers, a frame's sends to one peer are one batch. */
public record ReplicationBatchTotals(
        CumulativeFrameTotals batches,
        CumulativeFrameTotals values,
        CumulativeFrameTotals bytes,
        CumulativeFrameTotals fullSyncs) {
    public static ReplicationBatchTotals of(ReplicationReport replication, FrameRange span) {
        Set<ReplicationStep.Batch> seen = new HashSet<>();
        CumulativeFrameTotals.Builder batches = new CumulativeFrameTotals.Builder();
        CumulativeFrameTotals.Builder values = new CumulativeFrameTotals.Builder();
        CumulativeFrameTotals.Builder bytes = new CumulativeFrameTotals.Builder();
        CumulativeFrameTotals.Builder full = new CumulativeFrameTotals.Builder();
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
        return new ReplicationBatchTotals(batches.build(), values.build(), bytes.build(), full.build());
    }
}
