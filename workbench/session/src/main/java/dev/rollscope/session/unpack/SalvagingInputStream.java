package dev.rollscope.session.unpack;

import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.session.io.IoErrorText;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A stream that ends where its source fails and remembers why, so that all that did expand is kept. */
final class SalvagingInputStream extends InputStream {
    private final InputStream source;
    private final @Nullable ZipEntry listed;
    private final @Nullable SalvagingInputStream outer;
    private final CRC32 crc = new CRC32();
    private byte[] head = {};
    private int replayed;
    private long count;
    private @Nullable IOException failure;

    /**
     * Reads the head at once. {@code source} is never closed, since it may go on to another entry.
     *
     * @param listed what a zip's directory says of these bytes; the library does not check them against it
     */
    SalvagingInputStream(InputStream source, @Nullable ZipEntry listed) throws IOException {
        this(source, listed, null, null);
    }

    private SalvagingInputStream(
            InputStream source,
            @Nullable ZipEntry listed,
            @Nullable SalvagingInputStream outer,
            @Nullable IOException failure)
            throws IOException {
        this.source = source;
        this.listed = listed;
        this.outer = outer;
        this.failure = failure;
        this.head = readNBytes(Adapter.HEAD_BYTES);
    }

    /** What this stream expands to. To be closed, which frees the inflater. */
    SalvagingInputStream expanded(CompressionFormat compression) throws IOException {
        try {
            return new SalvagingInputStream(compression.expand(this), null, this, null);
        } catch (IOException e) {
            return new SalvagingInputStream(InputStream.nullInputStream(), null, this, e);
        }
    }

    /** The first bytes, which reading also gives. */
    byte[] head() {
        return head;
    }

    /** Makes the head longer, before anything else is read. */
    byte[] readAhead(int bytes) throws IOException {
        head = readNBytes(bytes);
        replayed = 0;
        return head;
    }

    /** The size that a zip's directory gives, which may be false; else 0. */
    long promisedBytes() {
        return listed == null ? 0 : listed.getSize();
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (replayed < head.length) {
            int some = Math.min(length, head.length - replayed);
            System.arraycopy(head, replayed, into, offset, some);
            replayed += some;
            return some;
        }
        try {
            return failure != null ? -1 : readChecked(into, offset, length);
        } catch (IOException e) {
            failure = e;
            return -1;
        } catch (RuntimeException e) {
            // The Zstandard library reports bad data so.
            failure = new IOException(e.getMessage(), e);
            return -1;
        }
    }

    private int readChecked(byte[] into, int offset, int length) throws IOException {
        int read = source.read(into, offset, length);
        if (read >= 0) {
            count += read;
            if (listed != null) {
                crc.update(into, offset, read);
            }
        } else if (listed != null && listed.getCrc() != crc.getValue()) {
            throw new ZipException("wrong checksum");
        }
        return read;
    }

    @Nullable
    UnpackFault fault() {
        UnpackFault around = outer == null ? null : outer.fault();
        if (around != null || failure == null) {
            return around;
        }
        String expanded = Wording.count(count, "byte");
        // A zip that has its directory is whole, so an entry of it that ends early is damaged.
        if (failure instanceof EOFException && listed == null) {
            return new UnpackFault(
                    outer == null ? Problem.Place.WHOLE_FILE : new Problem.Offset(outer.count),
                    Problem.Severity.CUT,
                    "the compressed data is cut short, after expanding to " + expanded);
        }
        return new UnpackFault(
                Problem.Place.WHOLE_FILE,
                Problem.Severity.DAMAGE,
                "the compressed data is damaged (" + IoErrorText.reason(failure) + ", after expanding to " + expanded
                        + "), so no value in it can be trusted");
    }

    @Override
    public void close() throws IOException {
        if (outer != null) {
            source.close();
        }
    }
}
