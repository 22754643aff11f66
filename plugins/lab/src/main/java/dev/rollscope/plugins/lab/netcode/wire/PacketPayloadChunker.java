package dev.rollscope.plugins.lab.netcode.wire;

/**
 * Splits data that is too large for a packet. An acknowledgement has the first missing chunk and a mask of the next.
 */
public final class PacketPayloadChunker {
    public static final int BYTES = 1024;
    public static final int WINDOW = 31;
    public static final int MAX_BYTES = 64 << 20;

    private PacketPayloadChunker() {}

    public static int count(int totalBytes) {
        return Math.ceilDiv(totalBytes, BYTES);
    }

    public static int length(int chunk, int totalBytes) {
        return Math.min(BYTES, totalBytes - chunk * BYTES);
    }
}
