package dev.rollscope.model.layout;

import dev.rollscope.model.cache.BoundedCache;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Map;

/** Shows an integer as an enum name, flags or fixed point. Different integers always look different. */
interface SnapshotIntegerFormatter {

    Value show(BigInteger number);

    static Value plain(BigInteger number) {
        return number.bitLength() < Long.SIZE
                ? new Value.Int(number.longValue())
                : new Value.Wide(new BigDecimal(number));
    }

    /** A value without a name stays a number. */
    static SnapshotIntegerFormatter names(Map<BigInteger, String> names) {
        return number -> names.containsKey(number) ? new Value.Text(names.get(number)) : plain(number);
    }

    /** Named from the lowest bit. A bit without a name shows only while it is set. */
    static SnapshotIntegerFormatter flags(Map<BigInteger, String> names) {
        BoundedCache<BigInteger, Value> shown = new BoundedCache<>(1_024);
        return number -> shown.get(number, _ -> {
            StructValue.Builder flags = StructValue.builder();
            for (int bit = 0; bit < Long.SIZE; bit++) {
                String name = names.get(BigInteger.valueOf(bit));
                if (name != null || number.testBit(bit)) {
                    flags.put(name != null ? name : "bit" + bit, Value.of(number.testBit(bit)));
                }
            }
            return flags.build();
        });
    }

    /** A decimal and never a float, so that one step of fixed point is not mistaken for a rounding error. */
    static SnapshotIntegerFormatter fixedPoint(BigDecimal one) {
        MathContext digits = MathContext.DECIMAL128;
        // Where the step is exact, multiplying by it is many times quicker than dividing.
        BigDecimal step = BigDecimal.ONE.divide(one, digits);
        boolean exact = step.multiply(one).compareTo(BigDecimal.ONE) == 0;
        return number -> {
            BigDecimal steps = new BigDecimal(number);
            BigDecimal value = (exact ? steps.multiply(step, digits) : steps.divide(one, digits)).stripTrailingZeros();
            return value.scale() <= 0 ? plain(value.toBigInteger()) : new Value.Wide(value);
        };
    }
}
