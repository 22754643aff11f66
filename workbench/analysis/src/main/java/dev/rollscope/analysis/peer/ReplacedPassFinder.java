package dev.rollscope.analysis.peer;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the rollbacks that undid settled passes without correcting a prediction. */
final class ReplacedPassFinder {
    /** Any netcode may roll back this many frames. */
    private static final int ANY_ROLLBACK = 8;

    private final Peer peer;
    private final IndexedRecording log;
    private final RealInputLookup inputs;
    private final RecordedPasses passes;
    private final long usualDepth;
    private final BitSet afterGap = new BitSet();
    private final BitSet afterResync = new BitSet();

    ReplacedPassFinder(Peer peer, IndexedRecording log, RealInputLookup inputs) {
        this.peer = peer;
        this.log = log;
        this.inputs = inputs;
        passes = log.passes();
        // The deepest, but for the few that may be resyncs.
        long[] depths = log.rollbacks().all().stream()
                .mapToLong(Rollback::depth)
                .sorted()
                .toArray();
        usualDepth = depths.length <= ReplacedPasses.MAX_PER_PEER
                ? 0
                : depths[depths.length - 1 - ReplacedPasses.MAX_PER_PEER];
        RecordedEvents events = log.recording().events();
        for (int event = 0; event < events.size(); event++) {
            if (events.get(event) instanceof Event.Gap) {
                afterGap.set(events.passesBefore(event));
            } else if (events.get(event) instanceof Event.Restore restore && restore.fromServer()) {
                afterResync.set(events.passesBefore(event));
            }
        }
    }

    List<ReplacedPasses> find() {
        Recording recording = log.recording();
        if (!recording.origin().trusted()
                || passes.size() == 0
                || recording.events().contains(Event.Outcome.class)) {
            return List.of();
        }
        List<ReplacedPasses> found = new ArrayList<>();
        for (Rollback rollback : log.rollbacks().all()) {
            undoneBy(rollback.firstPass(), rollback.frames().first()).ifPresent(found::add);
        }
        Event.Restore last = peer.restoreBefore(passes.size());
        if (last != null) {
            undoneBy(passes.size(), last.frame() + 1).ifPresent(found::add);
        }
        return found;
    }

    /** For a rollback to a frame, whose first pass is {@code rerun}. */
    private Optional<ReplacedPasses> undoneBy(int rerun, long from) {
        return undoneBy(rerun, from, true)
                .or(() -> isUnusuallyDeep(rerun, from) ? undoneBy(rerun, from, false) : Optional.empty());
    }

    private Optional<ReplacedPasses> undoneBy(int rerun, long from, boolean settledOnly) {
        long settledTo =
                log.recording().holds(Feature.CONFIRMATIONS) ? log.confirmedBefore(rerun) : passes.frame(rerun - 1);
        if (settledTo < from || afterResync.get(rerun)) {
            return Optional.empty();
        }
        FrameSet frames = log.frames().frames();
        List<Integer> undone = new ArrayList<>();

        for (int slot = frames.slotFrom(from); slot < frames.size() && frames.at(slot) <= settledTo; slot++) {
            int pass = log.frames().newestBefore(frames.at(slot), rerun).orElse(-1);
            if (pass < 0
                    || (!undone.isEmpty() && pass < undone.getLast())
                    || isCorrected(pass, rerun)
                    || (settledOnly && !wasSettled(pass, rerun))) {
                break;
            }
            undone.add(pass);
        }
        if (undone.stream().noneMatch(pass -> changed(pass, rerun)) || isBroken(undone.getFirst(), rerun)) {
            return Optional.empty();
        }
        return Optional.of(new ReplacedPasses(
                new FrameRange(passes.frame(undone.getFirst()), passes.frame(undone.getLast())),
                undone,
                rerun,
                settledOnly));
    }

