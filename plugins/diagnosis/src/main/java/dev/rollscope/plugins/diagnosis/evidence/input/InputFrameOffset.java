package dev.rollscope.plugins.diagnosis.evidence.input;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.diagnosis.evidence.DesyncOnset;
import dev.rollscope.plugins.diagnosis.evidence.PassPair;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A run of frames over which one peer has the inputs that another has some frames later.
 *
 * @param pair {@code b} is the one that has them early
 * @param changes how often the inputs change in the run; constant ones fit any shift
 * @param broken whether the run ends at inputs that differ, and not for want of more
 */
public record InputFrameOffset(
        PassPair pair, int frames, List<String> players, FrameRange span, int changes, boolean broken) {
    public static final int ENOUGH_CHANGES = 3;

    private static final int LARGEST = 16;
    private static final int LONGEST_RUN = 600;

    /** The shift that begins with the first wrong input near the split or, where none is near, with the split. */
    public static Optional<InputFrameOffset> find(Inquiry inquiry) {
        return candidates(inquiry)
                .filter(shift -> shift.changes > ENOUGH_CHANGES * shift.players.size())
                .findFirst();
    }

    /** Whether the logs end before they could tell a wrong input from a late one. */
    public static boolean remainsPossible(Inquiry inquiry) {
        return candidates(inquiry).anyMatch(shift -> shift.changes > 0 && !shift.broken);
    }

    private static Stream<InputFrameOffset> candidates(Inquiry inquiry) {
        DesyncOnset onset = DesyncOnset.of(inquiry);
        List<WrongInput> wrongInputs = SuspectInputs.of(inquiry).near();
        long inputFrame = inquiry.comparison().inputFrame().orElse(Long.MIN_VALUE);
        // Inputs that are being held hide a shift until they next change.
        if (inputFrame >= onset.frame() && (wrongInputs.isEmpty() || onset.isAtStart())) {
            wrongInputs = SuspectInputs.in(inquiry.match(), onset, inputFrame, inputFrame);
        }
        if (wrongInputs.stream().allMatch(wrongInput -> wrongInput.kind() == WrongInput.Kind.UNCORRECTED)) {
            return Stream.empty();
        }
        long first = wrongInputs.stream().mapToLong(WrongInput::frame).reduce(onset.frame(), Math::min);
        List<String> players = wrongInputs.stream()
                .map(wrongInput -> wrongInput.applied().player())
                .distinct()
                .toList();
        PassPair pair = onset.pairs().getFirst();
        return IntStream.rangeClosed(1, LARGEST)
                .boxed()
                .flatMap(
                        frames -> Stream.of(pair, pair.swapped()).map(order -> measure(order, frames, players, first)));
    }

    /** How far from {@code first} the shift holds for these players. */
    public static InputFrameOffset measure(PassPair pair, int frames, List<String> players, long first) {
        int changes = 0;
        long frame = first;
        for (; frame < first + LONGEST_RUN; frame++) {
            int changed = 0;
            for (String player : players) {
                AppliedInput early =
                        AppliedInput.of(pair.b().peer(), frame, player).orElse(null);
                AppliedInput late =
                        AppliedInput.of(pair.a().peer(), frame + frames, player).orElse(null);
                if (early == null || late == null || !early.is(late.value())) {
                    boolean broken = early != null && late != null;
                    return new InputFrameOffset(
                            pair, frames, players, new FrameRange(first, frame - 1), changes, broken);
                }
                // A guess repeats the input before, so guesses that stand look like inputs that come late.
                changed += early.isChange() && late.isChange() && !late.predicted() ? 1 : 0;
            }
            changes += changed;
        }
        return new InputFrameOffset(pair, frames, players, new FrameRange(first, frame - 1), changes, false);
    }

    /** Whether the next change of input comes on one frame on both peers, however each has spelled it. */
    public static boolean changesOnSameFrame(PassPair pair, List<String> players, long first) {
        for (long frame = first + 1; frame < first + LONGEST_RUN; frame++) {
            for (String player : players) {
                boolean onA = AppliedInput.of(pair.a().peer(), frame, player)
                        .filter(AppliedInput::isChange)
                        .isPresent();
                boolean onB = AppliedInput.of(pair.b().peer(), frame, player)
                        .filter(AppliedInput::isChange)
                        .isPresent();
                if (onA || onB) {
                    return onA && onB;
                }
            }
        }
        return false;
    }

    public Evidence evidence() {
        return Evidence.atFrame(
                        pair.b().peer(),
                        span.first(),
                        "Over " + Wording.frames(span) + ", in which they change " + Wording.count(changes, "time")
                                + ", "
                                + pair.b().label() + " has the inputs that "
                                + pair.a().label() + " has "
                                + Wording.count(frames, "frame") + " later.")
                .about(DiffSettings.inputPath(players.getFirst()));
    }
}
