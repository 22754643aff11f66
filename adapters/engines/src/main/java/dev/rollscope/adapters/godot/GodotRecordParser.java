package dev.rollscope.adapters.godot;

import dev.rollscope.adapters.godot.container.GodotCompressedFile;
import dev.rollscope.adapters.godot.container.GodotStreamBuffer;
import dev.rollscope.adapters.godot.recording.GodotLogEntry;
import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.adapters.godot.variant.GodotRecordException;
import dev.rollscope.adapters.godot.variant.GodotStateDigester;
import dev.rollscope.adapters.godot.variant.GodotVariantCursor;
import dev.rollscope.adapters.godot.variant.GodotVariantDecoder;
import dev.rollscope.adapters.godot.variant.GodotVariantType;
import dev.rollscope.adapters.support.text.ByteRangeCache;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/** Parses one binary record into an entry. A state is only located and digested, not decoded. For one thread. */
final class GodotRecordParser {
    private final GodotVariantCursor cursor;
    private final GodotVariantDecoder decoder;
    private final GodotStateDigester digester;
    private final GodotStateLoader states;
    private final GodotEntryBuilder builder = new GodotEntryBuilder();
    // Keys, inputs, lags and message sizes repeat from tick to tick, so each encoding is decoded only once.
    private final ByteRangeCache<GodotRecordField> fields = new ByteRangeCache<>();
    private final ByteRangeCache<Value> inputs = new ByteRangeCache<>();
    private final ByteRangeCache<Value> lists = new ByteRangeCache<>();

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
    GodotLogEntry parse(GodotStreamBuffer buffer, long position, int length) throws GodotRecordException {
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
        int from = cursor.position();
        GodotRecordField field = skipIfCached(fields);
        if (field == null) {
            field = GodotRecordField.named(decoder.key(1));
            fields.put(cursor.bytes(), from, cursor.position(), field);
        }
        return field;
    }

    private Value value(GodotRecordField field) throws GodotRecordException {
        ByteRangeCache<Value> cache = switch (field.key()) {
            case INPUT -> inputs;
            case LAGS, MESSAGE_SIZES -> lists;
            default -> null;
        };
        if (cache == null) {
            return decoder.read(field.scope(), 1);
        }
        int from = cursor.position();
        Value value = skipIfCached(cache);
        if (value == null) {
            value = decoder.read(field.scope(), 1);
            cache.put(cursor.bytes(), from, cursor.position(), value);
        }
        return value;
    }

    /** Skips the Variant at the cursor if it is in the cache. Otherwise the cursor stays, and the result is null. */
    private <T> @Nullable T skipIfCached(ByteRangeCache<T> cache) throws GodotRecordException {
        int from = cursor.position();
        cursor.skip();
        T cached = cache.find(cursor.bytes(), from, cursor.position());
        if (cached == null) {
            cursor.rewind(from);
        }
        return cached;
    }

    private void locateState(GodotStreamBuffer buffer) throws GodotRecordException {
        int start = cursor.position();
        long digest = digester.read();
        StateRef state = states.add(buffer.positionOf(start), cursor.position() - start, digest);
        builder.putState(state, digester.loggedHash());
    }

    /** Throws unless these bytes can be the start of a longer record. */
    void checkUnfinished(GodotStreamBuffer buffer, long position, int length) throws GodotRecordException {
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
}
