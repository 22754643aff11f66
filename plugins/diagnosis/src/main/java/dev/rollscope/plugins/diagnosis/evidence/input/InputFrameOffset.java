package dev.rollscope.plugins.diagnosis.evidence.input;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A span of frames in which one peer has the inputs that another peer has a fixed number of frames later.
 *
 * @param pair {@code b} is the one that has them early
 * @param changes how often the inputs change in the span; constant inputs fit any offset
 * @param broken whether the span ends because the inputs differ, and not because the logs end
 */
public record InputFrameOffset(
        ComparedPassPair pair, int frames, List<String> players, FrameRange span, int changes, boolean broken) {
    public static final int ENOUGH_CHANGES = 3;

    private static final int LARGEST = 16;
    private static final int LONGEST_SPAN = 600;

    /** The offset that begins at the first wrong input near the divergence or, failing that, at the divergence. */
    public static Optional<InputFrameOffset> find(Inquiry inquiry) {
        return candidates(inquiry)
                .filter(offset -> offset.changes > ENOUGH_CHANGES * offset.players.size())
                .findFirst();
    }

    /** Whether the logs end before they could tell a wrong input from a late one. */
    public static boolean remainsPossible(Inquiry inquiry) {
        return candidates(inquiry).anyMatch(offset -> offset.changes > 0 && !offset.broken);
    }

    private static Stream<InputFrameOffset> candidates(Inquiry inquiry) {
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        List<WronglySimulatedInput> wrongInputs = SuspectInputs.of(inquiry).near();
        long inputFrame = inquiry.comparison().inputFrame().orElse(Long.MIN_VALUE);
        // A held button hides an offset until the input next changes.
        if (inputFrame >= onset.frame() && (wrongInputs.isEmpty() || onset.isAtStart())) {
            wrongInputs = SuspectInputs.in(inquiry.match(), onset, inputFrame, inputFrame);
        }
        if (wrongInputs.stream().allMatch(wrong -> wrong.kind() == WronglySimulatedInput.Kind.UNCORRECTED)) {
            return Stream.empty();
        }
        long first =
                wrongInputs.stream().mapToLong(WronglySimulatedInput::frame).reduce(onset.frame(), Math::min);
        List<String> players = wrongInputs.stream()
                .map(wrong -> wrong.applied().player())
                .distinct()
                .toList();
        ComparedPassPair pair = onset.pair();
        return IntStream.rangeClosed(1, LARGEST)
                .boxed()
                .flatMap(
                        frames -> Stream.of(pair, pair.swapped()).map(order -> measure(order, frames, players, first)));
    }

    /** How far from {@code first} the offset holds for these players. */
    public static InputFrameOffset measure(ComparedPassPair pair, int frames, List<String> players, long first) {
        int changes = 0;
        long frame = first;
        for (; frame < first + LONGEST_SPAN; frame++) {
            int changed = 0;
            for (String player : players) {
                AppliedInput early =
                        AppliedInput.of(pair.peerB(), frame, player).orElse(null);
                AppliedInput late =
                        AppliedInput.of(pair.peerA(), frame + frames, player).orElse(null);
                if (early == null || late == null || !early.is(late.value())) {
                    FrameRange span = new FrameRange(first, frame - 1);
                    return new InputFrameOffset(pair, frames, players, span, changes, early != null && late != null);
                }
                // A prediction repeats the previous input, so uncorrected predictions look like late inputs.
                changed += early.isChange() && late.isChange() && !late.predicted() ? 1 : 0;
            }
            changes += changed;
        }
        return new InputFrameOffset(pair, frames, players, new FrameRange(first, frame - 1), changes, false);
    }

    /** Whether the input next changes on the same frame on both peers, even if they log its value differently. */
    public static boolean changesOnSameFrame(ComparedPassPair pair, List<String> players, long first) {
        for (long frame = first + 1; frame < first + LONGEST_SPAN; frame++) {
            for (String player : players) {
                boolean onA = changes(pair.peerA(), frame, player);
                boolean onB = changes(pair.peerB(), frame, player);
                if (onA || onB) {
                    return onA && onB;
                }
            }
        }
        return false;
    }

    private static boolean changes(Peer peer, long frame, String player) {
        return AppliedInput.of(peer, frame, player).stream().anyMatch(AppliedInput::isChange);
    }

    public Evidence evidence() {
        String text =
                "Over " + MessagePhrases.frames(span) + ", " + pair.nameB() + " has the inputs that " + pair.nameA()
                        + " has " + MessagePhrases.count(frames, "frame") + " later. They change "
                        + MessagePhrases.count(changes, "time")
                        + " in that span.";
        return Evidence.atFrame(pair.peerB(), span.first(), text).about(DiffSettings.inputPath(players.getFirst()));
    }
}
