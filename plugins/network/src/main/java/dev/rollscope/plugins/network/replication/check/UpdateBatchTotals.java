package dev.rollscope.plugins.network.replication.check;

import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.FrameTotals;
import dev.rollscope.plugins.network.PeerAddress;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The messages that carried attributes, of all senders together. Without numbers, a frame's sends to a peer are one. */
public record UpdateBatchTotals(FrameTotals batches, FrameTotals values, FrameTotals bytes, FrameTotals fullSyncs) {
    public static UpdateBatchTotals of(ReplicationReport replication, FrameRange span) {
        record Batch(int sender, @Nullable PeerAddress to, long frame, OptionalLong number) {}
        Set<Batch> seen = new HashSet<>();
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
                    if (seen.add(new Batch(
                            send.peer(),
                            send.other(),
                            send.frame(),
                            send.logged().batch()))) {
                        batches.add(frame, 1);
                        if (send.logged().full()) {
                            full.add(frame, 1);
                        }
                    }
                });
        return new UpdateBatchTotals(batches.build(), values.build(), bytes.build(), full.build());
    }
}
