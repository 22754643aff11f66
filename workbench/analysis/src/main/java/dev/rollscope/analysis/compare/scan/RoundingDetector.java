package dev.rollscope.analysis.compare.scan;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.compare.RecentDifferingPathHint;
import dev.rollscope.analysis.diff.PrintedPrecision;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Detects that the first difference comes only from one peer printing fewer digits than another. It is at {@code slot}.
 */
record RoundingDetector(Comparison comparison, int slot) {
    private static final int NEAR_SAMPLES = 4;
    private static final int SPREAD_SAMPLES = 4;

    /** One digit fewer is not enough: neighbouring floats often differ by one in their shortest spelling. */
    private static final int FEWER_DIGITS = 2;

    /** In units of the last printed digit. Float drift gives far smaller errors; rounding gives any up to 1. */
    private static final double SIZABLE_ERROR = 0.01;

    /** One number as two peers print it. */
    private record Spellings(Value.Numeric brief, Value.Numeric full) {}

    /** Adds the first such peer to the conventions. */
    void learn() {
        if (comparison.states(slot) != FrameAgreement.DIFFERS || comparison.hashes(slot) == FrameAgreement.DIFFERS) {
            return;
        }
        FrameComparator comparator = comparison.comparator(comparison.settledSides(comparison.frameAt(slot)));
        comparator.compare();
        RecentDifferingPathHint pair = comparator.differing();
        if (pair != null && !learn(pair.first(), pair.second())) {
            learn(pair.second(), pair.first());
        }
    }

    private boolean learn(Peer brief, Peer full) {
        IntPredicate bothLogged =
                at -> state(brief, at).isPresent() && state(full, at).isPresent();
        int[] logged = comparison.slotsFrom(slot).filter(bothLogged).toArray();
        List<FrameComparator> near = IntStream.of(logged)
                .limit(NEAR_SAMPLES)
                .mapToObj(later -> comparator(brief, full, later))
                .toList();
        List<Spellings> first = spellings(near.getFirst());
        boolean someIsShorter = first.stream()
                .anyMatch(pair -> PrintedPrecision.of(pair.brief).decimals()
                        < PrintedPrecision.of(pair.full).decimals());
        if (!someIsShorter || comparison.conventions().rounding().containsKey(brief.name())) {
            return false;
        }
        List<FrameComparator> samples = new ArrayList<>(near);
        for (int sample = 1; sample <= SPREAD_SAMPLES; sample++) {
            samples.add(comparator(brief, full, logged[(logged.length - 1) * sample / SPREAD_SAMPLES]));
        }
        PrintedPrecision precision = precision(samples, 0);
        List<Spellings> explained = samples.stream()
                .flatMap(sample -> spellings(sample).stream())
                .filter(pair -> precision.explains(pair.brief, pair.full))
                .toList();
        boolean rounds = precision(samples, 1).digits() >= precision.digits() + FEWER_DIGITS
                && first.stream().anyMatch(explained::contains)
                && showRounding(explained, precision);
        if (rounds) {
            comparison.conventions().allowRounding(brief, precision);
        }
        return rounds;
    }

    /**
     * Only inexact numbers show rounding, since 1.25 is short at any precision. Without an agreeing hash, the errors
     * must also vary in size.
     */
    private boolean showRounding(List<Spellings> explained, PrintedPrecision precision) {
        long rounded = explained.stream()
                .map(Spellings::brief)
                .filter(RoundingDetector::isInexact)
                .distinct()
                .count();
        long errors = explained.stream()
                .mapToLong(pair -> (long) (precision.error(pair.brief, pair.full) / SIZABLE_ERROR + 0.5))
                .filter(error -> error > 0)
                .distinct()
                .count();
        Stream<FrameAgreement> hashes = comparison.slotsFrom(slot).mapToObj(comparison::hashes);
        boolean hashesAgree =
                hashes.filter(FrameAgreement::isAnswer).findFirst().orElse(null) == FrameAgreement.AGREES;
        return rounded > 1 && (hashesAgree || errors > 1);
    }

    private static boolean isInexact(Value.Numeric number) {
        return BigDecimal.valueOf(number.approximate()).compareTo(new BigDecimal(number.approximate())) != 0;
    }

    private static PrintedPrecision precision(List<FrameComparator> samples, int side) {
        return samples.stream()
                .flatMap(sample -> Stream.ofNullable(sample.state(side)))
                .map(PrintedPrecision::of)
                .reduce(PrintedPrecision.NONE, PrintedPrecision::max);
    }

    private static List<Spellings> spellings(FrameComparator pair) {
        List<Spellings> spellings = new ArrayList<>();
        for (ValueMismatch mismatch : pair.mismatches()) {
            List<Value> both = List.copyOf(pair.describe(mismatch).values().values());
            if (both.size() == 2
                    && both.get(0) instanceof Value.Numeric brief
                    && both.get(1) instanceof Value.Numeric full) {
                spellings.add(new Spellings(brief, full));
            }
        }
        return spellings;
    }

    private Optional<ComparisonSide> state(Peer peer, int at) {
        return ComparisonSide.settled(peer, comparison.frameAt(at)).filter(side -> side.state() != null);
    }

    private FrameComparator comparator(Peer a, Peer b, int at) {
        return comparison.comparator(
                List.of(state(a, at).orElseThrow(), state(b, at).orElseThrow()));
    }
}
