package dev.rollscope.adapters.godot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** Writes Variants as the engine does, from the format's description and with none of the reader's code. */
interface Variant {
    Variant NULL = raw(0, 0);

    void write(ByteArrayOutputStream out, Dialect dialect);

    default byte[] encode(Dialect dialect) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        write(out, dialect);
        return out.toByteArray();
    }

    static void word(ByteArrayOutputStream out, int word) {
        out.writeBytes(ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(word)
                .array());
    }

    /** A header for each engine, and the payload's words. */
    static Variant raw(int godot3Header, int godot4Header, int... words) {
        return (out, dialect) -> {
            word(out, dialect == Dialect.GODOT_3 ? godot3Header : godot4Header);
            Arrays.stream(words).forEach(word -> word(out, word));
        };
    }

    /** Continues the payload with a length and padded bytes. The padding is not zero, as it may not be in a log. */
    default Variant withText(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return then((out, _) -> {
            word(out, bytes.length);
            out.writeBytes(bytes);
            out.writeBytes("###".substring(0, -bytes.length & 3).getBytes(UTF_8));
        });
    }

    default Variant withFloats(float... numbers) {
        return then((out, _) -> {
            for (float number : numbers) {
                word(out, Float.floatToIntBits(number));
            }
        });
    }

    default Variant withLongs(long... numbers) {
        return then((out, _) -> {
            for (long number : numbers) {
                word(out, (int) number);
                word(out, (int) (number >> 32));
            }
        });
    }

    default Variant then(Variant... more) {
        return (out, dialect) -> {
            write(out, dialect);
            Arrays.stream(more).forEach(variant -> variant.write(out, dialect));
        };
    }

    static Variant of(boolean value) {
        return raw(1, 1, value ? 1 : 0);
    }

    static Variant of(long value) {
        return value == (int) value
                ? raw(2, 2, (int) value)
                : raw(0x10002, 0x10002).withLongs(value);
    }

    static Variant real(double value) {
        return value == (float) value
                ? raw(3, 3).withFloats((float) value)
                : raw(0x10003, 0x10003).withLongs(Double.doubleToLongBits(value));
    }

    static Variant of(String text) {
        return raw(4, 4).withText(text);
    }

    /** A String in Godot 3, which has no StringName. */
    static Variant stringName(String text) {
        return raw(4, 21).withText(text);
    }

    static Variant array(Variant... items) {
        return raw(19, 28, items.length).then(items);
    }

    static Variant integers(LongStream numbers) {
        return array(numbers.mapToObj(Variant::of).toArray(Variant[]::new));
    }

    static Dictionary dictionary() {
        return new Dictionary();
    }

    final class Dictionary implements Variant {
        private final List<Variant> members = new ArrayList<>();

        Dictionary put(Variant key, Variant value) {
            members.add(key.then(value));
            return this;
        }

        Dictionary put(String key, Variant value) {
            return put(Variant.of(key), value);
        }

        Dictionary put(String key, long value) {
            return put(key, Variant.of(value));
        }

        @Override
        public void write(ByteArrayOutputStream out, Dialect dialect) {
            raw(18, 27, members.size()).then(members.toArray(Variant[]::new)).write(out, dialect);
        }
    }
}
