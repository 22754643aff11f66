package dev.rollscope.analysis.peer;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Pass;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Decides which pass of each frame is settled, by the rules of docs/verdicts.md, in one walk through the log. The
 * peer's current history is a stack of passes with rising frames. A rollback pops the passes that it replaces, and
 * confirmation decides passes from the bottom up. A stretch is the part of the log between two resyncs.
 */
final class SettledPassSelector implements Recording.Visitor {
    private final Recording recording;
    private final RecordedPasses passes;
    private final IndexedRecording log;
    private final RealInputLookup lookup;
    private final SettledPasses result;

    private final IntArrayList history = new IntArrayList();
    /** By depth in the history: which decided passes are settled; the other decided ones are in doubt. */
    private final BitSet settled = new BitSet();
    /** By depth: frames before this pass were lost, so their inputs are not known to be real. */
    private final BitSet followsLoss = new BitSet();

    private int decided;
    private long highest = -Pass.MAX_FRAME;

    /** The newest frame in the peer's ring. Going back further than the ring resets it. */
    private long head = -Pass.MAX_FRAME;
    /** The highest frame at which the log resumed after a gap. Missing frames below it may have been lost. */
    private long resumedAt = Long.MIN_VALUE;

    /** The frame whose state the stretch began from, unless its start was lost. */
    private long beforeStretch = Long.MIN_VALUE;

    private boolean everPredicted;
    private OptionalLong lossBegan = OptionalLong.empty();

    SettledPassSelector(IndexedRecording log, RealInputLookup lookup) {
        this.log = log;
        this.lookup = lookup;
        recording = log.recording();
        passes = log.passes();
        result = new SettledPasses(log.frames().frames(), FrameSettledStatus.SUPERSEDED);
    }

    SettledPasses run() {
        recording.replay(this);
        endStretch(passes.size(), recording.arrivals().size());
        lossBegan.ifPresent(first -> result.addBlindSpot(first, Pass.MAX_FRAME));
        return result;
    }

    @Override
    public void pass(int pass) {
        long frame = passes.frame(pass);
        supersedeAfter(frame - 1);
        everPredicted |= passes.inputs(pass).anyGuessed();
        if (pass == 0 && lossBegan.isEmpty()) {
            beforeStretch = frame - 1;
        }
        boolean contiguous = (history.isEmpty() ? beforeStretch : topFrame()) == frame - 1;
        if (lossBegan.isPresent()) {
            result.addBlindSpot(lossBegan.getAsLong(), Math.max(highest, frame - 1));
            lossBegan = OptionalLong.empty();
            resumedAt = Math.max(resumedAt, frame);
        }
        followsLoss.set(history.size(), frame <= resumedAt && !contiguous);
        history.add(pass);
        highest = Math.max(highest, frame);
        head = frame <= head - log.ringSize() ? frame : Math.max(head, frame);
        OptionalLong confirmed = passes.confirmed(pass);
        if (confirmed.isPresent()) {
            settleThrough(confirmed.getAsLong());
        }
    }

    @Override
    public void event(int event) {
        int arrivals = recording.events().arrivalsBefore(event);
        int nextPass = recording.events().passesBefore(event);
        Event row = recording.events().get(event);
        if (row instanceof Event.Gap) {
            loseRecords(nextPass, arrivals);
        } else if (row instanceof Event.Restore restore && restore.fromServer()) {
            endStretch(nextPass, arrivals);
            beforeStretch = restore.frame();
        } else if (row instanceof Event.Restore restore) {
            supersedeAfter(restore.frame());
        }
    }

    private void supersedeAfter(long frame) {
        while (!history.isEmpty() && topFrame() > frame) {
            history.popInt();
        }
        decided = Math.min(decided, history.size());
    }

    private void settleThrough(long frame) {
        while (decided < history.size() && frameAt(decided) <= frame) {
            settled.set(decided++);
        }
    }

    /** Where the log stops or has a gap, settles as much as the records before pass {@code end} allow. */
    private void settleTheRest(int end, int arrivals) {
        int inRing = BinarySearch.countWhile(history.size(), depth -> frameAt(depth) <= head - log.ringSize());
        if (recording.holds(Feature.CONFIRMATIONS)) {
            reopenUncorrected(inRing, end);
            return;
        }
        boolean marksPredictions = recording.holds(Feature.GUESSES);
        settleThrough(head
                - (marksPredictions ? log.ringSize() : Math.min(log.rollbacks().furthestRestore(), log.ringSize())));
        if (marksPredictions || !reopenUncorrected(inRing, end)) {
            int depth = marksPredictions ? inRing : decided;
            while (depth < history.size() && ranOnRealInputs(depth, arrivals)) {
                settleThrough(frameAt(depth++));
            }
            if (depth < history.size() && ignoredRealInput(history.getInt(depth), end)) {
                result.leaveUncorrected(frameAt(depth));
            }
        }
    }

