package dev.rollscope.analysis.performance.sampling;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.model.Event;
import dev.rollscope.model.Event.Packet.Fate;
import dev.rollscope.model.PluginApi;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Decides which of the packets from one sender to one receiver were lost, from either log or both. A packet is lost if
 * a log gives it that fate, or if it never arrived although packets sent before and after it did, with no gap in the
 * receiver's log between those. Without the sender's records, the receiver's sequence numbers say what was sent.
 */
@PluginApi
public final class PacketLossDetector {
    private static final int NONE = -1;

    /** A longer leap in the sequence numbers is taken for a counter that wrapped or restarted. */
    private static final int MAX_CONSECUTIVE_LOST = 1_000;

    /** How many sends of one number, before an arrival and after it, are tried. It keeps a stuck counter cheap. */
    private static final int MAX_CANDIDATES = 32;

    public enum Outcome {
        DELIVERED,
        LOST,
        UNKNOWN
    }

    /** Where only one end logged a packet, its frame there stands for both frames. */
    public interface Listener {
        /** Called once for each packet. {@code noticedFrame} is when it, or else a later one, reached the receiver. */
        void packet(Outcome outcome, long bytes, long sentFrame, long noticedFrame);

        /** Called for each arrival of a packet. */
        default void arrival(Fate fate, long sentFrame) {}
    }

    /** A packet record, the frame that its peer had reached, and the number of gaps before it in the log. */
    public record Logged(Event.Packet packet, long frame, int gapsBefore) {
        private long number() {
            return packet.sequence().orElseThrow();
        }

        private boolean isNumbered() {
            return packet.sequence().isPresent();
        }

        boolean isMarkedLost() {
            return packet.fate() == Fate.LOST;
        }
    }

    /** One end's records in log order. If it {@code marksLosses}, a packet that it does not mark was delivered. */
    public record End(List<Logged> records, boolean marksLosses) {
        public End(List<Logged> records) {
            this(records, records.stream().anyMatch(Logged::isMarkedLost));
        }
    }

    private final List<Logged> sent;
    private final List<Logged> received;
    private final boolean receiverMarks;
    private final boolean numbersAreConsecutive;
    private final Listener listener;

    /** The numbers that were skipped and have not arrived since, each with the frame at which it was skipped. */
    private final Long2LongOpenHashMap skipped = new Long2LongOpenHashMap();

    private long highest;
    private int maxLeap = MAX_CONSECUTIVE_LOST;

    private PacketLossDetector(End sender, End receiver, boolean wholeLink, Listener listener) {
        this.listener = listener;
        sent = sender.records;
        received = receiver.records;
        receiverMarks = receiver.marksLosses;
        numbersAreConsecutive = wholeLink && !skipsNumbers(sent);
    }

    /** {@code wholeLink} is false for one of several channels, whose missing numbers may have gone on another. */
    public static void detect(End sender, End receiver, boolean wholeLink, Listener listener) {
        PacketLossDetector detector = new PacketLossDetector(sender, receiver, wholeLink, listener);
        if (detector.pairByNumber()) {
            return;
        }
        boolean receiverTells = receiver.marksLosses
                || (detector.numbersAreConsecutive && receiver.records.stream().anyMatch(Logged::isNumbered));
        if (sender.records.isEmpty() || (receiverTells && !sender.marksLosses)) {
            detector.judgeAtReceiver(new BitSet());
            return;
        }
        sender.records.forEach(out -> detector.report(out, sender.marksLosses ? asMarked(out) : Outcome.UNKNOWN));
        (receiver.records.isEmpty() ? sender : receiver)
                .records.forEach(logged -> listener.arrival(logged.packet.fate(), logged.frame));
    }

    /** As a sender does that has one counter for all its receivers. */
    private static boolean skipsNumbers(List<Logged> sent) {
        for (int out = 1; out < sent.size(); out++) {
            Logged before = sent.get(out - 1);
            Logged next = sent.get(out);
            if (before.isNumbered()
                    && next.isNumbered()
                    && before.gapsBefore == next.gapsBefore
                    && next.number() > before.number() + 1) {
                return true;
            }
        }
        return false;
    }

    /** Returns false, having reported nothing, unless both ends number their packets alike. */
    private boolean pairByNumber() {
        if (received.isEmpty()
                || !sent.stream().allMatch(Logged::isNumbered)
                || !received.stream().allMatch(Logged::isNumbered)) {
            return false;
        }
        long[] numbers = sent.stream().mapToLong(Logged::number).toArray();
        int[] order = IntStream.range(0, sent.size()).toArray();
        IntArrays.stableSort(
                order,
                (a, b) -> numbers[a] != numbers[b]
                        ? Long.compare(numbers[a], numbers[b])
                        : Long.compare(sent.get(a).frame, sent.get(b).frame));
        int[] arrivalOf = new int[sent.size()];
        Arrays.fill(arrivalOf, NONE);
        BitSet paired = new BitSet();
        BitSet markedLost = new BitSet();
        for (int in = 0; in < received.size(); in++) {
            Logged arrival = received.get(in);
            int out = nearest(arrival, order, numbers, arrivalOf);
            paired.set(in, out != NONE);
            if (out != NONE && arrival.isMarkedLost()) {
                markedLost.set(out);
            } else if (out != NONE) {
                boolean again = arrivalOf[out] != NONE;
                listener.arrival(again ? Fate.DUPLICATE : arrival.packet.fate(), sent.get(out).frame);
                arrivalOf[out] = again ? arrivalOf[out] : in;
            }
        }
        if (!paired.isEmpty()) {
            judgeAtSender(arrivalOf, markedLost);
            judgeAtReceiver(paired);
        }
        return !paired.isEmpty();
    }

