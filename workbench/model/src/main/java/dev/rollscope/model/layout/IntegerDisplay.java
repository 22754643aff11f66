package dev.rollscope.model.layout;

import dev.rollscope.model.cache.BoundedCache;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows an integer as an enum name, flags or fixed point. Different integers always look different. */
sealed interface IntegerDisplay {

    Value show(BigInteger number);

    static Value plain(BigInteger number) {
        return number.bitLength() < Long.SIZE
                ? new Value.Int(number.longValue())
                : new Value.Wide(new BigDecimal(number));
    }

    /** A value without a name stays a number. */
    record Names(Map<BigInteger, String> names) implements IntegerDisplay {
        @Override
        public Value show(BigInteger number) {
            String name = names.get(number);
            return name == null ? plain(number) : new Value.Text(name);
        }
    }

    /** Named from the lowest bit. A bit without a name shows only while it is set. */
    final class Flags implements IntegerDisplay {

        private final Map<BigInteger, String> names;
        private final BoundedCache<BigInteger, Value> shown = new BoundedCache<>(1_024);

        Flags(Map<BigInteger, String> names) {
            this.names = names;
        }

        @Override
        public Value show(BigInteger number) {
            return shown.get(number, this::toStruct);
        }

        private Value toStruct(BigInteger number) {
            StructValue.Builder flags = StructValue.builder();
            for (int bit = 0; bit < Long.SIZE; bit++) {
                String name = names.get(BigInteger.valueOf(bit));
                if (name != null || number.testBit(bit)) {
                    flags.put(name != null ? name : "bit" + bit, Value.of(number.testBit(bit)));
                }
            }
            return flags.build();
        }
    }

    /**
     * A decimal and never a float, so that one step of fixed point is not mistaken for a rounding error.
     *
     * @param step 1 / {@code one} where that is exact, since multiplying by it is many times quicker than dividing
     */
    record FixedPoint(BigDecimal one, @Nullable BigDecimal step) implements IntegerDisplay {
        static FixedPoint of(BigDecimal one) {
            BigDecimal step = BigDecimal.ONE.divide(one, MathContext.DECIMAL128);
            return new FixedPoint(one, step.multiply(one).compareTo(BigDecimal.ONE) == 0 ? step : null);
        }

        @Override
        public Value show(BigInteger number) {
            BigDecimal steps = new BigDecimal(number);
            BigDecimal value = (step == null
                            ? steps.divide(one, MathContext.DECIMAL128)
                            : steps.multiply(step, MathContext.DECIMAL128))
                    .stripTrailingZeros();
            return value.scale() <= 0 ? plain(value.toBigInteger()) : new Value.Wide(value);
        }
    }
}
