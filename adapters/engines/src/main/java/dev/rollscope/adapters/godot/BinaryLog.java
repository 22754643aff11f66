package dev.rollscope.adapters.godot;

import dev.rollscope.model.Problem;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits a container's stream into records, and after damage searches for the next one that parses. */
final class BinaryLog {
    private static final int MAX_RECORD_BYTES = 32 << 20;

    /** A longer record is loaded only as far as its content bears its length out. */
    private static final int TRUSTED_RECORD_BYTES = 256 << 10;

    /** A record's length and its Dictionary's header. */
    private static final int PREFIX_BYTES = 8;

    private static final int PUBLISH_BYTES = 256 << 10;

    private final Container container;
    private final StreamWindow window;
    private final Reading reading;
    private final Transcript transcript;
    private @Nullable RecordParser parser;
    private long position;
    private boolean searching;
    private long countedBytes;

    private BinaryLog(Container container, Reading reading, Transcript transcript) {
        this.container = container;
        this.window = new StreamWindow(container);
        this.reading = reading;
        this.transcript = transcript;
    }

    static void read(LogFile file, Reading reading, Transcript transcript) throws IOException, UnreadableException {
        new BinaryLog(Container.open(file, reading), reading, transcript).readRecords();
    }

    private void readRecords() throws IOException {
        while (readRecord() || passObstacle()) {
            long offset = Math.min(
                    container.offsetOf(window.nextBlock()), container.file().size());
            if (offset - countedBytes >= PUBLISH_BYTES) {
                transcript.publish();
                reading.advance(offset - countedBytes);
                countedBytes = offset;
            }
        }
        reading.advance(container.file().size() - countedBytes);
        if (container.isClosed()) {
            transcript.closed();
        } else {
            transcript.cut(
                    new Problem.Offset(container.file().size()), "the file is cut short; its whole blocks were read");
        }
    }

    /** Moves past one record, or one word of something else. False when the bytes run out first. */
    private boolean readRecord() throws IOException {
        if (window.load(position, PREFIX_BYTES) < PREFIX_BYTES) {
            return false;
        }
        int length = LittleEndian.intAt(window.bytes(), window.indexOf(position));
        RecordParser candidate = parserFor(LittleEndian.intAt(window.bytes(), window.indexOf(position) + 4));
        if (candidate == null || length < PREFIX_BYTES || length > MAX_RECORD_BYTES || length % 4 != 0) {
            reject(new BadRecordException(
                    candidate == null
                            ? "it is not a Dictionary"
                            : "its length is impossible or above the limit of 32 MB"));
            return true;
        }
        try {
            long body = position + Integer.BYTES;
            if (!load(candidate, body, length)) {
                return false;
            }
            Entry entry = candidate.parse(window, body, length);
            parser = candidate;
            searching = false;
            transcript.accept(entry, candidate.dialect(), container.placeOf(position));
            position = body + length;
        } catch (BadRecordException e) {
            reject(e);
        }
        return true;
    }

    /** The first record that parses decides the engine, by its id for a Dictionary. */
    private @Nullable RecordParser parserFor(int header) {
        if (parser != null) {
            return header == VariantType.DICTIONARY.id(parser.dialect()) ? parser : null;
        }
        for (Dialect dialect : List.of(Dialect.GODOT_3, Dialect.GODOT_4)) {
            if (header == VariantType.DICTIONARY.id(dialect)) {
                return new RecordParser(container, dialect);
            }
        }
        return null;
    }

    private boolean load(RecordParser candidate, long body, int length) throws IOException, BadRecordException {
        for (int wanted = Math.min(length, TRUSTED_RECORD_BYTES); ; wanted = Math.min(length, 4 * wanted)) {
            int loaded = window.load(body, wanted);
            if (loaded == length) {
                return true;
            }
            candidate.checkUnfinished(window, body, loaded);
            if (loaded < wanted) {
                return false;
            }
        }
    }

    private void reject(BadRecordException cause) {
        if (!searching) {
            transcript.damaged(container.placeOf(position), cause.describe());
        }
        searching = true;
        position += Integer.BYTES;
    }

    /** Deals with what made the bytes run out, and says whether there is more to read. */
    private boolean passObstacle() {
        int block = window.nextBlock();
        if (block == container.blocks()) {
            if (position < container.positionOf(block)) {
                reject(new BadRecordException("it runs past the end of the log"));
            }
            return false;
        }
        if (container.isCutAt(block)) {
            return false;
        }
        if (!searching) {
            transcript.damaged(container.placeOf(container.positionOf(block)), "a block does not decompress");
        }
        searching = true;
        position = (window.skipBadBlock() + 3) & ~3L;
        return true;
    }
}
