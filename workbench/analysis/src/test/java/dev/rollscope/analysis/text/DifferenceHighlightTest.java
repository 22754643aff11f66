package dev.rollscope.analysis.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.diff.DifferenceSize;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class DifferenceHighlightTest {
    @Test
    void theMinorityIsMarkedFromWhereItLeavesTheOthers() {
        DifferenceHighlight marking = new DifferenceHighlight(List.of("1.50", "1.50", "1.57"));
        assertThat(marking.from("1.50")).isEqualTo(4);
        assertThat(marking.from("1.57")).isEqualTo(3);
    }

    @Test
    void withoutAMajorityAllAreMarkedAndNoCharacterIsSplit() {
        DifferenceHighlight marking = new DifferenceHighlight(List.of("a😀", "a😁"));
        assertThat(marking.from("a😀")).isEqualTo(marking.from("a😁")).isOne();
    }

    @Test
    void closeFloatsAreMeasuredInLastBits() {
        assertThat(distance(new Value.Real(1.5), new Value.Real(Math.nextUp(1.5f))))
                .isEqualTo("+1e-7 · 1 ulp");
        assertThat(distance(new Value.Int(9), new Value.Int(2))).isEqualTo("-7");
        assertThat(distance(Value.TRUE, Value.FALSE)).isEqualTo("≠");
    }

    private static String distance(Value ann, Value bob) {
        Map<String, Value> values = new TreeMap<>(Map.of("ann", ann, "bob", bob));
        return DifferenceSize.of(new AttributeDifference(AttributePath.ROOT, ValueMismatch.Kind.VALUE, values), false);
    }
}