    /** Numbers wrap, restart and are reused, so the send nearest in time is taken. Of equals, one still open wins. */
    private int nearest(Logged arrival, int[] order, long[] numbers, int[] arrivalOf) {
        long number = arrival.number();
        int middle = BinarySearch.countWhile(
                order.length,
                at -> numbers[order[at]] < number
                        || (numbers[order[at]] == number && sent.get(order[at]).frame < arrival.frame));
        int best = NONE;
        long least = Long.MAX_VALUE;
        String channel = arrival.packet.channel();
        // Later sends first, so that of equally near ones that are still open the earliest wins.
        for (int step = 1; step >= -1; step -= 2) {
            int at = step > 0 ? middle : middle - 1;
            for (int tried = 0; tried < MAX_CANDIDATES && at >= 0 && at < order.length; tried++, at += step) {
                int out = order[at];
                long distance = Math.abs(sent.get(out).frame - arrival.frame);
                if (numbers[out] != number || distance > least) {
                    break;
                }
                String sentOn = sent.get(out).packet.channel();
                if ((channel == null || sentOn == null || channel.equals(sentOn))
                        && (distance < least || (arrivalOf[out] == NONE && (step < 0 || arrivalOf[best] != NONE)))) {
                    best = out;
                    least = distance;
                }
            }
        }
        return best;
    }

    private void judgeAtSender(int[] arrivalOf, BitSet markedLost) {
        // For each packet, the first arrival of itself or of one sent after it.
        int[] noticed = arrivalOf.clone();
        for (int out = sent.size() - 2; out >= 0; out--) {
            if (noticed[out] == NONE || (noticed[out + 1] != NONE && noticed[out + 1] < noticed[out])) {
                noticed[out] = noticed[out + 1];
            }
        }
        int previous = NONE;
        for (int out = 0; out < sent.size(); out++) {
            Logged logged = sent.get(out);
            boolean arrived = arrivalOf[out] != NONE;
            previous = arrived ? arrivalOf[out] : previous;
            int next = arrived ? previous : noticed[out];
            boolean lost = logged.isMarkedLost()
                    || markedLost.get(out)
                    || (previous != NONE
                            && next != NONE
                            && received.get(previous).gapsBefore == received.get(next).gapsBefore);
            Outcome outcome = arrived ? Outcome.DELIVERED : lost ? Outcome.LOST : Outcome.UNKNOWN;
            long noticedFrame = next == NONE ? logged.frame : received.get(next).frame;
            listener.packet(outcome, logged.packet.bytes(), logged.frame, noticedFrame);
        }
    }

    /** For the receiver's records that have no counterpart in the sender's log. */
    private void judgeAtReceiver(BitSet paired) {
        int last = NONE;
        for (int in = paired.nextClearBit(0); in < received.size(); in = paired.nextClearBit(in + 1)) {
            Logged logged = received.get(in);
            listener.arrival(logged.packet.fate(), logged.frame);
            if (receiverMarks) {
                report(logged, asMarked(logged));
            } else if (numbersAreConsecutive && logged.isNumbered() && logged.packet.fate() != Fate.DUPLICATE) {
                boolean noGap = last != NONE && received.get(last).gapsBefore == logged.gapsBefore;
                judgeByNumber(logged, noGap && paired.previousSetBit(in) < last);
                last = in;
            } else {
                report(logged, Outcome.UNKNOWN);
            }
        }
        reportSkipped();
    }

    /** {@code follows} is whether nothing can have been left out since the last record that was judged here. */
    private void judgeByNumber(Logged logged, boolean follows) {
        long number = logged.number();
        if (follows && highest >= 192 && highest < 256 && number < 64) {
            // The counter is one byte wide.
            maxLeap = 128;
        }
        if (!follows || Math.abs((double) number - (double) highest) > maxLeap || number == Long.MAX_VALUE) {
            reportSkipped();
            highest = number - 1;
        }
        report(logged, number > highest || skipped.containsKey(number) ? Outcome.DELIVERED : Outcome.UNKNOWN);
        skipped.remove(number);
        for (long missing = highest + 1; missing < number; missing++) {
            skipped.put(missing, logged.frame);
        }
        highest = Math.max(highest, number);
    }

    private void reportSkipped() {
        skipped.values().forEach((long frame) -> listener.packet(Outcome.LOST, 0, frame, frame));
        skipped.clear();
    }

    private static Outcome asMarked(Logged logged) {
        return switch (logged.packet.fate()) {
            case LOST -> Outcome.LOST;
            case DUPLICATE -> Outcome.UNKNOWN;
            case OK, LATE -> Outcome.DELIVERED;
        };
    }

    private void report(Logged logged, Outcome outcome) {
        listener.packet(outcome, logged.packet.bytes(), logged.frame, logged.frame);
    }
}
