package dev.rollscope.plugins.network.packets;

import dev.rollscope.analysis.performance.sampling.PlayTime;
import dev.rollscope.model.Event;
import dev.rollscope.plugins.network.FrameTotals;
import dev.rollscope.plugins.network.PeerAddress;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongPredicate;

/** What the two ends logged of one channel, merged so that each packet counts once and has one fate. */
final class ChannelLogMerger {
    private static final int NONE = -1;

    /** One end's records in the order of its log. */
    static final class End {
        final List<Event.Packet> packets = new ArrayList<>();
        final LongArrayList frames = new LongArrayList();
        final FrameTotals.Builder bytesInPlay = new FrameTotals.Builder();

        int size() {
            return packets.size();
        }

        boolean isNumbered() {
            return size() > 0
                    && packets.stream().allMatch(packet -> packet.sequence().isPresent());
        }
    }

    final End sent = new End();
    final End received = new End();
    private final FrameTotals.Builder packets = new FrameTotals.Builder();
    private final FrameTotals.Builder bytes = new FrameTotals.Builder();
    private final FrameTotals.Builder judged = new FrameTotals.Builder();
    private final FrameTotals.Builder lost = new FrameTotals.Builder();
    private final FrameTotals.Builder late = new FrameTotals.Builder();
    private final FrameTotals.Builder duplicates = new FrameTotals.Builder();

    /** {@code wouldShow} tells whether the receiver's log would hold a packet that was sent at a frame. */
    PacketChannel merge(PeerAddress from, PeerAddress to, String name, LongPredicate wouldShow, List<PlayTime> times) {
        if (sent.isNumbered() && received.isNumbered()) {
            pairUp(wouldShow);
        } else {
            takeAtTheirWord();
        }
        // As in the performance figures: what the sender sent or, without its log, what came in.
        FrameTotals bytesSent = sent.bytesInPlay.build();
        boolean atSender = bytesSent.total() > 0 || received.size() == 0;
        return new PacketChannel(
                from,
                to,
                name,
                packets.build(),
                bytes.build(),
                judged.build(),
                lost.build(),
                late.build(),
                duplicates.build(),
                received.packets.stream().anyMatch(packet -> packet.fate() != Event.Packet.Fate.OK),
                atSender ? bytesSent : received.bytesInPlay.build(),
                times.get((atSender ? from : to).peer().orElseThrow()));
    }

    private void pairUp(LongPredicate wouldShow) {
        Long2IntMap newest = new Long2IntOpenHashMap(sent.size());
        newest.defaultReturnValue(NONE);
        int[] earlier = new int[sent.size()];
        for (int out = 0; out < sent.size(); out++) {
            earlier[out] = newest.put(sent.packets.get(out).sequence().orElseThrow(), out);
        }
        BitSet arrived = new BitSet();
        BitSet missed = new BitSet();
        for (int in = 0; in < received.size(); in++) {
            Event.Packet packet = received.packets.get(in);
            long frame = received.frames.getLong(in);
            int out = nearest(newest.get(packet.sequence().orElseThrow()), earlier, frame, arrived);
            if (out == NONE) {
                countUnpaired(packet, frame, true);
            } else if (packet.fate() == Event.Packet.Fate.LOST) {
                missed.set(out);
            } else {
                countArrival(arrived.get(out) ? Event.Packet.Fate.DUPLICATE : packet.fate(), sent.frames.getLong(out));
                arrived.set(out);
            }
        }
        // A packet is missed only once a later one has come, which also fails safe if the ends number differently.
        int overtaken = arrived.length();
        for (int out = 0; out < sent.size(); out++) {
            long frame = sent.frames.getLong(out);
            boolean isLost = !arrived.get(out)
                    && (missed.get(out)
                            || sent.packets.get(out).fate() == Event.Packet.Fate.LOST
                            || (out < overtaken && wouldShow.test(frame)));
            count(sent.packets.get(out), frame, isLost || arrived.get(out), isLost);
        }
    }

    /** Numbers wrap around, restart and are used again for a resend. Of equally near packets, one still open wins. */
    private int nearest(int newest, int[] earlier, long frame, BitSet arrived) {
        int best = newest;
        for (int out = newest; out != NONE; out = earlier[out]) {
            long distance = Math.abs(sent.frames.getLong(out) - frame);
            long least = Math.abs(sent.frames.getLong(best) - frame);
            if (distance > least) {
                break;
            }
            best = distance < least || !arrived.get(out) ? out : best;
        }
        return best;
    }

    /** Without numbers at both ends, packets are counted at the sender if it can be, and only logged fates are known. */
    private void takeAtTheirWord() {
        boolean senderTells = holdsLoss(sent);
        boolean receiverTells = !senderTells && holdsLoss(received);
        boolean atReceiver = receiverTells || sent.size() == 0;
        for (int out = 0; out < sent.size() && !atReceiver; out++) {
            Event.Packet packet = sent.packets.get(out);
            count(packet, sent.frames.getLong(out), senderTells, packet.fate() == Event.Packet.Fate.LOST);
        }
        for (int in = 0; in < received.size(); in++) {
            if (atReceiver) {
                countUnpaired(received.packets.get(in), received.frames.getLong(in), receiverTells);
            } else {
                countArrival(received.packets.get(in).fate(), received.frames.getLong(in));
            }
        }
        for (int out = 0; out < sent.size() && received.size() == 0; out++) {
            countArrival(sent.packets.get(out).fate(), sent.frames.getLong(out));
        }
    }

    private static boolean holdsLoss(End end) {
        return end.packets.stream().anyMatch(packet -> packet.fate() == Event.Packet.Fate.LOST);
    }

    private void countUnpaired(Event.Packet packet, long frame, boolean known) {
        count(packet, frame, known, packet.fate() == Event.Packet.Fate.LOST);
        countArrival(packet.fate(), frame);
    }

    private void countArrival(Event.Packet.Fate fate, long frame) {
        switch (fate) {
            case LATE -> late.add(frame, 1);
            case DUPLICATE -> duplicates.add(frame, 1);
            case OK, LOST -> {}
        }
    }

    private void count(Event.Packet packet, long frame, boolean known, boolean isLost) {
        packets.add(frame, 1);
        bytes.add(frame, Math.max(0, packet.bytes()));
        if (known) {
            judged.add(frame, 1);
        }
        if (isLost) {
            lost.add(frame, 1);
        }
    }
}
