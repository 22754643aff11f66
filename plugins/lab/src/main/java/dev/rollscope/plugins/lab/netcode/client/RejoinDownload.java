package dev.rollscope.plugins.lab.netcode.client;

import dev.rollscope.plugins.lab.netcode.peer.ClientServerPacketEndpoint;
import dev.rollscope.plugins.lab.netcode.wire.MalformedPacketException;
import dev.rollscope.plugins.lab.netcode.wire.PacketPayloadChunker;
import dev.rollscope.plugins.lab.netcode.wire.PacketType;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import java.util.BitSet;

/** Collects the chunks of the snapshot or input history that the server sends to a rejoining client. */
final class RejoinDownload {
    private final ClientServerPacketEndpoint link;
    private final BitSet arrived = new BitSet();
    private byte[] bytes = new byte[0];
    private int frame;

    RejoinDownload(ClientServerPacketEndpoint link) {
        this.link = link;
    }

    void begin(int lastFrame, int length) {
        frame = lastFrame;
        bytes = new byte[length];
        arrived.clear();
    }

    /** The frame that it brings the client up to. */
    int frame() {
        return frame;
    }

    boolean isUnderWay() {
        return bytes.length > 0;
    }

    /** Returns whether that was the last missing chunk. */
    boolean receive(VarintBuffer in) {
        int chunk = in.varint(PacketPayloadChunker.count(bytes.length) - 1);
        if (in.remaining() != PacketPayloadChunker.length(chunk, bytes.length)) {
            throw new MalformedPacketException("a chunk has the wrong length");
        }
        in.bytes(bytes, chunk * PacketPayloadChunker.BYTES, in.remaining());
        arrived.set(chunk);
        return arrived.cardinality() == PacketPayloadChunker.count(bytes.length);
    }

    VarintBuffer take() {
        VarintBuffer whole = new VarintBuffer().putBytes(bytes, 0, bytes.length);
        bytes = new byte[0];
        return whole;
    }

    void acknowledge() {
        int missing = arrived.nextClearBit(0);
        int held = 0;
        for (int ahead = 0; ahead < PacketPayloadChunker.WINDOW; ahead++) {
            held |= arrived.get(missing + ahead) ? 1 << ahead : 0;
        }
        link.begin(PacketType.CHUNK_ACK).putVarint(missing).putVarint(held);
        link.send(false);
    }
}
