package dev.rollscope.adapters.godot;

import dev.rollscope.adapters.godot.container.GodotCompressedFile;
import dev.rollscope.adapters.godot.container.GodotDecompressedWindow;
import dev.rollscope.adapters.godot.container.LittleEndianBytes;
import dev.rollscope.adapters.godot.recording.GodotLogEntry;
import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.adapters.godot.variant.GodotRecordException;
import dev.rollscope.adapters.godot.variant.GodotStateDigester;
import dev.rollscope.adapters.godot.variant.GodotVariantCursor;
import dev.rollscope.adapters.godot.variant.GodotVariantDecoder;
import dev.rollscope.adapters.godot.variant.GodotVariantType;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses one binary record into an entry. A state is only located and digested, not decoded. For one thread. */
final class GodotRecordParser {
    private final GodotVariantCursor cursor;
    private final GodotVariantDecoder decoder;
    private final GodotStateDigester digester;
    private final GodotStateLoader states;
    private final GodotParsedRecordBuilder builder = new GodotParsedRecordBuilder();
    // Keys, inputs, lags and message sizes repeat from tick to tick, so each encoding is decoded only once.
    private final VariantCache<GodotRecordField> fields = new VariantCache<>();
    private final VariantCache<Value> inputs = new VariantCache<>();
    private final VariantCache<Value> lists = new VariantCache<>();

    GodotRecordParser(GodotCompressedFile container, GodotLogDialect dialect) {
        cursor = new GodotVariantCursor(dialect);
        decoder = new GodotVariantDecoder(cursor);
        digester = new GodotStateDigester(cursor);
        states = new GodotStateLoader(container, dialect);
    }

    GodotLogDialect dialect() {
        return cursor.dialect();
    }

    /** Parses the Dictionary that takes up {@code length} bytes at a position of the stream. */
    GodotLogEntry parse(GodotDecompressedWindow buffer, long position, int length) throws GodotRecordException {
        cursor.reset(buffer.bytes(), buffer.indexOf(position), length);
        builder.clear();
        decoder.beginRecord();
        for (int left = cursor.enter(cursor.word(), 0); left > 0; left--) {
            GodotRecordField field = field();
            if (field.key() == GodotRecordField.FieldKey.STATE && cursor.peekType() == GodotVariantType.DICTIONARY) {
                locateState(buffer);
            } else if (field.key() == GodotRecordField.FieldKey.UNUSED) {
                cursor.skip();
            } else {
                builder.put(field, value(field));
            }
        }
        if (cursor.remaining() > 0) {
            throw endsEarly();
        }
        GodotLogEntry entry = builder.build();
        if (entry instanceof GodotLogEntry.DeltaEvent) {
            states.trustHashes();
        }
        return entry;
    }

    private GodotRecordField field() throws GodotRecordException {
        GodotRecordField known = fields.skipIfKnown(cursor);
        return known != null ? known : fields.remember(GodotRecordField.named(decoder.key(1)), cursor);
    }

    private Value value(GodotRecordField field) throws GodotRecordException {
        VariantCache<Value> cache = switch (field.key()) {
            case INPUT -> inputs;
            case LAGS, MESSAGE_SIZES -> lists;
            default -> null;
        };
        if (cache == null) {
            return decoder.read(field.scope(), 1);
        }
        Value known = cache.skipIfKnown(cursor);
        return known != null ? known : cache.remember(decoder.read(field.scope(), 1), cursor);
    }

    private void locateState(GodotDecompressedWindow buffer) throws GodotRecordException {
        int start = cursor.position();
        long digest = digester.read();
        StateRef state = states.add(buffer.positionOf(start), cursor.position() - start, digest);
        builder.putState(state, digester.loggedHash());
    }

    /** Throws unless these bytes can be the start of a longer record. */
    void checkUnfinished(GodotDecompressedWindow buffer, long position, int length) throws GodotRecordException {
        cursor.reset(buffer.bytes(), buffer.indexOf(position), length);
        try {
            cursor.skip();
        } catch (GodotRecordException e) {
            if (e.isOutOfBytes()) {
                return;
            }
            throw e;
        }
        throw endsEarly();
    }

    private static GodotRecordException endsEarly() {
        return new GodotRecordException("it ends before its stated length");
    }

    /**
     * Maps the bytes of recent short Variants to what they decoded to. With {@code ParsedBytesCache} in its place,
     * indexing a large log takes a few percent longer.
     */
    private static final class VariantCache<T> {
        private static final int SLOT_BITS = 9;
        private static final int MAX_BYTES = 2_048;

        private final byte[][] encodings = new byte[1 << SLOT_BITS][];
        private final List<@Nullable T> results =
                new ArrayList<>(Collections.<@Nullable T>nCopies(1 << SLOT_BITS, null));
        private int missedAt;
        private int missedSlot;

        /** Skips the Variant at the cursor if it is cached. Otherwise the cursor stays, and the result is null. */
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

        /** Caches the result for the Variant that was last missed, which the cursor has now moved past. */
        T remember(T result, GodotVariantCursor cursor) {
            if (cursor.position() - missedAt <= MAX_BYTES) {
                encodings[missedSlot] = Arrays.copyOfRange(cursor.bytes(), missedAt, cursor.position());
                results.set(missedSlot, result);
            }
            return result;
        }
    }
}
