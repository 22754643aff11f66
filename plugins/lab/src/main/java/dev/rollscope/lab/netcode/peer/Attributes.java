package dev.rollscope.lab.netcode.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.lab.netcode.Attribute;
import dev.rollscope.lab.netcode.Schema;
import dev.rollscope.lab.netcode.Tuning;
import dev.rollscope.lab.netcode.wire.Packet;
import dev.rollscope.recorder.Line;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One peer's copy of the replicated attributes. A change goes out with the next update. */
public final class Attributes {
    /** What a full sync may take up in a packet, beside the envelope and the batch's own fields. */
    private static final int MOST_BYTES = Packet.MOST_BYTES - 48;

    private static final int LONGEST_NUMBER = 10;
    private static final int LONGEST_SLOT = 2;

    private final Context context;
    private final Schema schema;
    private final AttributeValues values;
    private final BitSet known = new BitSet();
    private final List<Replication> links = new ArrayList<>();
    private int frame = -1;

    Attributes(Context context) {
        this.context = context;
        schema = context.lobby().schema();
        values = new AttributeValues(schema);
        int fullSync = IntStream.range(0, schema.slots())
                .mapToObj(slot -> schema.attribute(slot).type())
                .mapToInt(type -> LONGEST_SLOT
                        + switch (type) {
                            case INT -> LONGEST_NUMBER;
                            case BOOL -> 1;
                            case TEXT -> 1 + Schema.LONGEST_TEXT_BYTES;
                        })
                .sum();
        Tuning.checkRange("The size of all attributes in bytes", fullSync, 0, MOST_BYTES);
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
        Tuning.checkRange("The text's length in bytes", text.getBytes(UTF_8).length, 0, Schema.LONGEST_TEXT_BYTES);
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
    public Replication over(Link link) {
        Replication replication = new Replication(context, this, link);
        links.add(replication);
        return replication;
    }

    /** The frame that the log files the next steps under. */
    public void at(int current) {
        frame = current;
    }

    int frame() {
        return frame;
    }

    AttributeValues values() {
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
    Line beginSync(String op, int slot, AttributeValues source) {
        Line record = context.journal().beginSync(frame, op, schema.path(slot));
        return record == null ? null : source.describe(slot, record);
    }
}
