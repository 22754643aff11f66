package dev.rollscope.analysis.performance.sampling;

import dev.rollscope.model.Event;
import dev.rollscope.model.RecordedEvents;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.HashMap;
import java.util.Map;

/**
 * Counts lost and delivered packets, in each direction in which the log can tell: by its own marks if it has any, or
 * else by the sequence numbers that never came in.
 */
final class PacketLossCounter {
    /** A longer leap in the numbers is taken for a counter that wrapped or began anew. */
    private static final int LONGEST_RUN_LOST = 1_000;

    private final SampleColumns columns;
    private final boolean marksOutgoing;
    private final boolean marksIncoming;
    private final Map<String, Sender> senders = new HashMap<>();

    PacketLossCounter(RecordedEvents events, SampleColumns columns) {
        this.columns = columns;
        marksOutgoing = marksLosses(events, true);
        marksIncoming = marksLosses(events, false);
    }

    private static boolean marksLosses(RecordedEvents events, boolean outgoing) {
        return events.ofType(Event.Packet.class)
                .anyMatch(packet -> packet.outgoing() == outgoing && packet.fate() == Event.Packet.Fate.LOST);
    }

    void take(long frame, Event.Packet packet) {
        if (packet.fate() == Event.Packet.Fate.DUPLICATE) {
            return;
        }
        if (packet.outgoing() ? marksOutgoing : marksIncoming) {
            count(packet.fate() == Event.Packet.Fate.LOST ? SampleKind.LOST : SampleKind.DELIVERED, frame);
        } else if (!packet.outgoing() && packet.sequence().isPresent()) {
            long number = packet.sequence().getAsLong();
            senders.computeIfAbsent(packet.peer(), _ -> new Sender(number - 1)).receive(number, frame);
        }
    }

    /** At a gap in the log, which may have taken the records of packets that came. */
    void forgetNumbers() {
        finish();
        senders.clear();
    }

    void finish() {
        senders.values().forEach(Sender::giveUp);
    }

    private void count(SampleKind kind, long frame) {
        columns.of(kind).accumulate(frame, 1);
    }

    /** Its channels count as one, since they may share their numbers. */
    private final class Sender {
        private final Long2LongOpenHashMap missedOnFrame = new Long2LongOpenHashMap();
        private long highest;

        Sender(long highest) {
            this.highest = highest;
        }

        void receive(long number, long frame) {
            if (Math.abs((double) number - (double) highest) > LONGEST_RUN_LOST || number == Long.MAX_VALUE) {
                giveUp();
                highest = number - 1;
            }
            if (number > highest || missedOnFrame.containsKey(number)) {
                count(SampleKind.DELIVERED, frame);
            }
            missedOnFrame.remove(number);
            for (long skipped = highest + 1; skipped < number; skipped++) {
                missedOnFrame.put(skipped, frame);
            }
            highest = Math.max(highest, number);
        }

        void giveUp() {
            missedOnFrame.values().forEach((long frame) -> count(SampleKind.LOST, frame));
            missedOnFrame.clear();
        }
    }
}
