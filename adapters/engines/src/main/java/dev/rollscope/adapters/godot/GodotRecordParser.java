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
import dev.rollscope.model.value.Value;

/** Reads one binary record into an entry. A state is digested and located, never built. For one thread. */
final class GodotRecordParser {
    private final GodotVariantCursor cursor;
    private final GodotVariantDecoder decoder;
    private final GodotStateDigester digest;
    private final GodotStateLoader states;
    private final GodotEntryBuilder builder = new GodotEntryBuilder();
    private final GodotVariantCache<GodotRecordField> fields = new GodotVariantCache<>();
    private final GodotVariantCache<Value> inputs = new GodotVariantCache<>();
    private final GodotVariantCache<Value> lists = new GodotVariantCache<>();

    GodotRecordParser(GodotCompressedFile container, GodotLogDialect dialect) {
        cursor = new GodotVariantCursor(dialect);
        decoder = new GodotVariantDecoder(cursor);
        digest = new GodotStateDigester(cursor);
        states = new GodotStateLoader(container, dialect);
    }

    GodotLogDialect dialect() {
        return cursor.dialect();
    }

    /** Reads the Dictionary that fills {@code length} bytes from a position of the window. */
    GodotLogEntry parse(GodotStreamBuffer window, long position, int length) throws GodotRecordException {
        cursor.reset(window.bytes(), window.indexOf(position), length);
        builder.clear();
        decoder.beginRecord();
        for (int left = cursor.enter(cursor.word(), 0); left > 0; left--) {
            GodotRecordField field = field();
            if (field.key() == GodotRecordField.Key.STATE && cursor.peekType() == GodotVariantType.DICTIONARY) {
                locateState(window);
            } else if (field.key() == GodotRecordField.Key.UNUSED) {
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
        return known != null ? known : fields.remember(builder.field(decoder.key(1)), cursor);
    }

    /** Inputs, lags and message sizes repeat from tick to tick, and are decoded only when they are new. */
    private Value value(GodotRecordField field) throws GodotRecordException {
        GodotVariantCache<Value> cache = switch (field.key()) {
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

    private void locateState(GodotStreamBuffer window) throws GodotRecordException {
        int start = cursor.position();
        long digested = digest.read();
        builder.putState(
                states.add(window.positionOf(start), cursor.position() - start, digested), digest.loggedHash());
    }

    /** Passes if these bytes can be the beginning of a longer record. */
    void checkUnfinished(GodotStreamBuffer window, long position, int length) throws GodotRecordException {
        cursor.reset(window.bytes(), window.indexOf(position), length);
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
