package dev.rollscope.adapters.rollscope.schema;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The kinds of record, and the fields that each may have. */
public enum NativeRecordType {
    PASS(
            NativeField.FRAME,
            NativeField.INPUTS,
            NativeField.PREDICTED,
            NativeField.CONFIRMED,
            NativeField.HASH,
            NativeField.CHECKSUM,
            NativeField.PARTIAL_HASH,
            NativeField.SHED,
            NativeField.STATE,
            NativeField.PATCH,
            NativeField.BLOB,
            NativeField.PROBES,
            NativeField.EVENTS,
            NativeField.T,
            NativeField.US,
            NativeField.ZONES,
            NativeField.BYTES),
    HEADER(
            NativeField.VERSION,
            NativeField.MATCH,
            NativeField.PEER,
            NativeField.ROLE,
            NativeField.PLAYERS,
            NativeField.TICK_RATE,
            NativeField.RING_SIZE,
            NativeField.INPUT_RING_SIZE,
            NativeField.INPUT_DELAY,
            NativeField.FLOAT_BITS,
            NativeField.PARTIAL_INPUTS,
            NativeField.LISTS,
            NativeField.UNREAD,
            NativeField.NAMES,
            NativeField.META,
            NativeField.LOCAL,
            NativeField.RNG,
            NativeField.ATTRIBUTES,
            NativeField.TEAMS,
            NativeField.LAYOUT),
    INPUT(NativeField.FRAME, NativeField.PLAYER, NativeField.VALUE, NativeField.T),
    RESTORE(
            NativeField.FRAME,
            NativeField.SHED,
            NativeField.SOURCE,
            NativeField.STATE,
            NativeField.BLOB,
            NativeField.HASH,
            NativeField.T,
            NativeField.US),
    SNAPSHOT(NativeField.FRAME, NativeField.SHED, NativeField.STATE, NativeField.BLOB, NativeField.PASS),
    GAP(NativeField.COUNT),
    PACKET(
            NativeField.T,
            NativeField.DIR,
            NativeField.PEER,
            NativeField.BYTES,
            NativeField.CHANNEL,
            NativeField.SEQ,
            NativeField.FRAMES,
            NativeField.FATE),
    SYNC(
            NativeField.FRAME,
            NativeField.T,
            NativeField.OP,
            NativeField.PATH,
            NativeField.VALUE,
            NativeField.PEER,
            NativeField.BATCH,
            NativeField.FULL,
            NativeField.BYTES,
            NativeField.OWNER),
    METRIC(NativeField.T, NativeField.FRAME, NativeField.VALUES),
    MARK(NativeField.T, NativeField.FRAME, NativeField.NAME, NativeField.DATA),
    END();

    @SuppressWarnings("ImmutableEnumChecker") // Never changed, and never handed out.
    private final Set<NativeField> fields;

    NativeRecordType(NativeField... fields) {
        this.fields = EnumSet.of(NativeField.TYPE, fields);
        this.fields.add(NativeField.NUMBER);
    }

    /** Null for a type that this version does not know. A pass is the record without one. */
    public static @Nullable NativeRecordType named(@Nullable String type) {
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

    public boolean hasAll(Set<NativeField> some) {
        return fields.containsAll(some);
    }

    public boolean has(NativeField field) {
        return fields.contains(field);
    }
}
