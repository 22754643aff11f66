package dev.rollscope.plugins.diagnosis.evidence.state;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One difference between a pair's states. A shifted list counts as one, not as one for each element. */
public sealed interface ClassifiedStateDifference {
    ComparedPassPair pair();

    AttributePath path();

    String sentence();

    default Evidence evidence() {
        return pair().evidence(sentence()).about(path());
    }

    /** What {@code b} had at this path on the last frame that agreed; null if that is not known. */
    default @Nullable Value agreedValue(Inquiry inquiry) {
        Optional<Value> state =
                PeerSidesAtDivergence.of(inquiry).lastAgreement(pair()).map(ComparedPassPair::stateB);
        return state.map(path()::in).orElse(null);
    }

    /** A null value is absent. */
    record ValueDiffers(
            ComparedPassPair pair,
            AttributePath path,
            @Nullable Value onA,
            @Nullable Value onB) implements ClassifiedStateDifference {
        @Override
        public String sentence() {
            return path + " is " + pair.onEach(EvidenceText.value(onA), EvidenceText.value(onB)) + ".";
        }
    }

    /** An entity that {@code b} has and {@code a} lacks. */
    record ExtraEntity(ComparedPassPair pair, AttributePath path, Value entity) implements ClassifiedStateDifference {
        @Override
        public String sentence() {
            return path + " exists on " + pair.nameB() + " and not on " + pair.nameA() + ".";
        }
    }

    /** The elements are given by id where they have one. */
    record Reordered(ComparedPassPair pair, AttributePath path, List<Value> onA, List<Value> onB)
            implements ClassifiedStateDifference {
        private static final int SHOWN = 3;

        @Override
        public String sentence() {
            int first = Arrays.mismatch(onA.toArray(), onB.toArray());
            return "From position " + first + ", " + path + " holds " + pair.onEach(from(onA, first), from(onB, first))
                    + ".";
        }

        private static String from(List<Value> elements, int first) {
            return elements.stream()
                    .skip(Math.max(0, first))
                    .limit(SHOWN)
                    .map(EvidenceText::value)
                    .collect(Collectors.joining(", "));
        }
    }
}
