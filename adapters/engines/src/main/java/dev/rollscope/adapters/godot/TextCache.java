package dev.rollscope.adapters.godot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.model.value.Value;
import java.util.Arrays;

/** Decodes short texts once, since the same few keys fill a log. For one thread. */
final class TextCache {
    private static final int SLOT_BITS = 8;
    private static final int LONGEST = 128;

    private final byte[][] encodings = new byte[1 << SLOT_BITS][];
    private final Value.Text[] texts = new Value.Text[1 << SLOT_BITS];

    /** Reads the payload of a String or StringName. */
    Value.Text read(VariantCursor cursor) throws BadRecordException {
        int length = cursor.word();
        int from = cursor.take(length);
        byte[] bytes = cursor.bytes();
        if (length == 0 || length > LONGEST) {
            return new Value.Text(new String(bytes, from, length, UTF_8));
        }
        int to = from + length;
        int mixed = length << 24 ^ bytes[from] << 16 ^ bytes[from + length / 2] << 8 ^ bytes[to - 1];
        int index = (mixed * 0x9E3779B1) >>> (Integer.SIZE - SLOT_BITS);
        byte[] known = encodings[index];
        if (known == null || !Arrays.equals(known, 0, known.length, bytes, from, to)) {
            encodings[index] = Arrays.copyOfRange(bytes, from, to);
            texts[index] = new Value.Text(new String(bytes, from, length, UTF_8));
        }
        return texts[index];
    }
}
