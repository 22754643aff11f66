package dev.rollscope.plugins.diagnosis.signs;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.diff.Rules;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.FrameRange;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A run of frames over which one peer has the inputs that another has some frames later.
 *
 * @param pair {@code b} is the one that has them early
 * @param changes how often the inputs change in the run; constant ones fit any shift
 */
public record InputShift(Pair pair, int frames, List<String> players, FrameRange run, int changes) {
    public static final int ENOUGH_CHANGES = 3;

    private static final int LARGEST = 16;
    private static final int LONGEST_RUN = 600;

    /** The shift that begins with the first wrong input near the split or, if the peers never agreed, anywhere. */
    public static Optional<InputShift> find(Inquiry inquiry) {
        Split split = Split.of(inquiry);
        OptionalLong inputFrame = inquiry.comparison().inputFrame();
        List<Slip> near = (split.isAtStart() && inputFrame.isPresent())
                ? Slips.in(inquiry.match(), split, inputFrame.getAsLong(), inputFrame.getAsLong())
                : Slips.of(inquiry).near();
        // A guess repeats the input before, so guesses that stand look like inputs that come a frame late.
        if (near.stream().allMatch(slip -> slip.use().guessed() || slip.kind() == Slip.Kind.STALE_GUESS)) {
            return Optional.empty();
        }
        long first = near.stream().mapToLong(Slip::frame).min().orElseThrow();
        List<String> players =
                near.stream().map(slip -> slip.use().player()).distinct().toList();
        Pair pair = split.pairs().getFirst();
        return IntStream.rangeClosed(1, LARGEST)
                .boxed()
                .flatMap(frames -> Stream.of(pair, pair.swapped()).map(order -> measure(order, frames, players, first)))
                .filter(shift -> shift.changes >= ENOUGH_CHANGES * players.size() + 1)
                .findFirst();
    }

    /** How far from {@code first} the shift holds for these players. */
    public static InputShift measure(Pair pair, int frames, List<String> players, long first) {
        int changes = 0;
        long frame = first;
        for (; frame < first + LONGEST_RUN; frame++) {
            int changed = 0;
            for (String player : players) {
                Optional<Use> early = Use.of(pair.b().peer(), frame, player);
                Optional<Use> late = Use.of(pair.a().peer(), frame + frames, player);
                if (early.isEmpty()
                        || late.isEmpty()
                        || !early.get().is(late.get().ran())) {
                    return new InputShift(pair, frames, players, new FrameRange(first, frame - 1), changes);
                }
                changed += frame > first && early.get().isChange() ? 1 : 0;
            }
            changes += changed;
        }
        return new InputShift(pair, frames, players, new FrameRange(first, frame - 1), changes);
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