    private boolean ranOnRealInputs(int depth, int arrivals) {
        int pass = history.getInt(depth);
        boolean marksPredictions = recording.holds(Feature.GUESSES);
        if (marksPredictions ? everPredicted && followsLoss.get(depth) : depth > 0 && !settled.get(depth - 1)) {
            return false;
        }
        // A frame that the log skips may have been predicted wrongly, and no other log can tell.
        boolean contiguous = (depth == 0 ? beforeStretch : frameAt(depth - 1)) == frameAt(depth) - 1;
        return (marksPredictions && log.inputRecords().provesReal(passes, pass, arrivals))
                || (contiguous && lookup.confirmsInputs(log, pass));
    }

    private boolean ignoredRealInput(int pass, int end) {
        return lookup.mispredictedPlayers(log, pass).stream()
                .anyMatch(player -> log.ignoredRealInput(pass, player, end));
    }

    /** Unsettles the history from the first misprediction that the peer could still have corrected, if any. */
    private boolean reopenUncorrected(int inRing, int end) {
        for (int depth = inRing; depth < decided; depth++) {
            if (settled.get(depth) && mayStillBeCorrected(depth, end)) {
                result.leaveUncorrected(frameAt(depth));
                decided = depth;
                return true;
            }
        }
        return false;
    }

    private boolean mayStillBeCorrected(int depth, int end) {
        int pass = history.getInt(depth);
        Inputs inputs = passes.inputs(pass);
        if (recording.holds(Feature.CONFIRMATIONS)) {
            boolean predicted = inputs.tellsGuesses()
                    ? inputs.anyGuessed()
                    : passes.confirmed(pass).orElse(Long.MIN_VALUE) < frameAt(depth);
            // A pass that logs its own prediction as confirmed does not show when the real input came.
            boolean confirmedLately = confirmedAt(head - Peer.FRAMES_TO_REACT) < frameAt(depth)
                    || (passes.confirmed(pass).orElse(Long.MIN_VALUE) >= frameAt(depth)
                            && !ignoredRealInput(pass, end));
            Predicate<String> arrivedLately =
                    player -> log.inputRecords().newest(frameAt(depth), player).isPresent()
                            && !log.ignoredRealInput(pass, player, end);
            return predicted
                    && lookup.mispredictedPlayers(log, pass).stream()
                            .anyMatch(player -> confirmedLately || arrivedLately.test(player));
        }
        return lookup.anyPredicts()
                && lookup.mispredictedPlayers(log, pass).stream().anyMatch(player -> !hasLaterRealInput(player, depth));
    }

    /** What the history's passes up to a frame had confirmed. */
    private long confirmedAt(long frame) {
        int depth = BinarySearch.countWhile(history.size(), each -> frameAt(each) <= frame);
        return depth == 0 ? Long.MIN_VALUE : log.confirmedBefore(history.getInt(depth - 1) + 1);
    }

    /** Whether a later pass has a new, correct input for the player. If so, the peer had the earlier ones too. */
    private boolean hasLaterRealInput(String player, int depth) {
        Inputs.Used wrong = passes.inputs(history.getInt(depth)).of(player);
        return IntStream.range(depth + 1, history.size())
                .map(history::getInt)
                .anyMatch(later -> !Objects.equals(passes.inputs(later).of(player), wrong)
                        && !lookup.mispredictedPlayers(log, later).contains(player));
    }

    private void loseRecords(int end, int arrivals) {
        settleTheRest(end, arrivals);
        if (lossBegan.isEmpty()) {
            long afterHistory = history.isEmpty() ? -Pass.MAX_FRAME : topFrame() + 1;
            lossBegan = OptionalLong.of(decided < history.size() ? frameAt(decided) : afterHistory);
        }
        settled.clear(decided, history.size());
        decided = history.size();
    }

    private void endStretch(int end, int arrivals) {
        settleTheRest(end, arrivals);
        for (int depth = 0; depth < history.size(); depth++) {
            FrameSettledStatus ifDecided =
                    settled.get(depth) ? FrameSettledStatus.SETTLED : FrameSettledStatus.DOUBTFUL;
            result.decide(
                    frameAt(depth),
                    history.getInt(depth),
                    depth < decided ? ifDecided : FrameSettledStatus.UNCONFIRMED);
        }
        if (lossBegan.isPresent()) {
            result.addBlindSpot(lossBegan.getAsLong(), highest);
        }
        supersedeAfter(-Pass.MAX_FRAME - 1);
        head = -Pass.MAX_FRAME;
        highest = -Pass.MAX_FRAME;
    }

    private long frameAt(int depth) {
        return passes.frame(history.getInt(depth));
    }

    private long topFrame() {
        return passes.frame(history.topInt());
    }
}
