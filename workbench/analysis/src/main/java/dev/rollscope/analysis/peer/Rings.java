package dev.rollscope.analysis.peer;

import dev.rollscope.model.Header;
import dev.rollscope.model.Passes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A peer's two ring buffers just after one pass, reconstructed from its log. Frame f lives in slot f modulo the size.
 *
 * @param head the newest frame that the peer had run
 * @param confirmed the frame up to which it held every real input, if the log tells
 * @param rollback the rollback that this pass is part of
 */
public record Rings(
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
    public static final int MAX_SHOWN_SLOTS = 256;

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
        RERUN,
        TO_RERUN
    }

    public enum Input {
        EMPTY,
        ARRIVED,
        GUESSED,
        WRONG,
        FILLED
    }

    /** The frame is absent for a slot that was never written. */
    public record Snapshot(OptionalLong frame, Use use, boolean loaded) {}

    public record InputSlot(long frame, List<Input> byPlayer) {}

    /** The oldest snapshot that the peer could still need. */
    public OptionalLong oldestNeeded() {
        return oldestNeeded(head, confirmed, rollback);
    }

    private static OptionalLong oldestNeeded(long head, OptionalLong confirmed, Optional<Rollback> rollback) {
        if (rollback.isPresent()) {
            return OptionalLong.of(Math.min(rollback.get().loadedFrame(), confirmed.orElse(Long.MAX_VALUE)));
        }
        return confirmed.isPresent() ? OptionalLong.of(Math.min(head, confirmed.getAsLong())) : confirmed;
    }

    /** Slots that may still be written before the peer must stall; negative if the ring was overrun. */
    public OptionalLong headroom() {
        return oldestNeeded().stream()
                .map(oldest -> free(snapshotSize.slots, head, oldest))
                .findFirst();
    }

    /** The headroom alone, for a pass that has a confirmed frame. */
    public static long headroomAt(Peer peer, int pass, int slots) {
        Optional<Rollback> rollback = peer.rollbacks().during(pass);
        long head = headAt(peer, pass, rollback);
        return free(
                slots,
                head,
                oldestNeeded(head, peer.passes().confirmed(pass), rollback).orElseThrow());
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
    public static Rings at(Peer peer, Predictions predictions, Frames filled, int pass) {
        Header header = peer.recording().header();
        long frame = peer.passes().frame(pass);
        Optional<Rollback> rollback = peer.rollbacks().during(pass);
        long head = headAt(peer, pass, rollback);
        int usual = peer.recording().format().usualRingSize().orElse(Header.DEFAULT_RING_SIZE);
        int assumed = Math.clamp(peer.rollbacks().reach() + 1, usual, Integer.MAX_VALUE);
        Size snapshotSize =
                new Size(header.ringSize().orElse(assumed), header.ringSize().isEmpty());
        Size inputSize = new Size(
                header.inputRingSize().orElse(snapshotSize.slots),
                header.inputRingSize().isEmpty());
        InputRing inputs = new InputRing(peer, predictions, filled, pass, head, inputSize.shown());
        Rings outline = new Rings(
                frame,
                head,
                confirmedAt(peer.passes(), pass),
                rollback,
                snapshotSize,
                List.of(),
                inputSize,
                inputs.players(),
                inputs.slots());
        return new Rings(
                frame,
                head,
                outline.confirmed,
                rollback,
                snapshotSize,
                outline.snapshots(peer),
                inputSize,
                outline.players,
                outline.inputs);
    }

    private static OptionalLong confirmedAt(Passes passes, int pass) {
        for (int earlier = pass; earlier >= Math.max(0, pass - CONFIRMATION_LOOKBACK); earlier--) {
            if (passes.confirmed(earlier).isPresent()) {
                return passes.confirmed(earlier);
            }
        }
        return OptionalLong.empty();
    }

    private List<Snapshot> snapshots(Peer peer) {
        int size = snapshotSize.shown();
        long loaded = rollback.map(Rollback::loadedFrame).orElse(Long.MIN_VALUE);
        long oldestWritten = peer.index().frames().at(0);
        List<Snapshot> slots = new ArrayList<>();
        for (int slot = 0; slot < size; slot++) {
            long held = head - Math.floorMod(head - slot, size);
            slots.add(
                    held < oldestWritten && held != loaded
                            ? new Snapshot(OptionalLong.empty(), Use.FREE, false)
                            : new Snapshot(OptionalLong.of(held), use(held), held == loaded));
        }
        return slots;
    }

    private Use use(long held) {
        if (rollback.isPresent() && held > rollback.get().loadedFrame()) {
            return held == frame ? Use.RUNNING : held < frame ? Use.RERUN : Use.TO_RERUN;
        }
        if (confirmed.isEmpty()) {
            return Use.SAVED;
        }
        if (held < oldestNeeded().orElse(held)) {
            return Use.FREE;
        }
        return held <= confirmed.getAsLong() ? Use.CONFIRMED : Use.PREDICTED;
    }
}
