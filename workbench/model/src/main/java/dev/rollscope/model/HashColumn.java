package dev.rollscope.model;

import dev.rollscope.model.column.LongColumn;
import dev.rollscope.model.column.RefColumn;
import org.jspecify.annotations.Nullable;

/** Hashes packed into primitives; only those wider than 64 bits stay objects. */
record HashColumn(LongColumn forms, LongColumn bits, RefColumn<Hash> others) {
    private static final int UNPACKED = 0;
    private static final int INTEGER = 1;

    @Nullable
    Hash find(int row) {
        int form = (int) forms.get(row);
        return switch (form) {
            case UNPACKED -> others.find(row);
            case INTEGER -> new Hash.Int(bits.get(row));
            default -> new Hash.Hex(bits.get(row), form / 2, form % 2 == 1);
        };
    }

    static final class Appender {
        private final LongColumn.Appender forms = new LongColumn.Appender(UNPACKED);
        private final LongColumn.Appender bits = new LongColumn.Appender(0);
        private final RefColumn.Appender<Hash> others = new RefColumn.Appender<>();

        void add(@Nullable Hash hash) {
            if (hash instanceof Hash.Hex hex) {
                add(hex.digits() * 2 + (hex.prefixed() ? 1 : 0), hex.bits(), null);
            } else if (hash instanceof Hash.Int(long value)) {
                add(INTEGER, value, null);
            } else {
                add(UNPACKED, 0, hash);
            }
        }

        private void add(int form, long packed, @Nullable Hash other) {
            forms.add(form);
            bits.add(packed);
            others.add(other);
        }

        HashColumn snapshot() {
            return new HashColumn(forms.snapshot(), bits.snapshot(), others.snapshot());
        }
    }
}
