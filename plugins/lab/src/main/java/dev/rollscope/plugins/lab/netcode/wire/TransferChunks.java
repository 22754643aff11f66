package dev.rollscope.plugins.lab.netcode.wire;

/** How something too large for a packet is cut up. The receiver names its first missing chunk and which of the next it has. */
public final class TransferChunks {
    public static final int BYTES = 1024;
    public static final int WINDOW = 31;
    public static final int MAX_BYTES = 64 << 20;

    private TransferChunks() {}

    public static int count(int totalBytes) {
        return Math.ceilDiv(totalBytes, BYTES);
    }

    public static int length(int chunk, int totalBytes) {
        return Math.min(BYTES, totalBytes - chunk * BYTES);
    }
}
