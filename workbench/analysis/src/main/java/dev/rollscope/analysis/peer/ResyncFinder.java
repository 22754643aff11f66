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
final class ResyncFinder {
    /** A rollback up to this depth is normal in any netcode. */
    private static final int NORMAL_DEPTH = 8;

    private final Peer peer;
    private final Recording recording;
    private final IndexedRecording log;
    private final RealInputLookup inputs;
    private final RecordedPasses passes;
    private final long usualDepth;
    private final BitSet afterGap;
    private final BitSet afterResync;

    ResyncFinder(Peer peer, IndexedRecording log, RealInputLookup inputs) {
        this.peer = peer;
        this.log = log;
        this.inputs = inputs;
        recording = log.recording();
        passes = log.passes();
        // The greatest depth, leaving out the few rollbacks that may be resyncs.
        long[] depths = log.rollbacks().all().stream()
                .mapToLong(Rollback::depth)
                .sorted()
                .toArray();
        usualDepth = depths.length <= ResyncedPasses.MAX_PER_PEER
                ? 0
                : depths[depths.length - 1 - ResyncedPasses.MAX_PER_PEER];
        RecordedEvents events = recording.events();
        afterGap = events.passesAfter(Event.Gap.class::isInstance);
        afterResync = events.passesAfter(event -> event instanceof Event.Restore restore && restore.fromServer());
    }

    List<ResyncedPasses> find() {
        if (!recording.origin().trusted()
                || passes.size() == 0
                || recording.events().contains(Event.Outcome.class)) {
            return List.of();
        }
        List<ResyncedPasses> found = new ArrayList<>();
        for (Rollback rollback : log.rollbacks().all()) {
            undoneBy(rollback.firstPass(), rollback.frames().first()).ifPresent(found::add);
        }
        Event.Restore last = peer.restoreBefore(passes.size());
        if (last != null) {
            undoneBy(passes.size(), last.frame() + 1).ifPresent(found::add);
        }
        return found;
    }

    /** The passes undone by the rollback whose first pass is {@code rollbackPass} and first frame is {@code from}. */
    private Optional<ResyncedPasses> undoneBy(int rollbackPass, long from) {
        return undoneBy(rollbackPass, from, true)
                .or(() -> isUnusuallyDeep(rollbackPass, from) ? undoneBy(rollbackPass, from, false) : Optional.empty());
    }

    private Optional<ResyncedPasses> undoneBy(int rollbackPass, long from, boolean settledOnly) {
        long settledTo = recording.holds(Feature.CONFIRMATIONS)
                ? log.confirmedBefore(rollbackPass)
                : passes.frame(rollbackPass - 1);
        if (settledTo < from || afterResync.get(rollbackPass)) {
            return Optional.empty();
        }
        FrameSet frames = log.frames().frames();
        List<Integer> undone = new ArrayList<>();

        for (int slot = frames.slotFrom(from); slot < frames.size() && frames.at(slot) <= settledTo; slot++) {
            int pass = log.frames().newestBefore(frames.at(slot), rollbackPass).orElse(-1);
            if (pass < 0
                    || (!undone.isEmpty() && pass < undone.getLast())
                    || isCorrected(pass, rollbackPass)
                    || (settledOnly && !wasSettled(pass, rollbackPass))) {
                break;
            }
            undone.add(pass);
        }
        if (undone.stream().noneMatch(pass -> changed(pass, rollbackPass))
                || isInterrupted(undone.getFirst(), rollbackPass)) {
            return Optional.empty();
        }
        FrameRange span = new FrameRange(passes.frame(undone.getFirst()), passes.frame(undone.getLast()));
        return Optional.of(new ResyncedPasses(span, undone, rollbackPass, settledOnly));
    }

    /**
     * Needs a margin: games often log {@code confirmed} just before the rollback that it causes, or one frame too far.
     */
    private boolean wasSurelyConfirmed(int pass, int rollbackPass) {
        long frame = passes.frame(pass);
        boolean confirmsMore = rollbackPass < passes.size()
                && passes.confirmed(rollbackPass).orElse(Long.MIN_VALUE) > log.confirmedBefore(rollbackPass);
        boolean ranOnRealInputs = (passes.confirmed(pass).orElse(Long.MIN_VALUE) >= frame
                        && !confirmsMore
                        && !passes.inputs(pass).anyGuessed())
                || inputs.confirmsInputs(log, pass);
        // A gap may have taken the start of the rollback, and with it the prediction that this pass was built on.
        return log.confirmedBefore(rollbackPass - Peer.FRAMES_TO_REACT) > frame
                || (ranOnRealInputs && !afterGap.get(rollbackPass));
    }

