package dev.rollscope.plugins.diagnosis.signs;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.AttributePath;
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
 * The wrong inputs on or just before the first differing frame, if they can account for the split.
 *
 * @param near those that may have caused it first, then the latest
 * @param harmless how many earlier frames had the same parts of the input wrong, and the peers went on agreeing
 * @param decisive whether the first lies in the very frame of the fault, in a part that was never wrong before
 */
public record Slips(List<Slip> near, int harmless, boolean decisive) {
    private static final Slips NONE = new Slips(List.of(), 0, false);
    private static final int LONGEST_WINDOW = 2_000;
    private static final int HISTORY = 600;

    /** How long an input may wait, beyond the input delay, in a buffer that is neither logged nor hashed. */
    private static final int JUST_BEFORE = 3;

    /** Inputs that are wrong on one frame in this many, and do no harm, are just how this game logs. */
    private static final int HABIT = 4;

    private static final int HABIT_AT_LEAST = 20;

    public static Slips of(Inquiry inquiry) {
        return inquiry.shared(Slips.class, Slips::find);
    }

    /** The first frame on which a wrong input is near enough to be the cause. */
    public static long earliestSuspect(Inquiry inquiry) {
        int delay = inquiry.match().peers().stream()
                .mapToInt(peer -> peer.recording().header().inputDelay().orElse(0))
                .max()
                .orElse(0);
        return Split.of(inquiry).window(LONGEST_WINDOW).first() - JUST_BEFORE - Math.min(delay, HISTORY);
    }

    private static Slips find(Inquiry inquiry) {
        Split split = Split.of(inquiry);
        Match match = inquiry.match();
        FrameRange window = split.window(LONGEST_WINDOW);
        long earliest = earliestSuspect(inquiry);
        List<Slip> near = in(match, split, earliest, split.frame());
        if (near.isEmpty() || split.pairs().stream().anyMatch(pair -> ranAlike(pair, near))) {
            return NONE;
        }
        long historyStart = Math.max(inquiry.comparison().frames().at(0), earliest - HISTORY);
        List<Slip> old = in(match, split, historyStart, earliest - 1);
        Set<AttributePath> seen =
                old.stream().flatMap(slip -> slip.paths().stream()).collect(Collectors.toSet());
        Predicate<Slip> isNew = slip -> !seen.containsAll(slip.paths());
        List<Slip> ranked = near.stream()
                .sorted(Comparator.comparing((Slip slip) -> !isNew.test(slip))
                        .thenComparingLong(slip ->
                                window.contains(slip.frame()) ? slip.frame() : 2 * window.last() - slip.frame()))
                .toList();
        Slip first = ranked.getFirst();
        if (isNew.test(first)) {
            return new Slips(ranked, 0, split.isSharp() && first.frame() == split.frame());
        }
        int harmless = (int) old.stream()
                .filter(slip -> !Collections.disjoint(slip.paths(), first.paths()))
                .mapToLong(Slip::frame)
                .distinct()
                .count();
        boolean habit = harmless >= HABIT_AT_LEAST && (long) harmless * HABIT >= earliest - historyStart;
        return habit ? NONE : new Slips(ranked, harmless, false);
    }

    static List<Slip> in(Match match, Split split, long first, long last) {
        Map<Use, Slip> slips = new LinkedHashMap<>();
        long start = split.peers().stream()
                .mapToLong(peer -> peer.frames().at(0))
                .min()
                .orElse(first);
        for (long frame = Math.max(first, start); frame <= last; frame++) {
            for (Pair pair : split.pairs()) {
                Stream.concat(against(match, pair, frame), against(match, pair.swapped(), frame))
                        .forEach(slip -> slips.putIfAbsent(slip.use(), slip));
            }
        }
        return List.copyOf(slips.values());
    }

    private static Stream<Slip> against(Match match, Pair pair, long frame) {
        return Use.all(pair.b().peer(), frame).stream().flatMap(use -> {
            Optional<Use> other = Use.of(pair.a().peer(), frame, use.player());
            return other.isEmpty()
                    ? Slip.alone(match, use).stream()
                    : other
                            .filter(theirs -> !theirs.is(use.ran()))
                            .map(theirs -> Slip.between(match, theirs, use))
                            .stream();
        });
    }

    /** Two peers that differ although they had the same inputs show that something else is at work. */
    private static boolean ranAlike(Pair pair, List<Slip> slips) {
        return slips.stream().map(Slip::use).allMatch(wrong -> {
            Optional<Use> a = Use.of(pair.a().peer(), wrong.frame(), wrong.player());
            Optional<Use> b = Use.of(pair.b().peer(), wrong.frame(), wrong.player());
            return a.isPresent() && b.isPresent() && a.get().is(b.get().ran());
        });
    }
}
