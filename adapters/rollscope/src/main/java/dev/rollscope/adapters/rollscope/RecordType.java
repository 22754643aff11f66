package dev.rollscope.adapters.rollscope;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The kinds of record, and the fields that each may have. */
enum RecordType {
    PASS(
            Field.FRAME,
            Field.INPUTS,
            Field.PREDICTED,
            Field.CONFIRMED,
            Field.HASH,
            Field.CHECKSUM,
            Field.PARTIAL_HASH,
            Field.SHED,
            Field.STATE,
            Field.PATCH,
            Field.BLOB,
            Field.PROBES,
            Field.EVENTS,
            Field.T,
            Field.US,
            Field.ZONES,
            Field.BYTES),
    HEADER(
            Field.VERSION,
            Field.MATCH,
            Field.PEER,
            Field.ROLE,
            Field.PLAYERS,
            Field.TICK_RATE,
            Field.RING_SIZE,
            Field.INPUT_RING_SIZE,
            Field.INPUT_DELAY,
            Field.FLOAT_BITS,
            Field.PARTIAL_INPUTS,
            Field.LISTS,
            Field.UNREAD,
            Field.NAMES,
            Field.META,
            Field.LOCAL,
            Field.RNG,
            Field.ATTRIBUTES,
            Field.TEAMS,
            Field.LAYOUT),
    INPUT(Field.FRAME, Field.PLAYER, Field.VALUE, Field.T),
    RESTORE(Field.FRAME, Field.SHED, Field.SOURCE, Field.STATE, Field.BLOB, Field.HASH, Field.T, Field.US),
    SNAPSHOT(Field.FRAME, Field.SHED, Field.STATE, Field.BLOB, Field.PASS),
    GAP(Field.COUNT),
    PACKET(Field.T, Field.DIR, Field.PEER, Field.BYTES, Field.CHANNEL, Field.SEQ, Field.FRAMES, Field.FATE),
    SYNC(
            Field.FRAME,
            Field.T,
            Field.OP,
            Field.PATH,
            Field.VALUE,
            Field.PEER,
            Field.BATCH,
            Field.FULL,
            Field.BYTES,
            Field.OWNER),
    METRIC(Field.T, Field.FRAME, Field.VALUES),
    MARK(Field.T, Field.FRAME, Field.NAME, Field.DATA),
    END();

    @SuppressWarnings("ImmutableEnumChecker") // Never changed, and never handed out.
    private final Set<Field> fields;

    RecordType(Field... fields) {
        this.fields = EnumSet.of(Field.TYPE, fields);
        this.fields.add(Field.NUMBER);
    }

    /** Null for a type that this version does not know. A pass is the record without one. */
    static @Nullable RecordType named(@Nullable String type) {
        if (type == null) {
            return PASS;
        }
        return switch (type) {
            case "header" -> HEADER;
            case "input" -> INPUT;
            case "restore" -> RESTORE;
            case "snapshot" -> SNAPSHOT;
            case "gap" -> GAP;
            case "packet" -> PACKET;
            case "sync" -> SYNC;
            case "metric" -> METRIC;
            case "mark" -> MARK;
            case "end" -> END;
            default -> null;
        };
    }

    boolean hasAll(Set<Field> some) {
        return fields.containsAll(some);
    }

    boolean has(Field field) {
        return fields.contains(field);
    }
}
