package dev.rollscope.adapters.slippi;

import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Reads a replay from start to end, through a buffer that is large enough for any one event. */
final class SlippiEventCursor {
    private static final int WINDOW_BYTES = 128 << 10;

    private final LogFile file;
    private final Reading reading;
    private final ByteBuffer window;
    private long windowStart;
    private int filled;
    private int at;

    SlippiEventCursor(LogFile file, Reading reading) {
        this.file = file;
        this.reading = reading;
        window = ByteBuffer.allocate((int) Math.min(WINDOW_BYTES, file.size()));
    }

    /** Whether the file has this many more bytes. If so, they are in the buffer afterwards. */
    boolean has(int count) throws IOException {
        if (at + count > filled && windowStart + filled < file.size()) {
            reading.advance(at);
            windowStart += at;
            at = 0;
            filled = file.read(windowStart, window.array(), 0, window.capacity());
        }
        return at + count <= filled;
    }

    long position() {
        return windowStart + at;
    }

    void skip(int count) {
        at += count;
    }

    int u8(int offset) {
        return Byte.toUnsignedInt(window.get(at + offset));
    }

    int i32(int offset) {
        return window.getInt(at + offset);
    }

    float f32(int offset) {
        return window.getFloat(at + offset);
    }

    /** Valid until the next call of {@link #has}. */
    ByteBuffer slice(int offset, int length) {
        return window.slice(at + offset, length);
    }

    byte[] array() {
        return window.array();
    }

    /** Where the cursor stands in {@link #array}. */
    int index() {
        return at;
    }

    /** Counts the rest of the file as read. */
    void finish() {
        reading.advance(file.size() - windowStart);
    }
}
