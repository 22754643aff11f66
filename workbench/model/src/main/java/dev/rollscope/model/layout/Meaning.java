package dev.rollscope.model.layout;

import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Map;

/** What an integer stands for. No two integers are shown alike, so a difference is never lost. */
sealed interface Meaning {

    Value show(BigInteger number);

    static Value plain(BigInteger number) {
        return number.bitLength() < Long.SIZE
                ? new Value.Int(number.longValue())
                : new Value.Wide(new BigDecimal(number));
    }

    /** A value without a name stays a number. */
    record Names(Map<BigInteger, String> names) implements Meaning {
        @Override
        public Value show(BigInteger number) {
            String name = names.get(number);
            return name == null ? plain(number) : new Value.Text(name);
        }
    }

    /** Named from the lowest bit. A bit without a name shows only while it is set. */
    record Flags(Map<BigInteger, String> names) implements Meaning {
        @Override
        public Value show(BigInteger number) {
            Struct.Builder flags = Struct.builder();
            for (int bit = 0; bit < Long.SIZE; bit++) {
                String name = names.get(BigInteger.valueOf(bit));
                if (name != null || number.testBit(bit)) {
                    flags.put(name != null ? name : "bit" + bit, Value.of(number.testBit(bit)));
                }
            }
            return flags.build();
        }
    }

    /** A decimal and never a float, so that one step of fixed point is not mistaken for a rounding error. */
    record FixedPoint(BigDecimal one) implements Meaning {
        @Override
        public Value show(BigInteger number) {
            BigDecimal value =
                    new BigDecimal(number).divide(one, MathContext.DECIMAL128).stripTrailingZeros();
            return value.scale() <= 0 ? plain(value.toBigInteger()) : new Value.Wide(value);
        }
    }
}
