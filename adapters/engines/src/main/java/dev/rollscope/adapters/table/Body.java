package dev.rollscope.adapters.table;

import dev.rollscope.adapters.support.LineReader;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;
import java.io.IOException;
import java.io.InputStream;

/** The bytes below a table's header. It remembers where lines start, since a CSV parser tells only their numbers. */
final class Body extends InputStream {
    private final LogFile file;
    private final Reading reading;
    private final long end;
    private final LongArrayFIFOQueue starts = new LongArrayFIFOQueue();
    private long position;
    private long firstKnownLine = 1;
    private byte last = '\n';

    Body(Table table, Reading reading) throws IOException {
        this.file = table.file();
        this.reading = reading;
        position = table.heading().bodyOffset();
        end = Math.max(position, LineReader.endOfText(file, reading));
        reading.advance(file.size() - (end - position));
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = file.read(position, into, offset, (int) Math.min(length, end - position));
        if (count == 0 && length > 0) {
            return -1;
        }
        byte before = last;
        for (int at = 0; at < count; at++) {
            byte next = into[offset + at];
            if (before == '\n' || (before == '\r' && next != '\n')) {
                starts.enqueue(position + at);
            }
            before = next;
        }
        last = before;
        position += count;
        reading.advance(count);
        return count;
    }

    /** For lines counted from 1 below the header, asked for in order. */
    long startOf(long line) {
        for (; firstKnownLine < line; firstKnownLine++) {
            starts.dequeueLong();
        }
        return starts.firstLong();
    }

    long end() {
        return end;
    }

    boolean isTerminated() {
        return last == '\n' || last == '\r';
    }
}
