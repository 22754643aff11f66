package dev.rollscope.plugins.diagnosis.evidence.input;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The wrong inputs on or just before the first differing frame, if they could have caused the desync.
 *
 * @param near the wrong inputs, the likeliest cause first
 * @param harmless how many earlier frames had the same parts of the input wrong without a desync
 * @param decisive whether the first is on exactly the frame of the fault, in a part that was never wrong before
 */
public record SuspectInputs(List<WronglySimulatedInput> near, int harmless, boolean decisive) {
    private static final SuspectInputs NONE = new SuspectInputs(List.of(), 0, false);
    private static final int LONGEST_WINDOW = 2_000;
    private static final int HISTORY = 600;

    /** How long an input may wait, beyond the input delay, in a buffer that is neither logged nor hashed. */
    private static final int JUST_BEFORE = 3;

    /** Inputs that are harmlessly wrong on one frame in this many are just a quirk of how the game logs them. */
    private static final int QUIRK_ONE_IN = 4;

    private static final int QUIRK_AT_LEAST = 20;

    public static SuspectInputs of(Inquiry inquiry) {
        return inquiry.shared(SuspectInputs.class, SuspectInputs::find);
    }

    /** The first frame on which a wrong input is near enough to be the cause. */
    public static long earliestSuspect(Inquiry inquiry) {
        int delay = inquiry.match().peers().stream()
                .mapToInt(peer -> peer.recording().header().inputDelay().orElse(0))
                .max()
                .orElse(0);
        return PeerSidesAtDivergence.of(inquiry).window(LONGEST_WINDOW).first()
                - JUST_BEFORE
                - Math.min(delay, HISTORY);
    }

    private static SuspectInputs find(Inquiry inquiry) {
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        Match match = inquiry.match();
        FrameRange window = onset.window(LONGEST_WINDOW);
        long earliest = earliestSuspect(inquiry);
        List<WronglySimulatedInput> near = in(match, onset, earliest, onset.frame());
        if (near.isEmpty() || onset.pairs().stream().anyMatch(pair -> hadSameInputs(pair, near))) {
            return NONE;
        }
        long historyStart = Math.max(inquiry.comparison().frames().at(0), earliest - HISTORY);
        List<WronglySimulatedInput> old = in(match, onset, historyStart, earliest - 1);
        Set<AttributePath> seen =
                old.stream().flatMap(wrong -> wrong.paths().stream()).collect(Collectors.toSet());
        Predicate<WronglySimulatedInput> isNew = wrong -> !seen.containsAll(wrong.paths());
        List<WronglySimulatedInput> ranked = near.stream()
                .sorted(Comparator.comparing((WronglySimulatedInput wrong) -> !isNew.test(wrong))
                        .thenComparingLong(wrong ->
                                window.contains(wrong.frame()) ? wrong.frame() : 2 * window.last() - wrong.frame()))
                .toList();
        WronglySimulatedInput first = ranked.getFirst();
        if (isNew.test(first)) {
            return new SuspectInputs(ranked, 0, onset.isExact() && first.frame() == onset.frame());
        }
        int harmless = (int) old.stream()
                .filter(wrong -> !Collections.disjoint(wrong.paths(), first.paths()))
                .mapToLong(WronglySimulatedInput::frame)
                .distinct()
                .count();
        boolean quirk = harmless >= QUIRK_AT_LEAST && (long) harmless * QUIRK_ONE_IN >= earliest - historyStart;
        return quirk ? NONE : new SuspectInputs(ranked, harmless, false);
    }

    static List<WronglySimulatedInput> in(Match match, PeerSidesAtDivergence onset, long first, long last) {
        Map<AppliedInput, WronglySimulatedInput> found = new LinkedHashMap<>();
        long start = onset.peers().stream()
                .mapToLong(peer -> peer.frames().at(0))
                .min()
                .orElse(first);
        for (long frame = Math.max(first, start); frame <= last; frame++) {
            for (ComparedPassPair pair : onset.pairs()) {
                Stream.concat(against(match, pair, frame), against(match, pair.swapped(), frame))
                        .forEach(wrong -> found.putIfAbsent(wrong.applied(), wrong));
            }
        }
        return List.copyOf(found.values());
    }

    private static Stream<WronglySimulatedInput> against(Match match, ComparedPassPair pair, long frame) {
        return AppliedInput.all(pair.peerB(), frame).stream().flatMap(applied -> {
            Optional<AppliedInput> other = AppliedInput.of(pair.peerA(), frame, applied.player());
            if (other.isEmpty()) {
                return WronglySimulatedInput.alone(match, applied).stream();
            }
            return other.get().is(applied.value())
                    ? Stream.empty()
                    : Stream.of(WronglySimulatedInput.between(match, other.get(), applied));
        });
    }

    /** If two peers differ despite having the same inputs, the cause is something else. */
    private static boolean hadSameInputs(ComparedPassPair pair, List<WronglySimulatedInput> wrongInputs) {
        return wrongInputs.stream().map(WronglySimulatedInput::applied).allMatch(wrong -> {
            Optional<AppliedInput> a = AppliedInput.of(pair.peerA(), wrong.frame(), wrong.player());
            Optional<AppliedInput> b = AppliedInput.of(pair.peerB(), wrong.frame(), wrong.player());
            return a.isPresent() && b.isPresent() && a.get().is(b.get().value());
        });
    }
}
