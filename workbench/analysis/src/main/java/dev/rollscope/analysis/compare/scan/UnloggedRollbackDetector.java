package dev.rollscope.analysis.compare.scan;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.InputComparator;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;

/**
 * Finds differences that are explained by rollbacks missing from the log, as when only the game's outer loop logs. The
 * signs: the peer predicts but never resimulates, differs only on predicted passes, and then agrees again.
 */
record UnloggedRollbackDetector(Comparison comparison, Peer peer) {

    List<UnmarkedLogGapDetector.DamagedFrames> find() {
        Recording log = peer.recording();
        if (!predictsWithoutRollbacks(peer)) {
            return List.of();
        }
        int ring = log.header().ringSizeOrDefault();
        List<Integer> slots = new ArrayList<>();
        FrameSet answered = comparison.answeredFrames();
        for (FrameRange range : comparison.ranges()) {
            FrameSet frames = answered.within(range);
            boolean heals = answered.after(range.last()).stream()
                    .anyMatch(next -> peer.settledPass(next).isPresent());
            if ((heals || !slots.isEmpty())
                    && range.length() <= ring
                    && frames.stream().allMatch(this::onlyPredictionsDiffer)
                    && mayFollowMisprediction(range.first())) {
                frames.stream().forEach(frame -> slots.add(comparison.frames().slotOf(frame)));
            }
        }
        return slots.isEmpty()
                ? List.of()
                : List.of(new UnmarkedLogGapDetector.DamagedFrames(slots, problem(slots.getFirst())));
    }

    private static boolean predictsWithoutRollbacks(Peer peer) {
        return peer.rollbacks().all().isEmpty()
                && (peer.recording().holds(Feature.GUESSES) || peer.recording().holds(Feature.CONFIRMATIONS));
    }

    private static boolean isPrediction(ComparisonSide side) {
        RecordedPasses passes = side.peer().passes();
        int pass = side.pass().orElseThrow();
        return predictsWithoutRollbacks(side.peer())
                && (passes.inputs(pass).anyGuessed()
                        || passes.confirmed(pass).orElse(Long.MAX_VALUE) < passes.frame(pass));
    }

    private boolean onlyPredictionsDiffer(long frame) {
        List<ComparisonSide> sides = comparison.settledSides(frame);
        return sides.stream().anyMatch(side -> side.peer().equals(peer) && isPrediction(side))
                && !comparison.differ(
                        sides.stream().filter(side -> !isPrediction(side)).toList());
    }

    /** False where the logs show that the peers ran this frame on the same inputs, after one that agreed. */
    private boolean mayFollowMisprediction(long frame) {
        InputComparator inputs = new InputComparator(comparison.match(), frame, true);
        OptionalInt pass = peer.settledPass(frame);
        int before = comparison.frames().slotOf(frame - 1);
        boolean agreedJustBefore = before >= 0 && comparison.overall(before) == FrameAgreement.AGREES;
        Map<String, Value> real = peer.realInputs(frame, true);
        return !agreedJustBefore
                || inputs.compare() != FrameAgreement.AGREES
                || peer.passes().inputs(pass.orElseThrow()).players().stream()
                        .anyMatch(used -> used.guessed() && !Objects.equals(used.value(), real.get(used.player())));
    }

    private Problem problem(int firstSlot) {
        String message =
                "the log shows no rollback, yet its predictions differ, first at frame " + comparison.frameAt(firstSlot)
                        + ", and then agree again; log each frame again when a rollback resimulates it";
        return peer.recording().problem(Problem.Severity.DAMAGE, message);
    }
}
