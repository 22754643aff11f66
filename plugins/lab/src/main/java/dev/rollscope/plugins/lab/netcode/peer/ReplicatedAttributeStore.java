package dev.rollscope.plugins.lab.netcode.peer;

import static dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.checkRange;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.plugins.lab.netcode.config.LabAttributeSchema;
import dev.rollscope.plugins.lab.netcode.config.LabAttributeSchema.Attribute;
import dev.rollscope.plugins.lab.netcode.wire.NetcodePacket;
import dev.rollscope.recorder.Line;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One peer's copy of the replicated attributes. A change goes out with the next update. */
public final class ReplicatedAttributeStore {
    /** A full sync must fit in one packet, beside the envelope and the batch's own fields. */
    private static final int MAX_SYNC_BYTES = NetcodePacket.MAX_BYTES - 48;

    private static final int MAX_NUMBER_BYTES = 10;
    private static final int MAX_SLOT_BYTES = 2;

    private final NetcodePeerContext context;
    private final LabAttributeSchema schema;
    private final ReplicatedAttributeValues values;
    private final BitSet known = new BitSet();
    private final List<AttributeReplicator> links = new ArrayList<>();
    private int frame = -1;

    ReplicatedAttributeStore(NetcodePeerContext context) {
        this.context = context;
        schema = context.lobby().schema();
        values = new ReplicatedAttributeValues(schema);
        int fullSync = IntStream.range(0, schema.slots())
                .mapToObj(slot -> schema.attribute(slot).type())
                .mapToInt(type -> MAX_SLOT_BYTES
                        + switch (type) {
                            case INT -> MAX_NUMBER_BYTES;
                            case BOOL -> 1;
                            case TEXT -> 1 + LabAttributeSchema.MAX_TEXT_BYTES;
                        })
                .sum();
        checkRange("The size of all attributes in bytes", fullSync, 0, MAX_SYNC_BYTES);
    }

    /** Whether a value has been set here or has arrived. */
    public boolean has(Attribute attribute, int owner) {
        return known.get(schema.slot(attribute, owner));
    }

    /** For a {@code BOOL}, 0 or 1. */
    public long number(Attribute attribute, int owner) {
        return values.number(schema.slot(attribute, owner));
    }

    public String text(Attribute attribute, int owner) {
        return values.text(schema.slot(attribute, owner));
    }

    public void set(Attribute attribute, int owner, long number) {
        set(schema.slot(attribute, owner), number, "");
    }

    public void set(Attribute attribute, int owner, String text) {
        checkRange("The text's length in bytes", text.getBytes(UTF_8).length, 0, LabAttributeSchema.MAX_TEXT_BYTES);
        set(schema.slot(attribute, owner), 0, text);
    }

    private void set(int slot, long number, String text) {
        if (schema.author(slot) != context.self()) {
            throw new IllegalArgumentException(
                    "Only " + context.lobby().nameOf(schema.author(slot)) + " may set " + schema.path(slot) + ".");
        }
        if (!known.get(slot)
                || values.number(slot) != number
                || !values.text(slot).equals(text)) {
            values.set(slot, number, text);
            Line record = beginSync("set", slot, values);
            if (record != null) {
                record.write();
            }
            changed(slot);
        }
    }

    /** Begins to replicate over a link. */
    public AttributeReplicator replicateOver(ClientServerPacketEndpoint link) {
        AttributeReplicator replicator = new AttributeReplicator(context, this, link);
        links.add(replicator);
        return replicator;
    }

    /** Sets the frame under which the next replication steps are logged. */
    public void setFrame(int current) {
        frame = current;
    }

    int frame() {
        return frame;
    }

    ReplicatedAttributeValues values() {
        return values;
    }

    boolean isKnown(int slot) {
        return known.get(slot);
    }

    void changed(int slot) {
        known.set(slot);
        for (int at = 0; at < links.size(); at++) {
            links.get(at).offer(slot);
        }
    }

    @Nullable
    Line beginSync(String op, int slot, ReplicatedAttributeValues source) {
        Line record = context.log().beginSync(frame, op, schema.path(slot));
        return record == null ? null : source.writeValue(slot, record);
    }
}
