package dev.rollscope.session.unpack;

/**
 * How far one file on disk may expand, archives within it included, so that a small file cannot fill the disk.
 *
 * @param baseBytes what any file may expand to
 * @param ratio how many more bytes each of its own earns it
 * @param maxBytes what no file may expand beyond
 */
public record ExpansionLimits(long baseBytes, int ratio, long maxBytes, int entries) {
    public static final ExpansionLimits DEFAULT = new ExpansionLimits(512L << 20, 400, 32L << 30, 100_000);

    long bytesFor(long packedBytes) {
        return Math.min(maxBytes, baseBytes + ratio * Math.min(packedBytes, maxBytes));
    }
}
