package dev.rollscope.adapters.table;

import dev.rollscope.adapters.support.text.LogLineReader;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Queue;

/** The bytes below a table's header. It notes where each line starts, since the CSV parser gives only line numbers. */
final class CsvBodyStream extends InputStream {
    /** An offset, and a running checksum of the body up to it. Two of them show whether the bytes between changed. */
    record Position(long offset, int sum) {}

    private final LogFile file;
    private final Reading reading;
    private final long end;
    private final Queue<Position> starts = new ArrayDeque<>();
    private long position;
    private long firstKnownLine = 1;
    private byte last = '\n';
    private int sum;

    CsvBodyStream(CsvTable table, Reading reading) throws IOException {
        this.file = table.file();
        this.reading = reading;
        position = table.header().bodyOffset();
        end = Math.max(position, LogLineReader.endOfText(file, reading));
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
        int running = sum;
        for (int at = 0; at < count; at++) {
            byte next = into[offset + at];
            if (before == '\n' || (before == '\r' && next != '\n')) {
                starts.add(new Position(position + at, running));
            }
            before = next;
            running = extend(running, next);
        }
        last = before;
        sum = running;
        position += count;
        reading.advance(count);
        return count;
    }

    /** Lines count from 1 below the header, and must be asked for in order. */
    Position startOf(long line) {
        for (; firstKnownLine < line; firstKnownLine++) {
            starts.remove();
        }
        return starts.element();
    }

    Position end() {
        return new Position(end, sum);
    }

    static int extend(int sum, byte next) {
        return 31 * sum + next;
    }

    boolean isTerminated() {
        return last == '\n' || last == '\r';
    }
}
