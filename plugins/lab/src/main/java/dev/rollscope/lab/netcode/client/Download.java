package dev.rollscope.lab.netcode.client;

import dev.rollscope.lab.netcode.Buffer;
import dev.rollscope.lab.netcode.MalformedException;
import dev.rollscope.lab.netcode.peer.Link;
import dev.rollscope.lab.netcode.wire.Chunks;
import dev.rollscope.lab.netcode.wire.Message;
import java.util.BitSet;

/** Collects the snapshot or the history that the server sends to a client that joins a match under way. */
final class Download {
    private final Link link;
    private final BitSet arrived = new BitSet();
    private byte[] bytes = new byte[0];
    private int frame;

    Download(Link link) {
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
    boolean receive(Buffer in) {
        int chunk = in.varint(Chunks.count(bytes.length) - 1);
        if (in.remaining() != Chunks.length(chunk, bytes.length)) {
            throw new MalformedException("a chunk has the wrong length");
        }
        in.bytes(bytes, chunk * Chunks.BYTES, in.remaining());
        arrived.set(chunk);
        return arrived.cardinality() == Chunks.count(bytes.length);
    }

    Buffer take() {
        Buffer whole = new Buffer().putBytes(bytes, 0, bytes.length);
        bytes = new byte[0];
        return whole;
    }

    void acknowledge() {
        int missing = arrived.nextClearBit(0);
        int held = 0;
        for (int ahead = 0; ahead < Chunks.WINDOW; ahead++) {
            held |= arrived.get(missing + ahead) ? 1 << ahead : 0;
        }
        link.begin(Message.CHUNK_ACK).putVarint(missing).putVarint(held);
        link.send(false);
    }
}
