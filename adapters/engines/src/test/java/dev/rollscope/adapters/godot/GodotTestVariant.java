package dev.rollscope.adapters.godot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.adapters.godot.variant.GodotVariantCursor;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** Writes Variants as the engine does, from the format's description and with none of the reader's code. */
public interface GodotTestVariant {
    GodotTestVariant NULL = raw(0, 0);

    void write(ByteArrayOutputStream out, GodotLogDialect dialect);

    default byte[] encode(GodotLogDialect dialect) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        write(out, dialect);
        return out.toByteArray();
    }

    /** A cursor at the start of this Variant's encoding. */
    default GodotVariantCursor cursor(GodotLogDialect dialect) {
        byte[] bytes = encode(dialect);
        GodotVariantCursor cursor = new GodotVariantCursor(dialect);
        cursor.reset(bytes, 0, bytes.length);
        return cursor;
    }

    static void word(ByteArrayOutputStream out, int word) {
        out.writeBytes(ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(word)
                .array());
    }

    /** A header for each engine, and the payload's words. */
    static GodotTestVariant raw(int godot3Header, int godot4Header, int... words) {
        return (out, dialect) -> {
            word(out, dialect == GodotLogDialect.GODOT_3 ? godot3Header : godot4Header);
            Arrays.stream(words).forEach(word -> word(out, word));
        };
    }

    /** Continues the payload with a length and padded bytes. The padding is not zero, as it may not be in a log. */
    default GodotTestVariant withText(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return then((out, _) -> {
            word(out, bytes.length);
            out.writeBytes(bytes);
            out.writeBytes("###".substring(0, -bytes.length & 3).getBytes(UTF_8));
        });
    }

    default GodotTestVariant withFloats(float... numbers) {
        return then((out, _) -> {
            for (float number : numbers) {
                word(out, Float.floatToIntBits(number));
            }
        });
    }

    default GodotTestVariant withLongs(long... numbers) {
        return then((out, _) -> {
            for (long number : numbers) {
                word(out, (int) number);
                word(out, (int) (number >> 32));
            }
        });
    }

    default GodotTestVariant then(GodotTestVariant... more) {
        return (out, dialect) -> {
            write(out, dialect);
            Arrays.stream(more).forEach(variant -> variant.write(out, dialect));
        };
    }

    static GodotTestVariant of(boolean value) {
        return raw(1, 1, value ? 1 : 0);
    }

    static GodotTestVariant of(long value) {
        return value == (int) value
                ? raw(2, 2, (int) value)
                : raw(0x10002, 0x10002).withLongs(value);
    }

    static GodotTestVariant real(double value) {
        return value == (float) value
                ? raw(3, 3).withFloats((float) value)
                : raw(0x10003, 0x10003).withLongs(Double.doubleToLongBits(value));
    }

    static GodotTestVariant of(String text) {
        return raw(4, 4).withText(text);
    }

    /** A String in Godot 3, which has no StringName. */
    static GodotTestVariant stringName(String text) {
        return raw(4, 21).withText(text);
    }

    static GodotTestVariant array(GodotTestVariant... items) {
        return raw(19, 28, items.length).then(items);
    }

    static GodotTestVariant integers(LongStream numbers) {
        return array(numbers.mapToObj(GodotTestVariant::of).toArray(GodotTestVariant[]::new));
    }

    static Dictionary dictionary() {
        return new Dictionary();
    }

    final class Dictionary implements GodotTestVariant {
        private final List<GodotTestVariant> members = new ArrayList<>();

        Dictionary put(GodotTestVariant key, GodotTestVariant value) {
            members.add(key.then(value));
            return this;
        }

        public Dictionary put(String key, GodotTestVariant value) {
            return put(GodotTestVariant.of(key), value);
        }

        public Dictionary put(String key, long value) {
            return put(key, GodotTestVariant.of(value));
        }

        @Override
        public void write(ByteArrayOutputStream out, GodotLogDialect dialect) {
            raw(18, 27, members.size())
                    .then(members.toArray(GodotTestVariant[]::new))
                    .write(out, dialect);
        }
    }
}
