package dev.rollscope.plugins.diagnosis.evidence.state;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.diff.PeerValuesAtPath;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Need;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Pass;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.evidence.AttributePathGeneralizer;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The earliest logged states that show the desync: on the first differing frame, or on the next frame with states.
 *
 * @param pairs one peer against each of a few that differ from it; empty if no such states were logged
 * @param diffs empty if the states agree although the hashes differ
 * @param age how many frames the fault may have had to spread, from 1
 */
public record DivergentStates(
        long frame, List<ComparedPassPair> pairs, List<ClassifiedStateDifference> diffs, long age) {
    public static final Need LOGGED = inquiry -> of(inquiry).pairs.isEmpty()
            ? Optional.of("No two differing peers logged a state with field names at or soon after the desync. "
                    + inquiry.adviceFor(Feature.STATES))
            : Optional.empty();

    /** For rules that set the states against the game's own hashes. */
    public static final Need HASHED = Need.logged(Feature.HASHES, "hashes");

    /** Later states say nothing about how a fault began. */
    private static final int FRAMES_AHEAD = 600;

    private static final int MAX_PAIRS = 4;
    private static final int SHOWN_DIFFS = 3;

    /** How many other differences a symptom may come with: on the fault's own frame, and on a later one. */
    private static final int SIDE_EFFECTS = 16;

    private static final int LATE_SIDE_EFFECTS = 2;

    public static DivergentStates of(Inquiry inquiry) {
        return inquiry.shared(DivergentStates.class, DivergentStates::find);
    }

    private static DivergentStates find(Inquiry inquiry) {
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        long agreed = onset.isAtStart() ? onset.frame() - 1 : onset.lastAgreed().orElse(-Pass.MAX_FRAME);
        long last = onset.frame() + (onset.isBetweenPeers() ? FRAMES_AHEAD : 0);
        for (long frame = onset.frame(); frame <= last; frame++) {
            List<ComparedPassPair> pairs = withStates(onset, frame);
            if (!pairs.isEmpty()) {
                return read(frame, pairs, frame - agreed);
            }
        }
        return new DivergentStates(onset.frame(), List.of(), List.of(), onset.frame() - agreed);
    }

    private static List<ComparedPassPair> withStates(PeerSidesAtDivergence onset, long frame) {
        return onset.pairs().stream()
                .flatMap(pair -> frame == onset.frame() ? Stream.of(pair) : pair.at(frame).stream())
                .filter(ComparedPassPair::hasStates)
                .toList();
    }

    private static DivergentStates read(long frame, List<ComparedPassPair> candidates, long age) {
        List<ComparedPassPair> pairs = new ArrayList<>();
        Map<AttributePath, ClassifiedStateDifference> diffs = new LinkedHashMap<>();
        ComparisonSide hub = candidates.getFirst().a();
        for (ComparedPassPair pair : candidates) {
            if (pairs.size() == MAX_PAIRS || !pair.has(hub)) {
                continue;
            }
            FrameComparator comparator = pair.comparator();
            PeerValuesAtPath root = comparator.align(0, 1);
            if (root == null || comparator.between(0, 1) != FrameAgreement.DIFFERS) {
                continue;
            }
            // Raw bytes cannot be classified, but they can show that only the hashes differ.
            List<ValueMismatch> mismatches = comparator.mismatches();
            if (mismatches.isEmpty() || !BytesValue.isBlobState(requireNonNull(comparator.state(0)))) {
                pairs.add(pair);
                DiffClassifier.of(pair, root, mismatches).forEach(diff -> diffs.putIfAbsent(diff.path(), diff));
            }
        }
        return new DivergentStates(frame, pairs, List.copyOf(diffs.values()), age);
    }

    /** The pair with the most data. */
    public ComparedPassPair pair() {
        return pairs.getFirst();
    }

    public boolean onlyHashesDiffer() {
        return !pairs.isEmpty() && diffs.isEmpty();
    }

    public List<AttributePath> paths() {
        return diffs.stream().map(ClassifiedStateDifference::path).toList();
    }

    /** Whether one of these kinds of attribute equals, contains or lies within a kind that differs. */
    public boolean overlap(List<AttributePath> others) {
        Set<AttributePath> own = AttributePathGeneralizer.of(paths());
        return AttributePathGeneralizer.of(others).stream()
                .anyMatch(a -> own.stream().anyMatch(b -> a.startsWith(b) || b.startsWith(a)));
    }

    public <T extends ClassifiedStateDifference> List<T> ofType(Class<T> type) {
        return diffs.stream().filter(type::isInstance).map(type::cast).toList();
    }

    public boolean allAre(Predicate<ClassifiedStateDifference> symptom) {
        return !diffs.isEmpty() && diffs.stream().allMatch(symptom);
    }

    /** Whether every difference is between two numbers, and they pass the test. */
    boolean allNumbers(BiPredicate<Value.Numeric, Value.Numeric> test) {
        return allAre(diff -> diff instanceof ClassifiedStateDifference.ValueDiffers values
                && values.onA() instanceof Value.Numeric a
                && values.onB() instanceof Value.Numeric b
                && test.test(a, b));
    }

    /** Whether so few other differences exist that these may be the fault itself, not one of its many effects. */
    public boolean standOut(List<? extends ClassifiedStateDifference> symptoms) {
        return !symptoms.isEmpty() && diffs.size() - symptoms.size() <= (age == 1 ? SIDE_EFFECTS : LATE_SIDE_EFFECTS);
    }

    /** Describes the first few, and warns if the states are from after the fault. Callers may add to the list. */
    public List<Evidence> evidence(List<? extends ClassifiedStateDifference> shown) {
        List<Evidence> evidence = new ArrayList<>(shown.stream()
                .limit(SHOWN_DIFFS)
                .map(ClassifiedStateDifference::evidence)
                .toList());
        if (age > 1) {
            String text = "Frame " + frame + " has the first states that show the desync.";
            evidence.add(Evidence.at(frame, text + " It may have begun earlier, and elsewhere."));
        }
        return evidence;
    }
}
