package dev.rollscope.plugins.lab.netcode.server;

import static dev.rollscope.plugins.lab.netcode.wire.PacketType.CHUNK;

import dev.rollscope.plugins.lab.netcode.peer.ClientServerPacketEndpoint;
import dev.rollscope.plugins.lab.netcode.wire.PacketPayloadChunker;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import java.util.Arrays;
import java.util.BitSet;

/** Sends a joining client its snapshot or history, a few chunks each tick, and repeats those that go unacknowledged. */
final class RejoinUpload {
    private static final int CHUNKS_PER_TICK = 4;
    private static final long UNSENT = Long.MIN_VALUE / 2;
    private static final long RESEND_MICROS = 150_000;

    private final ClientServerPacketEndpoint link;
    private final BitSet held = new BitSet();
    private byte[] bytes = new byte[0];
    private long[] sentAt = new long[0];
    private int frame;
    private boolean asked;
    private long roundTrip;

    RejoinUpload(ClientServerPacketEndpoint link) {
        this.link = link;
    }

    void begin(int lastFrame, byte[] content) {
        frame = lastFrame;
        bytes = content;
        sentAt = new long[PacketPayloadChunker.count(content.length)];
        Arrays.fill(sentAt, UNSENT);
        held.clear();
        asked = false;
    }

    int frame() {
        return frame;
    }

    int length() {
        return bytes.length;
    }

    void expectRoundTrip(long micros) {
        roundTrip = micros;
    }

    void acknowledged(VarintBuffer in) {
        int missing = in.varint(sentAt.length);
        int ahead = in.varint(Integer.MAX_VALUE);
        in.expectEnd();
        held.set(0, missing);
        for (; ahead != 0; ahead &= ahead - 1) {
            held.set(missing + Integer.numberOfTrailingZeros(ahead));
        }
        asked = true;
    }

    /** Sends only after an acknowledgement, since a client that has every chunk stops sending those. */
    void send(long now) {
        int first = held.nextClearBit(0);
        int end = asked ? Math.min(sentAt.length, first + PacketPayloadChunker.WINDOW) : 0;
        for (int chunk = first, sent = 0; chunk < end && sent < CHUNKS_PER_TICK; chunk++) {
            if (!held.get(chunk) && now - sentAt[chunk] > roundTrip + RESEND_MICROS) {
                int length = PacketPayloadChunker.length(chunk, bytes.length);
                link.begin(CHUNK).putVarint(chunk).putBytes(bytes, chunk * PacketPayloadChunker.BYTES, length);
                link.send(sentAt[chunk] != UNSENT);
                sentAt[chunk] = now;
                sent++;
            }
        }
        asked = false;
    }
}
