package dev.rollscope.adapters.support.text;

import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** Splits a UTF-8 file into lines, skipping blank ones, byte-order marks and zeros at the end of the file. */
public final class LogLineReader {
    public static final int MAX_LINE_BYTES = 32 << 20;

    /** The cause to report for a line past the limit. */
    public static final String TOO_LONG = "the line is longer than the limit of " + (MAX_LINE_BYTES >> 20) + " MB";

    /** The cause to report for a file that {@link #hasOnlyCarriageReturns}. */
    public static final String CARRIAGE_RETURNS = "its lines end in a bare carriage return; save it with LF or CRLF";

    private static final int CHUNK_BYTES = 256 << 10;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    public interface Listener {
        void line(LogLine line);

        /** A line past {@link #MAX_LINE_BYTES} was skipped without being held in memory. By default, reading fails. */
        default void tooLong(long number) throws IOException {
            throw new IOException(TOO_LONG + " (line " + number + ")");
        }

        /** Called after the last line of each chunk, which is a good moment to publish. */
        default void chunkDone() {}
    }

    private final LogFile file;
    private final Reading reading;
    private final Listener listener;
    private byte[] buffer;
    private long number;
    private long position;

    public LogLineReader(LogFile file, Reading reading, Listener listener) {
        this(file, reading, listener, file.size());
    }

    private LogLineReader(LogFile file, Reading reading, Listener listener, long bytes) {
        this.file = file;
        this.reading = reading;
        this.listener = listener;
        this.buffer = new byte[Math.clamp(bytes, 1, CHUNK_BYTES)];
    }

    /** Delivers every line in order, and counts the whole file towards the reading's progress. */
    public static void read(LogFile file, Reading reading, Listener listener) throws IOException {
        new LogLineReader(file, reading, listener).readTo(false);
    }

    /** Delivers the lines between two offsets again, numbered from {@code number}, without counting progress. */
    public static void reread(LogFile file, long from, long to, long number, Listener listener) throws IOException {
        LogLineReader reader = new LogLineReader(file, new Reading(List.of()), listener, to - from);
        reader.position = from;
        reader.number = number - 1;
        reader.readUpTo(to);
    }

    /** Where the text starts: after a byte-order mark. */
    public static int startOfText(byte[] head) {
        int length = BYTE_ORDER_MARK.length;
        return Arrays.equals(head, 0, Math.min(head.length, length), BYTE_ORDER_MARK, 0, length) ? length : 0;
    }

    /** Where the text ends: before the zeros that a power cut leaves. */
    public static long endOfText(LogFile file, Reading reading) throws IOException {
        return new LogLineReader(file, reading, _ -> {}).endAfter(character -> character != 0);
    }

    /** For a file that is still being written: delivers the lines completed since the last call. */
    public void readAppended() throws IOException {
        readTo(true);
    }

    private void readTo(boolean lastWholeLine) throws IOException {
        if (buffer.length < Math.min(file.size(), CHUNK_BYTES)) {
            buffer = new byte[CHUNK_BYTES];
        }
        long end = endAfter(lastWholeLine ? character -> character == '\n' : character -> character != 0);
        readUpTo(end);
        reading.advance(file.size() - end);
    }

    private void readUpTo(long end) throws IOException {
        while (position < end) {
            int filled = fill(position, end);
            long consumed = split(position, filled, position + filled == end);
            if (consumed == 0) {
                consumed = growOrSkip(position, end);
            }
            position += consumed;
            listener.chunkDone();
            reading.advance(consumed);
        }
    }

    /** The position after the last byte that {@code counts} accepts. A power cut leaves a file ending in zeros. */
    private long endAfter(IntPredicate counts) throws IOException {
        long end = file.size();
        while (end > position) {
            reading.checkCancelled();
            long start = Math.max(position, end - buffer.length);
            for (int at = fill(start, end); at > 0; at--) {
                if (counts.test(buffer[at - 1])) {
                    return start + at;
                }
            }
            end = start;
        }
        return position;
    }

    private int fill(long position, long end) throws IOException {
        int wanted = (int) Math.min(buffer.length, end - position);
        if (file.read(position, buffer, 0, wanted) < wanted) {
            throw new IOException("the file became shorter while it was being read");
        }
        return wanted;
    }

    /** Delivers the whole lines in the buffer, and returns how many bytes they took. */
    private int split(long position, int filled, boolean lastChunk) {
        int from = 0;
        while (from < filled) {
            int newline = FastByteSearch.indexOf(buffer, from, filled, '\n');
            if (newline < 0) {
                if (!lastChunk) {
                    return from;
                }
                emit(position, from, filled, false);
                return filled;
            }
            emit(position, from, newline, true);
            from = newline + 1;
        }
        return from;
    }

    private void emit(long position, int from, int to, boolean terminated) {
        number++;
        // Concatenated files can have a byte-order mark at the start of any line.
        int markEnd = Math.min(to, from + BYTE_ORDER_MARK.length);
        if (Arrays.equals(buffer, from, markEnd, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length)) {
            from = markEnd;
        }
        while (to > from && (buffer[to - 1] == '\r' || buffer[to - 1] == ' ' || buffer[to - 1] == '\t')) {
            to--;
        }
        if (to > from) {
            listener.line(new LogLine(buffer, from, to, number, position + from, terminated));
        }
    }

    /** Measures a line that overflows the buffer before making room for it, and returns how many bytes it skipped. */
    private long growOrSkip(long start, long end) throws IOException {
        long length = endOfLine(start + buffer.length, end) - start;
        if (length > MAX_LINE_BYTES) {
            listener.tooLong(++number);
            return Math.min(length + 1, end - start);
        }
        buffer = new byte[(int) Math.min(length + length / 4, MAX_LINE_BYTES + 1)];
        return 0;
    }

    private long endOfLine(long position, long end) throws IOException {
        for (; position < end; position += buffer.length) {
            reading.checkCancelled();
            int newline = FastByteSearch.indexOf(buffer, 0, fill(position, end), '\n');
            if (newline >= 0) {
                return position + newline;
            }
        }
        return end;
    }

    /** Whether the lines of a file end in a bare carriage return, which this reader does not split at. */
    public static boolean hasOnlyCarriageReturns(byte[] head) {
        return FastByteSearch.indexOf(head, 0, head.length, '\n') < 0
                && FastByteSearch.indexOf(head, 0, head.length - 1, '\r') >= 0;
    }
}
