package dev.rollscope.plugins.network.replication;

import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.Address;
import dev.rollscope.plugins.network.Tally;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The messages that carried attributes, of all senders together. Without numbers, a frame's sends to a peer are one. */
public record Batches(Tally batches, Tally values, Tally bytes, Tally fullSyncs) {
    public static Batches of(Replication replication, FrameRange span) {
        record Batch(int sender, @Nullable Address to, long frame, OptionalLong number) {}
        Set<Batch> seen = new HashSet<>();
        Tally.Builder batches = new Tally.Builder();
        Tally.Builder values = new Tally.Builder();
        Tally.Builder bytes = new Tally.Builder();
        Tally.Builder full = new Tally.Builder();
        replication.attributes().stream()
                .flatMap(attribute -> attribute.hops().stream())
                .flatMap(List::stream)
                .filter(hop -> hop.op() == Event.Sync.Op.SEND)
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
        return new Batches(batches.build(), values.build(), bytes.build(), full.build());
    }
}
