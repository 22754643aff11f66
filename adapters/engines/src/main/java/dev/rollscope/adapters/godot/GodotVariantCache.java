package dev.rollscope.adapters.godot;

import dev.rollscope.adapters.godot.container.LittleEndianBytes;
import dev.rollscope.adapters.godot.variant.GodotRecordException;
import dev.rollscope.adapters.godot.variant.GodotVariantCursor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What recent short Variants were decoded to, found again by their bytes. For one thread. */
final class GodotVariantCache<T> {
    private static final int SLOT_BITS = 9;
    private static final int LONGEST = 2_048;

    private final byte[][] encodings = new byte[1 << SLOT_BITS][];
    private final List<@Nullable T> results = new ArrayList<>(Collections.<@Nullable T>nCopies(1 << SLOT_BITS, null));
    private int missedAt;
    private int missedSlot;

    /** Passes over the Variant at the cursor if it is known. If not, the cursor stays and the result is null. */
    @Nullable
    T skipIfKnown(GodotVariantCursor cursor) throws GodotRecordException {
        int from = cursor.position();
        cursor.skip();
        int to = cursor.position();
        byte[] bytes = cursor.bytes();
        int mixed = 0;
        for (int at = from; at < to; at += Integer.BYTES) {
            mixed = (mixed + LittleEndianBytes.intAt(bytes, at)) * 0x9E3779B1;
        }
        int slot = mixed >>> (Integer.SIZE - SLOT_BITS);
        byte[] known = encodings[slot];
        if (known != null && Arrays.equals(known, 0, known.length, bytes, from, to)) {
            return results.get(slot);
        }
        missedAt = from;
        missedSlot = slot;
        cursor.rewind(from);
        return null;
    }

    /** Keeps the result for the Variant that was last missed, which the cursor has now passed. */
    T remember(T result, GodotVariantCursor cursor) {
        if (cursor.position() - missedAt <= LONGEST) {
            encodings[missedSlot] = Arrays.copyOfRange(cursor.bytes(), missedAt, cursor.position());
            results.set(missedSlot, result);
        }
        return result;
    }
}
