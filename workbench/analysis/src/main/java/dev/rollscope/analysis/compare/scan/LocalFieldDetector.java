package dev.rollscope.analysis.compare.scan;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Pass;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.PathPattern;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the fields that differ from the first state on while every hash agrees, as a ping or a timestamp does. */
final class LocalFieldDetector {
    /** How many states are sampled, since a local field may be equal by chance in the very first. */
    private static final int OPENING_STATES = 8;

    private static final Pattern WORD_BREAK = Pattern.compile("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])");
    private static final Pattern LOCAL_WORD = Pattern.compile("(?i)ping|rtt|latency|lag|jitter|fps|ms|timestamp|clock"
            + "|realtime|uptime|local|me|my|self|peer|hostname|pid|camera|cam|cursor|mouse|render|ui|hud|debug");

    private LocalFieldDetector() {}

    /** The fields that differ in the first states while the hashes agree. Replays of one peer have no such fields. */
    static List<PathPattern> of(Comparison comparison) {
        if (comparison.match().peers().stream()
                .allMatch(peer -> peer.recording().header().role() == RecordingHeader.Role.REPLAY)) {
            return List.of();
        }
        int from = comparison.frames().slotOf(comparison.firstDiffering().orElseThrow());
        if (IntStream.range(0, from).anyMatch(slot -> comparison.states(slot).isAnswer())
                || !comparison.states(from).isAnswer()) {
            return List.of();
        }
        long noticed = comparison.hashFrame().orElse(Pass.MAX_FRAME);
        FrameSet unnoticed = withStates(comparison).within(new FrameRange(-Pass.MAX_FRAME, noticed - 1));

        int to = comparison.frames().slotFrom(noticed);
        IntStream differing =
                IntStream.range(from, to).filter(slot -> comparison.states(slot) == FrameAgreement.DIFFERS);
        if (differing.count() < 2
                || IntStream.range(from, to).noneMatch(slot -> comparison.hashes(slot) == FrameAgreement.AGREES)) {
            return List.of();
        }
        return unnoticed.stream()
                .limit(Math.clamp(unnoticed.size() / 4, 1, OPENING_STATES))
                .boxed()
                .flatMap(frame -> mismatches(comparison, frame).stream())
                .filter(mismatch -> mismatch.kind() == ValueMismatch.Kind.VALUE)
                .map(mismatch -> PathPattern.kindOf(mismatch.path()))
                .distinct()
                .toList();
    }

    /** Whether nothing but these fields differs in the last state. The caller must check the other states. */
    static boolean mayBeAllThatDiffers(List<PathPattern> fields, Comparison comparison) {
        AttributePathPatternMatcher local = AttributePathPatternMatcher.of(fields);
        long last = withStates(comparison).span().orElseThrow().last();
        return comparison.hashFrame().isEmpty()
                && mismatches(comparison, last).stream().allMatch(mismatch -> local.covers(mismatch.path()));
    }

    /** If a desync follows, such a field may be its cause, unless its name shows that it is local. */
    static boolean isNamedAsLocal(PathPattern field) {
        return WORD_BREAK.splitAsStream(field.toString()).anyMatch(LOCAL_WORD.asMatchPredicate());
    }

    private static FrameSet withStates(Comparison comparison) {
        return comparison.frames().where(slot -> comparison.states(slot).isAnswer());
    }

    private static List<ValueMismatch> mismatches(Comparison comparison, long frame) {
        return comparison.comparator(comparison.settledSides(frame)).mismatches();
    }
}
