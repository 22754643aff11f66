package dev.rollscope.model.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SnapshotIntegerFormatterTest {
    @Property
    void multiplyingByTheStepEqualsDividing(
            @ForAll long number,
            @ForAll @IntRange(max = 40) int twos,
            @ForAll @IntRange(min = -3, max = 6) int tens,
            @ForAll @IntRange(min = 1, max = 5) int factor) {
        BigDecimal one = BigDecimal.valueOf((long) factor << twos).scaleByPowerOfTen(tens);
        BigInteger stored = BigInteger.valueOf(number);
        BigDecimal quotient = new BigDecimal(stored).divide(one, MathContext.DECIMAL128);
        assertThat(((Value.Numeric) SnapshotIntegerFormatter.fixedPoint(one).show(stored)).exact())
                .isEqualByComparingTo(quotient);
    }
}
