package dev.rollscope.lab.netcode.peer;

import dev.rollscope.lab.netcode.Attribute;
import dev.rollscope.lab.netcode.Buffer;
import dev.rollscope.lab.netcode.Lobby;
import dev.rollscope.lab.netcode.MalformedException;
import dev.rollscope.lab.netcode.NetcodeBug;
import dev.rollscope.lab.netcode.Schema;
import dev.rollscope.lab.netcode.wire.Message;
import dev.rollscope.recorder.Line;
import java.util.BitSet;

/**
 * Carries attributes both ways over one link. A batch holds every slot that changed and has not been acknowledged, so
 * any batch makes up for those lost before it, and an older one can be ignored.
 */
public final class Replication {
    private static final long RESEND_MICROS = 400_000;

    private final Context context;
    private final Schema schema;
    private final Attributes attributes;
    private final Link link;

    /** For each slot that is not acknowledged, the first batch with its present value; else 0. */
    private final int[] owedSince;

    private int sentBatch;
    private long sentAt;
    private boolean fresh;
    private boolean sendingFull;
    private int wronged = -1;

    private final AttributeValues decoded;
    private final int[] decodedSlots;
    private final AttributeValues arrived;
    private final BitSet toApply = new BitSet();
    private int receivedBatch;
    private boolean receivedFull;
    private boolean owesAck;

    Replication(Context context, Attributes attributes, Link link) {
        this.context = context;
        this.attributes = attributes;
        this.link = link;
        schema = context.lobby().schema();
        owedSince = new int[schema.slots()];
        decoded = new AttributeValues(schema);
        decodedSlots = new int[schema.slots()];
        arrived = new AttributeValues(schema);
    }

    /** After a login, when the other end may have missed anything. */
    public void syncInFull() {
        sendingFull = true;
        for (int slot = 0; slot < schema.slots(); slot++) {
            if (attributes.isKnown(slot)) {
                offer(slot);
            }
        }
    }

    /** The first frame on which a {@link NetcodeBug} lost or misaddressed an update here, or -1. */
    public int wrongedFrame() {
        return wronged;
    }

    void offer(int slot) {
        if (isMeantForRemote(slot) || isMisaddressed(slot)) {
            owedSince[slot] = sentBatch + 1;
            fresh = true;
        }
    }

    private boolean isMeantForRemote(int slot) {
        return context.self() == Lobby.SERVER
                ? schema.author(slot) != link.player() && schema.reaches(slot, link.player())
                : schema.author(slot) == context.self();
    }

    private boolean isMisaddressed(int slot) {
        return strikes(NetcodeBug.Kind.IGNORED_OWNER, slot, Attribute.Broadcast.OWNER);
    }

    private boolean strikes(NetcodeBug.Kind kind, int slot, Attribute.Broadcast broadcast) {
        boolean strikes = context.self() == Lobby.SERVER
                && context.host().bug().strikes(kind, link.player(), attributes.frame())
                && schema.attribute(slot).broadcast() == broadcast;
        wronged = strikes && wronged < 0 ? attributes.frame() : wronged;
        return strikes;
    }

    /** Applies what has arrived. */
    public void apply() {
        for (int slot = toApply.nextSetBit(0); slot >= 0; slot = toApply.nextSetBit(slot + 1)) {
            attributes.values().copy(slot, arrived);
            log("apply", slot, arrived, receivedBatch, receivedFull, 0);
            attributes.changed(slot);
        }
        toApply.clear();
    }

    /** Sends this tick's batch, if there is anything to say. */
    public void flush(long now) {
        boolean resend = !fresh && now - sentAt >= RESEND_MICROS && owesAny();
        boolean withBatch = fresh || resend;
        if (!withBatch && !owesAck) {
            return;
        }
        Buffer out = link.begin(Message.ATTRIBUTES).putVarint(receivedBatch);
        if (withBatch) {
            out.putVarint(++sentBatch).putFlag(sendingFull);
            for (int slot = 0; slot < owedSince.length; slot++) {
                if (owedSince[slot] > 0) {
                    pack(slot, out);
                }
            }
            sentAt = now;
        }
        fresh = false;
        owesAck = false;
        link.send(resend);
    }

    private void pack(int slot, Buffer out) {
        int before = out.length();
        attributes.values().encode(slot, out.putVarint(slot));
        log("send", slot, attributes.values(), sentBatch, sendingFull, out.length() - before);
        boolean firstTry = owedSince[slot] == sentBatch;
        if (wronged < 0 && firstTry && strikes(NetcodeBug.Kind.UNPACKED_UPDATE, slot, Attribute.Broadcast.EVERYONE)) {
            out.truncate(before);
            owedSince[slot] = 0;
        }
    }

    private boolean owesAny() {
        for (int since : owedSince) {
            if (since > 0) {
                return true;
            }
        }
        return false;
    }

    public void receive(Buffer in) {
        int acknowledged = in.varint(sentBatch);
        if (in.remaining() > 0) {
            receiveBatch(in);
        }
        for (int slot = 0; slot < owedSince.length; slot++) {
            owedSince[slot] = owedSince[slot] <= acknowledged ? 0 : owedSince[slot];
        }
        sendingFull &= owesAny() && acknowledged < sentBatch;
    }

    private void receiveBatch(Buffer in) {
        int batch = in.varint(Integer.MAX_VALUE);
        boolean full = in.flag();
        int count = 0;
        while (in.remaining() > 0) {
            int slot = in.varint(schema.slots() - 1);
            if (count == decodedSlots.length
                    || (context.self() == Lobby.SERVER && schema.author(slot) != link.player())) {
                throw new MalformedException("the sender may not set an attribute");
            }
            decoded.decode(slot, in);
            decodedSlots[count++] = slot;
        }
        owesAck = true;
        if (batch > receivedBatch) {
            // What the last batch brought is logged as applied under its own number.
            apply();
            receivedBatch = batch;
            receivedFull = full;
            for (int at = 0; at < count; at++) {
                arrived.copy(decodedSlots[at], decoded);
                toApply.set(decodedSlots[at]);
                log("receive", decodedSlots[at], arrived, batch, full, 0);
            }
        }
    }

    private void log(String op, int slot, AttributeValues values, int batch, boolean full, int bytes) {
        Line record = attributes.beginSync(op, slot, values);
        if (record != null) {
            record.put("peer", link.remote()).put("batch", batch);
            if (full) {
                record.put("full", true);
            }
            (bytes > 0 ? record.put("bytes", bytes) : record).write();
        }
    }
}
