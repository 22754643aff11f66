package dev.rollscope.adapters.godot;

import dev.rollscope.model.value.Value;

/** Reads one binary record into an entry. A state is digested and located, never built. For one thread. */
final class RecordParser {
    private final VariantCursor cursor;
    private final VariantDecoder decoder;
    private final StateDigest digest;
    private final BinaryStates states;
    private final EntryBuilder builder = new EntryBuilder();
    private final Memo<Field> fields = new Memo<>();
    private final Memo<Value> inputs = new Memo<>();
    private final Memo<Value> lists = new Memo<>();

    RecordParser(Container container, Dialect dialect) {
        cursor = new VariantCursor(dialect);
        decoder = new VariantDecoder(cursor);
        digest = new StateDigest(cursor);
        states = new BinaryStates(container, dialect);
    }

    Dialect dialect() {
        return cursor.dialect();
    }

    /** Reads the Dictionary that fills {@code length} bytes from a position of the window. */
    Entry parse(StreamWindow window, long position, int length) throws BadRecordException {
        cursor.point(window.bytes(), window.indexOf(position), length);
        builder.clear();
        decoder.beginRecord();
        for (int left = cursor.enter(cursor.word(), 0); left > 0; left--) {
            Field field = field();
            if (field.key() == Field.Key.STATE && cursor.peekType() == VariantType.DICTIONARY) {
                locateState(window);
            } else if (field.key() == Field.Key.UNUSED) {
                cursor.skip();
            } else {
                builder.put(field, value(field));
            }
        }
        if (cursor.remaining() > 0) {
            throw endsEarly();
        }
        Entry entry = builder.build();
        if (entry instanceof Entry.DeltaEvent) {
            states.trustHashes();
        }
        return entry;
    }

    private Field field() throws BadRecordException {
        Field known = fields.skipIfKnown(cursor);
        return known != null ? known : fields.remember(builder.field(decoder.key(1)), cursor);
    }

    /** Inputs, lags and message sizes repeat from tick to tick, and are decoded only when they are new. */
    private Value value(Field field) throws BadRecordException {
        Memo<Value> memo = switch (field.key()) {
            case INPUT -> inputs;
            case LAGS, MESSAGE_SIZES -> lists;
            default -> null;
        };
        if (memo == null) {
            return decoder.read(field.scope(), 1);
        }
        Value known = memo.skipIfKnown(cursor);
        return known != null ? known : memo.remember(decoder.read(field.scope(), 1), cursor);
    }

    private void locateState(StreamWindow window) throws BadRecordException {
        int start = cursor.position();
        long digested = digest.read();
        builder.putState(
                states.add(window.positionOf(start), cursor.position() - start, digested), digest.loggedHash());
    }

    /** Passes if these bytes can be the beginning of a longer record. */
    void checkUnfinished(StreamWindow window, long position, int length) throws BadRecordException {
        cursor.point(window.bytes(), window.indexOf(position), length);
        try {
            cursor.skip();
        } catch (BadRecordException e) {
            if (e.isOutOfBytes()) {
                return;
            }
            throw e;
        }
        throw endsEarly();
    }

    private static BadRecordException endsEarly() {
        return new BadRecordException("it ends before its stated length");
    }
}
