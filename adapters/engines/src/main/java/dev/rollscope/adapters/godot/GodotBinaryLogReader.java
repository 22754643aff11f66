package dev.rollscope.adapters.godot;

import dev.rollscope.adapters.godot.container.GodotCompressedFile;
import dev.rollscope.adapters.godot.container.GodotStreamBuffer;
import dev.rollscope.adapters.godot.container.LittleEndianBytes;
import dev.rollscope.adapters.godot.recording.GodotLogEntry;
import dev.rollscope.adapters.godot.recording.GodotMatchSplitter;
import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.adapters.godot.variant.GodotRecordException;
import dev.rollscope.adapters.godot.variant.GodotVariantType;
import dev.rollscope.model.Problem;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits a container's stream into records, and after damage searches for the next one that parses. */
final class GodotBinaryLogReader {
    private static final int MAX_RECORD_BYTES = 32 << 20;

    /** A longer record is loaded only as far as its content bears its length out. */
    private static final int TRUSTED_RECORD_BYTES = 256 << 10;

    /** A record's length and its Dictionary's header. */
    private static final int PREFIX_BYTES = 8;

    private static final int PUBLISH_BYTES = 256 << 10;

    private final GodotCompressedFile container;
    private final GodotStreamBuffer window;
    private final Reading reading;
    private final GodotMatchSplitter matches;
    private @Nullable GodotRecordParser parser;
    private long position;
    private boolean searching;
    private long countedBytes;

    private GodotBinaryLogReader(GodotCompressedFile container, Reading reading, GodotMatchSplitter splitter) {
        this.container = container;
        this.window = new GodotStreamBuffer(container);
        this.reading = reading;
        this.matches = splitter;
    }

    static void read(LogFile file, Reading reading, GodotMatchSplitter splitter)
            throws IOException, UnreadableException {
        new GodotBinaryLogReader(GodotCompressedFile.open(file, reading), reading, splitter).readRecords();
    }

    private void readRecords() throws IOException {
        while (readRecord() || recover()) {
            long offset = Math.min(
                    container.offsetOf(window.nextBlock()), container.file().size());
            if (offset - countedBytes >= PUBLISH_BYTES) {
                matches.publish();
                reading.advance(offset - countedBytes);
                countedBytes = offset;
            }
        }
        reading.advance(container.file().size() - countedBytes);
        if (container.isClosed()) {
            matches.closed();
        } else {
            matches.cut(
                    new Problem.Offset(container.file().size()), "the file is cut short; its whole blocks were read");
        }
    }

    /** Moves past one record, or one word of something else. False when the bytes run out first. */
    private boolean readRecord() throws IOException {
        if (window.load(position, PREFIX_BYTES) < PREFIX_BYTES) {
            return false;
        }
        int length = LittleEndianBytes.intAt(window.bytes(), window.indexOf(position));
        GodotRecordParser candidate = parserFor(LittleEndianBytes.intAt(window.bytes(), window.indexOf(position) + 4));
        if (candidate == null || length < PREFIX_BYTES || length > MAX_RECORD_BYTES || length % 4 != 0) {
            reject(new GodotRecordException(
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
            GodotLogEntry entry = candidate.parse(window, body, length);
            parser = candidate;
            searching = false;
            matches.accept(entry, candidate.dialect(), container.placeOf(position));
            position = body + length;
        } catch (GodotRecordException e) {
            reject(e);
        }
        return true;
    }

    /** The first record that parses decides the engine, by its id for a Dictionary. */
    private @Nullable GodotRecordParser parserFor(int header) {
        if (parser != null) {
            return header == GodotVariantType.DICTIONARY.id(parser.dialect()) ? parser : null;
        }
        for (GodotLogDialect dialect : List.of(GodotLogDialect.GODOT_3, GodotLogDialect.GODOT_4)) {
            if (header == GodotVariantType.DICTIONARY.id(dialect)) {
                return new GodotRecordParser(container, dialect);
            }
        }
        return null;
    }

    private boolean load(GodotRecordParser candidate, long body, int length) throws IOException, GodotRecordException {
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

    private void reject(GodotRecordException cause) {
        if (!searching) {
            matches.damaged(container.placeOf(position), cause.describe());
        }
        searching = true;
        position += Integer.BYTES;
    }

    /** Deals with what made the bytes run out, and says whether there is more to read. */
    private boolean recover() {
        int block = window.nextBlock();
        if (block == container.blocks()) {
            if (position < container.positionOf(block)) {
                reject(new GodotRecordException("it runs past the end of the log"));
            }
            return false;
        }
        if (container.isCutAt(block)) {
            return false;
        }
        if (!searching) {
            matches.damaged(container.placeOf(container.positionOf(block)), "a block does not decompress");
        }
        searching = true;
        position = (window.skipBadBlock() + 3) & ~3L;
        return true;
    }
}