    /** Whether the frame was resimulated with another input, in place of one that may have been predicted. */
    private boolean isCorrected(int pass, int rollbackPass) {
        Inputs again = passes.inputs(nextPass(pass, rollbackPass).orElse(pass));
        boolean canTell = recording.holds(Feature.CONFIRMATIONS) && recording.holds(Feature.GUESSES);
        return isInRing(pass, rollbackPass)
                && passes.inputs(pass).players().stream()
                        .filter(used -> !same(used, again.of(used.player())))
                        .anyMatch(used -> !canTell
                                || (used.guessed() && !log.ignoredRealInput(pass, used.player(), rollbackPass)));
    }

    private boolean same(Inputs.Used used, Inputs.@Nullable Used again) {
        Value value = again == null ? null : again.value();
        return used.value() == null
                ? !used.guessed()
                : value == null || peer.diffSettings().sameInput(used.player(), used.value(), value);
    }

    private boolean wasSettled(int pass, int rollbackPass) {
        if (recording.holds(Feature.CONFIRMATIONS)) {
            return wasSurelyConfirmed(pass, rollbackPass);
        }
        if (recording.holds(Feature.GUESSES)) {
            int arrived = BinarySearch.countWhile(
                    recording.arrivals().size(), arrival -> recording.arrivals().passesBefore(arrival) < rollbackPass);
            return log.inputRecords().provesReal(passes, pass, arrived) && startedSettled(pass, rollbackPass);
        }
        return !isInRing(pass, rollbackPass)
                || (inputs.confirmsInputs(log, pass) && startedSettled(pass, rollbackPass));
    }

    /** For a log that shows neither its predictions nor its ring. */
    private boolean isUnusuallyDeep(int rollbackPass, long from) {
        long depth = passes.frame(rollbackPass - 1) - from + 1;
        return depth > NORMAL_DEPTH
                && Stream.of(Feature.CONFIRMATIONS, Feature.GUESSES, Feature.RING_SIZE)
                        .noneMatch(recording::holds)
                && depth > 2 * usualDepth;
    }

    private boolean isInRing(int pass, int rollbackPass) {
        return passes.frame(rollbackPass - 1) - passes.frame(pass)
                < recording.header().ringSizeOrDefault();
    }

    /** Whether the previous frame was undone by the same rollback, or else was already settled. */
    private boolean startedSettled(int pass, int rollbackPass) {
        long before = passes.frame(pass) - 1;
        OptionalInt parent = log.frames().newestBefore(before, pass);
        if (parent.isEmpty()) {
            return pass == 0;
        }
        return (rollbackPass < passes.size() && before >= passes.frame(rollbackPass))
                || parent.equals(peer.settledPass(before));
    }

    private OptionalInt nextPass(int pass, int from) {
        return IntStream.of(log.frames().rowsOf(passes.frame(pass)))
                .filter(later -> later >= from)
                .findFirst();
    }

    private boolean changed(int pass, int rollbackPass) {
        Hash hash = peer.hash(pass);
        StateRef state = peer.state(pass);
        OptionalInt next = nextPass(pass, rollbackPass);
        Hash newHash = next.isPresent() ? peer.hash(next.getAsInt()) : null;
        StateRef newState = next.isPresent() ? peer.state(next.getAsInt()) : null;
        return (hash != null && (newHash == null || !hash.sameAs(newHash)))
                || (state != null && !state.isLost() && (newState == null || !StateRef.sameDigest(state, newState)));
    }

    /** Whether a gap or a logged resync lies between. A gap may hide a correction, and settling handles resyncs. */
    private boolean isInterrupted(int firstUndone, int rollbackPass) {
        return !afterGap.get(firstUndone + 1, rollbackPass).isEmpty()
                || !afterResync.get(firstUndone + 1, rollbackPass).isEmpty();
    }
}