    /** Games often log {@code confirmed} a moment before the rollback that it calls for, or one frame too far. */
    private boolean wasSurelyConfirmed(int pass, int rerun) {
        long frame = passes.frame(pass);
        boolean confirmsMore =
                rerun < passes.size() && passes.confirmed(rerun).orElse(Long.MIN_VALUE) > log.confirmedBefore(rerun);
        boolean ranOnRealInputs = (passes.confirmed(pass).orElse(Long.MIN_VALUE) >= frame
                        && !confirmsMore
                        && !passes.inputs(pass).anyGuessed())
                || inputs.confirmsInputs(log, pass);
        // A gap may have taken the start of the rollback, and with it the prediction that this pass was built on.
        return log.confirmedBefore(rerun - Peer.FRAMES_TO_REACT) > frame || (ranOnRealInputs && !afterGap.get(rerun));
    }

    /** Whether the frame ran again on another input, in place of one that may still have been a prediction. */
    private boolean isCorrected(int pass, int rerun) {
        Recording recording = log.recording();
        Inputs again = passes.inputs(nextPass(pass, rerun).orElse(pass));
        boolean canTell = recording.holds(Feature.CONFIRMATIONS) && recording.holds(Feature.GUESSES);
        return isInRing(pass, rerun)
                && passes.inputs(pass).players().stream()
                        .filter(used -> !same(used, again.of(used.player())))
                        .anyMatch(used ->
                                !canTell || (used.guessed() && !log.ignoredRealInput(pass, used.player(), rerun)));
    }

    private boolean same(Inputs.Used used, Inputs.@Nullable Used again) {
        Value value = again == null ? null : again.value();
        return used.value() == null
                ? !used.guessed()
                : value == null || peer.rules().sameInput(used.player(), used.value(), value);
    }

    private boolean wasSettled(int pass, int rerun) {
        Recording recording = log.recording();
        if (recording.holds(Feature.CONFIRMATIONS)) {
            return wasSurelyConfirmed(pass, rerun);
        }
        if (recording.holds(Feature.GUESSES)) {
            int arrived = BinarySearch.countWhile(
                    recording.arrivals().size(), arrival -> recording.arrivals().passesBefore(arrival) < rerun);
            return log.inputRecords().provesReal(passes, pass, arrived) && startedSettled(pass, rerun);
        }
        return !isInRing(pass, rerun) || (inputs.confirmsInputs(log, pass) && startedSettled(pass, rerun));
    }

    /** For a log that shows neither its predictions nor its ring. */
    private boolean isUnusuallyDeep(int rerun, long from) {
        Recording recording = log.recording();
        long depth = passes.frame(rerun - 1) - from + 1;
        return depth > ANY_ROLLBACK
                && Stream.of(Feature.CONFIRMATIONS, Feature.GUESSES, Feature.RING_SIZE)
                        .noneMatch(recording::holds)
                && depth > 2 * usualDepth;
    }

    private boolean isInRing(int pass, int rerun) {
        return passes.frame(rerun - 1) - passes.frame(pass)
                < log.recording().header().ringSize().orElse(RecordingHeader.DEFAULT_RING_SIZE);
    }

    /** Whether the frame before was undone by the same rollback, or else had the result that it kept. */
    private boolean startedSettled(int pass, int rerun) {
        long before = passes.frame(pass) - 1;
        OptionalInt parent = log.frames().newestBefore(before, pass);
        if (parent.isEmpty()) {
            return pass == 0;
        }
        return (rerun < passes.size() && before >= passes.frame(rerun)) || parent.equals(peer.settledPass(before));
    }

    private OptionalInt nextPass(int pass, int from) {
        return IntStream.of(log.frames().rowsOf(passes.frame(pass)))
                .filter(later -> later >= from)
                .findFirst();
    }

    private boolean changed(int pass, int rerun) {
        Hash hash = peer.hash(pass);
        StateRef state = peer.state(pass);
        OptionalInt next = nextPass(pass, rerun);
        Hash newHash = next.isPresent() ? peer.hash(next.getAsInt()) : null;
        StateRef newState = next.isPresent() ? peer.state(next.getAsInt()) : null;
        return (hash != null && (newHash == null || !hash.sameAs(newHash)))
                || (state != null && !state.isLost() && (newState == null || !StateRef.sameDigest(state, newState)));
    }

    /** A gap may have held a correction, and settling has dealt with a resync that says what it is. */
    private boolean isBroken(int firstUndone, int rerun) {
        return !afterGap.get(firstUndone + 1, rerun).isEmpty()
                || !afterResync.get(firstUndone + 1, rerun).isEmpty();
    }
}
