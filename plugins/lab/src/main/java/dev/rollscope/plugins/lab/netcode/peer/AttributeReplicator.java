package dev.rollscope.plugins.lab.netcode.peer;

import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.plugins.lab.netcode.config.LabAttributeSchema;
import dev.rollscope.plugins.lab.netcode.config.LabAttributeSchema.Attribute;
import dev.rollscope.plugins.lab.netcode.config.NetcodeBug;
import dev.rollscope.plugins.lab.netcode.wire.MalformedPacketException;
import dev.rollscope.plugins.lab.netcode.wire.PacketType;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import dev.rollscope.recorder.Line;
import java.util.BitSet;

/** Replicates attributes both ways over one link. A batch holds every unacknowledged change, so it replaces any batch
 * that was lost, and an older one can be ignored.
 */
public final class AttributeReplicator {
    private static final long RESEND_MICROS = 400_000;

    private final NetcodePeerContext context;
    private final LabAttributeSchema schema;
    private final ReplicatedAttributeStore attributes;
    private final ClientServerPacketEndpoint link;

    /** For each slot that is not acknowledged, the first batch with its present value; else 0. */
    private final int[] unackedSince;

    private int sentBatch;
    private long sentAt;
    private boolean hasUnsent;
    private boolean sendingFull;
    private int bugFrame = -1;

    private final ReplicatedAttributeValues decoded;
    private final int[] decodedSlots;
    private final ReplicatedAttributeValues arrived;
    private final BitSet toApply = new BitSet();
    private int receivedBatch;
    private boolean receivedFull;
    private boolean owesAck;

    AttributeReplicator(
            NetcodePeerContext context, ReplicatedAttributeStore attributes, ClientServerPacketEndpoint link) {
        this.context = context;
        this.attributes = attributes;
        this.link = link;
        schema = context.lobby().schema();
        unackedSince = new int[schema.slots()];
        decoded = new ReplicatedAttributeValues(schema);
        decodedSlots = new int[schema.slots()];
        arrived = new ReplicatedAttributeValues(schema);
    }

    /** Sends everything again. Call it after a login, since the other end may have missed anything. */
    public void syncInFull() {
        sendingFull = true;
        for (int slot = 0; slot < schema.slots(); slot++) {
            if (attributes.isKnown(slot)) {
                offer(slot);
            }
        }
    }

    /** The first frame on which a {@link NetcodeBug} lost or misaddressed an update here, or -1. */
    public int bugFrame() {
        return bugFrame;
    }

    void offer(int slot) {
        if (isMeantForRemote(slot) || isMisaddressed(slot)) {
            unackedSince[slot] = sentBatch + 1;
            hasUnsent = true;
        }
    }

    private boolean isMeantForRemote(int slot) {
        return context.self() == AgreedMatchParameters.SERVER
                ? schema.author(slot) != link.player() && schema.reaches(slot, link.player())
                : schema.author(slot) == context.self();
    }

    private boolean isMisaddressed(int slot) {
        return hasBug(NetcodeBug.Kind.IGNORED_OWNER, slot, Attribute.Broadcast.OWNER);
    }

    private boolean hasBug(NetcodeBug.Kind kind, int slot, Attribute.Broadcast broadcast) {
        boolean strikes = context.self() == AgreedMatchParameters.SERVER
                && context.host().bug().isActive(kind, link.player(), attributes.frame())
                && schema.attribute(slot).broadcast() == broadcast;
        bugFrame = strikes && bugFrame < 0 ? attributes.frame() : bugFrame;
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

    /** Sends this tick's batch, if there are changes or an acknowledgement to send. */
    public void flush(long now) {
        boolean resend = !hasUnsent && now - sentAt >= RESEND_MICROS && hasUnacked();
        boolean withBatch = hasUnsent || resend;
        if (!withBatch && !owesAck) {
            return;
        }
        VarintBuffer out = link.begin(PacketType.ATTRIBUTES).putVarint(receivedBatch);
        if (withBatch) {
            out.putVarint(++sentBatch).putFlag(sendingFull);
            for (int slot = 0; slot < unackedSince.length; slot++) {
                if (unackedSince[slot] > 0) {
                    pack(slot, out);
                }
            }
            sentAt = now;
        }
        hasUnsent = false;
        owesAck = false;
        link.send(resend);
    }

    private void pack(int slot, VarintBuffer out) {
        int before = out.length();
        attributes.values().encode(slot, out.putVarint(slot));
        log("send", slot, attributes.values(), sentBatch, sendingFull, out.length() - before);
        boolean firstTry = unackedSince[slot] == sentBatch;
        if (bugFrame < 0 && firstTry && hasBug(NetcodeBug.Kind.UNPACKED_UPDATE, slot, Attribute.Broadcast.EVERYONE)) {
            out.truncate(before);
            unackedSince[slot] = 0;
        }
    }

    private boolean hasUnacked() {
        for (int since : unackedSince) {
            if (since > 0) {
                return true;
            }
        }
        return false;
    }

    public void receive(VarintBuffer in) {
        int acknowledged = in.varint(sentBatch);
        if (in.remaining() > 0) {
            receiveBatch(in);
        }
        for (int slot = 0; slot < unackedSince.length; slot++) {
            unackedSince[slot] = unackedSince[slot] <= acknowledged ? 0 : unackedSince[slot];
        }
        sendingFull &= hasUnacked() && acknowledged < sentBatch;
    }

    private void receiveBatch(VarintBuffer in) {
        int batch = in.varint(Integer.MAX_VALUE);
        boolean full = in.flag();
        int count = 0;
        while (in.remaining() > 0) {
            int slot = in.varint(schema.slots() - 1);
            if (count == decodedSlots.length
                    || (context.self() == AgreedMatchParameters.SERVER && schema.author(slot) != link.player())) {
                throw new MalformedPacketException("the sender may not set an attribute");
            }
            decoded.decode(slot, in);
            decodedSlots[count++] = slot;
        }
        owesAck = true;
        if (batch > receivedBatch) {
            // Apply the previous batch first, so that the log gives it its own number.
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

    private void log(String op, int slot, ReplicatedAttributeValues values, int batch, boolean full, int bytes) {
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
