package dev.rollscope.plugins.diagnosis.evidence.state;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.PassPair;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One way in which the states of a pair differ, with a shifted list counted once and not for each element. */
public sealed interface ClassifiedDiff {
    PassPair pair();

    AttributePath path();

    Evidence evidence();

    /** A null value is absent. */
    record ValueDiffers(
            PassPair pair,
            AttributePath path,
            @Nullable Value onA,
            @Nullable Value onB) implements ClassifiedDiff {
        @Override
        public Evidence evidence() {
            return pair.evidence(path + " is " + EvidenceText.value(onA) + " on "
                            + pair.a().label() + " and " + EvidenceText.value(onB) + " on "
                            + pair.b().label() + ".")
                    .about(path);
        }
    }

    /** An entity that {@code b} has and {@code a} lacks. */
    record ExtraEntity(PassPair pair, AttributePath path, Value entity) implements ClassifiedDiff {
        @Override
        public Evidence evidence() {
            return pair.evidence(path + " exists on " + pair.b().label() + " and not on "
                            + pair.a().label() + ".")
                    .about(path);
        }
    }

    /** The elements are given by id where they have one. */
    record Reordered(PassPair pair, AttributePath path, List<Value> onA, List<Value> onB) implements ClassifiedDiff {
        private static final int SHOWN = 3;

        @Override
        public Evidence evidence() {
            int first = Arrays.mismatch(onA.toArray(), onB.toArray());
            return pair.evidence("From position " + first + ", " + path + " runs " + from(onA, first) + " on "
                            + pair.a().label() + " and " + from(onB, first) + " on "
                            + pair.b().label() + ".")
                    .about(path);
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
