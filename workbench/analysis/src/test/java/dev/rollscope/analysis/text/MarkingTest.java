package dev.rollscope.analysis.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.compare.Difference;
import dev.rollscope.analysis.diff.Mismatch;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class MarkingTest {
    @Test
    void theMinorityIsMarkedFromWhereItLeavesTheOthers() {
        Marking marking = new Marking(List.of("1.50", "1.50", "1.57"));
        assertThat(marking.from("1.50")).isEqualTo(4);
        assertThat(marking.from("1.57")).isEqualTo(3);
    }

    @Test
    void withoutAMajorityAllAreMarkedAndNoCharacterIsSplit() {
        Marking marking = new Marking(List.of("a😀", "a😁"));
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
        return Distance.of(new Difference(AttributePath.ROOT, Mismatch.Kind.VALUE, values), false);
    }
}
