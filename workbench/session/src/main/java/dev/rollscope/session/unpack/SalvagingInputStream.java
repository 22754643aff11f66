package dev.rollscope.session.unpack;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.unpack.DetectedFile.Fault;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Turns a read failure into the end of the stream and remembers it, so that the data before the damage is kept. */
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
     * Reads the head at once. {@code source} is never closed, since more entries may follow in it.
     *
     * @param listed the entry in a zip's directory, whose checksum {@code ZipFile} does not verify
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

    /** This stream, decompressed. Close the result to free the decompressor. */
    SalvagingInputStream expanded(CompressionFormat compression) throws IOException {
        try {
            return new SalvagingInputStream(compression.expand(this), null, this, null);
        } catch (IOException e) {
            return new SalvagingInputStream(InputStream.nullInputStream(), null, this, e);
        }
    }

    /** The first bytes. Reading the stream returns them too. */
    byte[] head() {
        return head;
    }

    /** Makes the head longer, before anything else is read. */
    byte[] readAhead(int bytes) throws IOException {
        head = readNBytes(bytes);
        replayed = 0;
        return head;
    }

    /** The size according to a zip's directory, which may be false; 0 outside a zip. */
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
            // The Zstandard library throws unchecked exceptions for bad data.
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
    Fault fault() {
        Fault around = outer == null ? null : outer.fault();
        if (around != null || failure == null) {
            return around;
        }
        String expanded = MessagePhrases.count(count, "byte");
        // A zip with a directory was not truncated, so an entry that ends early is damaged.
        if (failure instanceof EOFException && listed == null) {
            return new Fault(
                    outer == null ? Problem.Place.WHOLE_FILE : new Problem.Offset(outer.count),
                    Problem.Severity.CUT,
                    "the compressed data is cut short, after expanding to " + expanded);
        }
        return new Fault(
                Problem.Place.WHOLE_FILE,
                Problem.Severity.DAMAGE,
                "the compressed data is damaged (" + UserException.reason(failure) + ", after expanding to " + expanded
                        + "), so no value in it can be trusted");
    }

    @Override
    public void close() throws IOException {
        if (outer != null) {
            source.close();
        }
    }
}
