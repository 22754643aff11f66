package dev.rollscope.model.value;

import dev.rollscope.model.PluginApi;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A logged value, exactly as logged. {@code equals} is strict (same type, same key order); what counts as a difference
 * between peers is decided by the analysis.
 */
@PluginApi
public sealed interface Value
        permits Value.Null, Value.Bool, Value.Numeric, Value.Text, Value.Seq, BytesValue, StructValue {

    Value NULL = new Null();
    Value TRUE = new Bool(true);
    Value FALSE = new Bool(false);

    /** The deepest nesting that an adapter may produce. */
    int MAX_DEPTH = 1_000;

    static Value of(boolean value) {
        return value ? TRUE : FALSE;
    }

    record Null() implements Value {}

    record Bool(boolean value) implements Value {}

    record Text(String value) implements Value {}

    sealed interface Numeric extends Value {
        /** For plotting only: it may round. */
        double approximate();

        /** The exact number, or null for NaN and the infinities. */
        @Nullable
        BigDecimal exact();
    }

    record Int(long value) implements Numeric {
        private static final Int[] SMALL = new Int[256];

        static {
            for (int number = 0; number < SMALL.length; number++) {
                SMALL[number] = new Int(number);
            }
        }

        /** Reuses the instances of small numbers, which fill maps and grids. */
        public static Int of(long value) {
            return value >= 0 && value < SMALL.length ? SMALL[(int) value] : new Int(value);
        }

        /** Handwritten for speed: this is the commonest comparison, and the generated one uses method handles. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Int that && value == that.value;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(value);
        }

        @Override
        public double approximate() {
            return (double) value;
        }

        @Override
        public BigDecimal exact() {
            return BigDecimal.valueOf(value);
        }
    }

    /** A binary float. A 32-bit one is widened, which loses nothing. */
    record Real(double value) implements Numeric {
        @Override
        public double approximate() {
            return value;
        }

        @Override
        public @Nullable BigDecimal exact() {
            return Double.isFinite(value) ? new BigDecimal(value) : null;
        }
    }

    /** A number that neither a long nor a double holds: a wide integer, or a decimal with more digits. */
    record Wide(BigDecimal value) implements Numeric {
        @Override
        public double approximate() {
            return value.doubleValue();
        }

        @Override
        public BigDecimal exact() {
            return value;
        }
    }

    record Seq(List<Value> items, ListAlignment alignment) implements Value {
        public Seq {
            items = EntityListWithIdIndex.wrapIfLong(items, alignment);
        }

        /** Handwritten, since the generated one is slow and uses a lot of stack on nested lists. */
        @Override
        public boolean equals(@Nullable Object other) {
            if (!(other instanceof Seq seq) || items.size() != seq.items.size()) {
                return false;
            }
            for (int index = 0; index < items.size(); index++) {
                if (!items.get(index).equals(seq.items.get(index))) {
                    return false;
                }
            }
            return alignment.equals(seq.alignment);
        }

        @Override
        public int hashCode() {
            return items.hashCode();
        }
    }
}
