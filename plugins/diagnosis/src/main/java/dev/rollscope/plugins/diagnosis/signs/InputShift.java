package dev.rollscope.plugins.diagnosis.signs;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.diff.Rules;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.FrameRange;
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
public record InputShift(Pair pair, int frames, List<String> players, FrameRange run, int changes, boolean broken) {
    public static final int ENOUGH_CHANGES = 3;

    private static final int LARGEST = 16;
    private static final int LONGEST_RUN = 600;

    /** The shift that begins with the first wrong input near the split or, where none is near, with the split. */
    public static Optional<InputShift> find(Inquiry inquiry) {
        return candidates(inquiry)
                .filter(shift -> shift.changes > ENOUGH_CHANGES * shift.players.size())
                .findFirst();
    }

    /** Whether the logs end before they could tell a wrong input from a late one. */
    public static boolean remainsPossible(Inquiry inquiry) {
        return candidates(inquiry).anyMatch(shift -> shift.changes > 0 && !shift.broken);
    }

    private static Stream<InputShift> candidates(Inquiry inquiry) {
        Split split = Split.of(inquiry);
        List<Slip> slips = Slips.of(inquiry).near();
        long inputFrame = inquiry.comparison().inputFrame().orElse(Long.MIN_VALUE);
        // Inputs that are being held hide a shift until they next change.
        if (inputFrame >= split.frame() && (slips.isEmpty() || split.isAtStart())) {
            slips = Slips.in(inquiry.match(), split, inputFrame, inputFrame);
        }
        if (slips.stream().allMatch(slip -> slip.kind() == Slip.Kind.STALE_GUESS)) {
            return Stream.empty();
        }
        long first = slips.stream().mapToLong(Slip::frame).reduce(split.frame(), Math::min);
        List<String> players =
                slips.stream().map(slip -> slip.use().player()).distinct().toList();
        Pair pair = split.pairs().getFirst();
        return IntStream.rangeClosed(1, LARGEST)
                .boxed()
                .flatMap(
                        frames -> Stream.of(pair, pair.swapped()).map(order -> measure(order, frames, players, first)));
    }

    /** How far from {@code first} the shift holds for these players. */
    public static InputShift measure(Pair pair, int frames, List<String> players, long first) {
        int changes = 0;
        long frame = first;
        for (; frame < first + LONGEST_RUN; frame++) {
            int changed = 0;
            for (String player : players) {
                Use early = Use.of(pair.b().peer(), frame, player).orElse(null);
                Use late = Use.of(pair.a().peer(), frame + frames, player).orElse(null);
                if (early == null || late == null || !early.is(late.ran())) {
                    boolean broken = early != null && late != null;
                    return new InputShift(pair, frames, players, new FrameRange(first, frame - 1), changes, broken);
                }
                // A guess repeats the input before, so guesses that stand look like inputs that come late.
                changed += early.isChange() && late.isChange() && !late.guessed() ? 1 : 0;
            }
            changes += changed;
        }
        return new InputShift(pair, frames, players, new FrameRange(first, frame - 1), changes, false);
    }

    /** Whether the next change of input comes on one frame on both peers, however each has spelled it. */
    public static boolean keepsTime(Pair pair, List<String> players, long first) {
        for (long frame = first + 1; frame < first + LONGEST_RUN; frame++) {
            for (String player : players) {
                boolean onA = Use.of(pair.a().peer(), frame, player)
                        .filter(Use::isChange)
                        .isPresent();
                boolean onB = Use.of(pair.b().peer(), frame, player)
                        .filter(Use::isChange)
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
                        run.first(),
                        "Over " + Words.frames(run) + ", in which they change " + Words.count(changes, "time") + ", "
                                + pair.b().label() + " has the inputs that "
                                + pair.a().label() + " has "
                                + Words.count(frames, "frame") + " later.")
                .about(Rules.inputPath(players.getFirst()));
    }
}
