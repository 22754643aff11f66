package dev.rollscope.analysis.prediction;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordedInputArrivals;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.RecordingHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A peer's snapshot ring and input ring just after one pass, reconstructed from its log. Frame f is in slot f modulo
 * the size.
 *
 * @param head the newest frame that the peer had run
 * @param confirmed the frame up to which it had every real input, if the log tells
 * @param rollback the rollback that this pass is part of
 */
public record SnapshotAndInputRings(
        long frame,
        long head,
        OptionalLong confirmed,
        Optional<Rollback> rollback,
        Size snapshotSize,
        List<Snapshot> snapshots,
        Size inputSize,
        List<String> players,
        List<InputSlot> inputs) {

    /** Larger rings are cut to their newest slots. */
    private static final int MAX_SHOWN_SLOTS = 256;

    private static final int CONFIRMATION_LOOKBACK = 1_024;

    public record Size(int slots, boolean assumed) {
        public int shown() {
            return Math.min(slots, MAX_SHOWN_SLOTS);
        }
    }

    public enum Use {
        FREE,
        CONFIRMED,
        PREDICTED,
        /** Held, but the log does not say whether it is confirmed. */
        SAVED,
        RUNNING,
        RESIMULATED,
        TO_RESIMULATE
    }

    public enum Input {
        EMPTY,
        ARRIVED,
        PREDICTED,
        WRONG,
        FILLED
    }

    /** The frame is absent for a slot that was never written. */
    public record Snapshot(OptionalLong frame, Use use, boolean loaded) {}

    public record InputSlot(long frame, List<Input> byPlayer) {}

    /** The oldest snapshot that the peer could still need. */
    private static OptionalLong oldestNeeded(long head, OptionalLong confirmed, Optional<Rollback> rollback) {
        if (rollback.isPresent()) {
            return OptionalLong.of(Math.min(rollback.get().restoredFrame(), confirmed.orElse(Long.MAX_VALUE)));
        }
        return confirmed.isPresent() ? OptionalLong.of(Math.min(head, confirmed.getAsLong())) : confirmed;
    }

    /** Slots that may still be written before the peer must stall; negative if the ring was overrun. */
    public OptionalLong headroom() {
        return oldestNeeded(head, confirmed, rollback).stream()
                .map(oldest -> free(snapshotSize.slots, head, oldest))
                .findFirst();
    }

    /** The headroom alone, for a pass that has a confirmed frame. */
    public static long headroomAt(Peer peer, int pass, int slots) {
        Optional<Rollback> rollback = peer.rollbacks().during(pass);
        long head = headAt(peer, pass, rollback);
        OptionalLong oldest = oldestNeeded(head, peer.passes().confirmed(pass), rollback);
        return free(slots, head, oldest.orElseThrow());
    }

    private static long free(int slots, long head, long oldestNeeded) {
        return slots - (head - oldestNeeded + 1);
    }

    private static long headAt(Peer peer, int pass, Optional<Rollback> rollback) {
        return rollback.isPresent()
                ? rollback.get().frames().last()
                : peer.passes().frame(pass);
    }

    /** {@code filled} holds the frames on which the server filled in this peer's input. */
    public static SnapshotAndInputRings at(Peer peer, PeerPredictions predictions, FrameSet filled, int pass) {
        RecordingHeader header = peer.recording().header();
        long frame = peer.passes().frame(pass);
        Optional<Rollback> rollback = peer.rollbacks().during(pass);
        long head = headAt(peer, pass, rollback);
        int usual = peer.recording().format().usualRingSize().orElse(RecordingHeader.DEFAULT_RING_SIZE);
        int assumed = Math.clamp(peer.rollbacks().furthestRestore() + 1, usual, Integer.MAX_VALUE);
        Size snapshotSize =
                new Size(header.ringSize().orElse(assumed), header.ringSize().isEmpty());
        Size inputSize = new Size(
                header.inputRingSize().orElse(snapshotSize.slots),
                header.inputRingSize().isEmpty());
        InputRing inputs = new InputRing(peer, predictions, filled, pass);
        OptionalLong confirmed = confirmedAt(peer.passes(), pass);
        long restored = rollback.map(Rollback::restoredFrame).orElse(Long.MIN_VALUE);
        List<Snapshot> snapshots = new ArrayList<>();
        for (int slot = 0; slot < snapshotSize.shown(); slot++) {
            long held = head - Math.floorMod(head - slot, snapshotSize.shown());
            boolean written = held >= peer.index().frames().at(0) || held == restored;
            Use use = written ? use(held, frame, head, confirmed, rollback) : Use.FREE;
            snapshots.add(new Snapshot(written ? OptionalLong.of(held) : OptionalLong.empty(), use, held == restored));
        }
        Set<String> players = new TreeSet<>();
        List<InputSlot> slots = inputs.slots(head, inputSize.shown(), players);
        return new SnapshotAndInputRings(
                frame, head, confirmed, rollback, snapshotSize, snapshots, inputSize, List.copyOf(players), slots);
    }

    private static OptionalLong confirmedAt(RecordedPasses passes, int pass) {
        for (int earlier = pass; earlier >= Math.max(0, pass - CONFIRMATION_LOOKBACK); earlier--) {
            if (passes.confirmed(earlier).isPresent()) {
                return passes.confirmed(earlier);
            }
        }
        return OptionalLong.empty();
    }

    private static Use use(long held, long frame, long head, OptionalLong confirmed, Optional<Rollback> rollback) {
        if (rollback.isPresent() && held > rollback.get().restoredFrame()) {
            return held == frame ? Use.RUNNING : held < frame ? Use.RESIMULATED : Use.TO_RESIMULATE;
        }
        if (confirmed.isEmpty()) {
            return Use.SAVED;
        }
        if (held < oldestNeeded(head, confirmed, rollback).orElse(held)) {
            return Use.FREE;
        }
        return held <= confirmed.getAsLong() ? Use.CONFIRMED : Use.PREDICTED;
    }

    /** Works out what the peer knew of each player's input just after one pass. */
    private record InputRing(Peer peer, PeerPredictions predictions, FrameSet filled, int pass) {
        /** Also fills {@code players}, in whose order each slot gives its inputs. */
        List<InputSlot> slots(long head, int size, Set<String> players) {
            RecordedInputArrivals arrivals = peer.recording().arrivals();
            int arrived = BinarySearch.countWhile(arrivals.size(), arrival -> arrivals.passesBefore(arrival) <= pass);
            peer.passes().inputs(pass).players().forEach(used -> players.add(used.player()));
            long newest = head;
            for (long frame = head - size + 1; frame <= head + size / 2; frame++) {
                for (int arrival : peer.receivedInputs().at(frame)) {
                    players.add(arrivals.player(arrival));
                    newest = arrival < arrived ? Math.max(newest, frame) : newest;
                }
            }
            List<InputSlot> slots = new ArrayList<>();
            for (int slot = 0; slot < size; slot++) {
                long frame = newest - Math.floorMod(newest - slot, size);
                Stream<Input> byPlayer = players.stream().map(player -> input(frame, player, arrived));
                slots.add(new InputSlot(frame, byPlayer.toList()));
            }
            return slots;
        }

        private Input input(long frame, String player, int arrived) {
            if (filled.slotOf(frame) >= 0
                    && peer.recording().header().localPlayers().contains(player)) {
                return Input.FILLED;
            }
            OptionalInt ran = peer.index().newestBefore(frame, pass + 1);
            Inputs.Used used =
                    ran.isEmpty() ? null : peer.passes().inputs(ran.getAsInt()).of(player);
            boolean reported =
                    peer.receivedInputs().newest(frame, player, arrived).isPresent();
            if (used == null) {
                return reported ? Input.ARRIVED : Input.EMPTY;
            }
            if (!used.guessed()) {
                return Input.ARRIVED;
            }
            if (predictions.isWrong(frame, used)) {
                return Input.WRONG;
            }
            boolean confirmed = peer.passes().confirmed(pass).orElse(Long.MIN_VALUE) >= frame;
            return reported || confirmed ? Input.ARRIVED : Input.PREDICTED;
        }
    }
}
