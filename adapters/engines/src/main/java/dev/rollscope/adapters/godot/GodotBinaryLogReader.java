package dev.rollscope.adapters.godot;

import dev.rollscope.adapters.godot.container.GodotCompressedFile;
import dev.rollscope.adapters.godot.container.GodotDecompressedWindow;
import dev.rollscope.adapters.godot.container.LittleEndianBytes;
import dev.rollscope.adapters.godot.recording.GodotLogEntry;
import dev.rollscope.adapters.godot.recording.GodotMatchSplitter;
import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.adapters.godot.variant.GodotRecordException;
import dev.rollscope.adapters.godot.variant.GodotVariantType;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.Reading;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits the decompressed stream of a binary log into records. After damage it searches for the next that parses. */
final class GodotBinaryLogReader {
    private static final int MAX_RECORD_BYTES = 32 << 20;

    /** A longer record is loaded in steps and checked on the way, since its stated length may be damaged. */
    private static final int TRUSTED_RECORD_BYTES = 256 << 10;

    /** Each record starts with its length and the header of a Dictionary. */
    private static final int PREFIX_BYTES = 8;

    private static final int PUBLISH_BYTES = 256 << 10;

    private final GodotCompressedFile container;
    private final GodotDecompressedWindow buffer;
    private final Reading reading;
    private final GodotMatchSplitter matches;
    private @Nullable GodotRecordParser parser;
    private long position;
    private boolean searching;
    private long countedBytes;

    GodotBinaryLogReader(GodotCompressedFile container, Reading reading, GodotMatchSplitter matches) {
        this.container = container;
        this.buffer = new GodotDecompressedWindow(container);
        this.reading = reading;
        this.matches = matches;
    }

    void read() throws IOException {
        long fileSize = container.file().size();
        while (readRecord() || recover()) {
            long offset = Math.min(container.offsetOf(buffer.nextBlock()), fileSize);
            if (offset - countedBytes >= PUBLISH_BYTES) {
                matches.publish();
                reading.advance(offset - countedBytes);
                countedBytes = offset;
            }
        }
        reading.advance(fileSize - countedBytes);
        if (container.isClosed()) {
            matches.closed();
        } else {
            matches.cut(new Problem.Offset(fileSize), "the file is cut short; its whole blocks were read");
        }
    }

    /** Reads one record, or skips four bytes that do not start one. Returns false if the bytes run out first. */
    private boolean readRecord() throws IOException {
        if (buffer.load(position, PREFIX_BYTES) < PREFIX_BYTES) {
            return false;
        }
        int length = LittleEndianBytes.intAt(buffer.bytes(), buffer.indexOf(position));
        GodotRecordParser candidate = parserFor(LittleEndianBytes.intAt(buffer.bytes(), buffer.indexOf(position) + 4));
        if (candidate == null || length < PREFIX_BYTES || length > MAX_RECORD_BYTES || length % 4 != 0) {
            reject(
                    candidate == null
                            ? "it is not a Dictionary"
                            : "its length is impossible or above the limit of 32 MB");
            return true;
        }
        try {
            long body = position + Integer.BYTES;
            if (!load(candidate, body, length)) {
                return false;
            }
            GodotLogEntry entry = candidate.parse(buffer, body, length);
            parser = candidate;
            searching = false;
            matches.accept(entry, candidate.dialect(), container.placeOf(position));
            position = body + length;
        } catch (GodotRecordException e) {
            reject(e.getMessage());
        }
        return true;
    }

    /** Godot 3 and 4 have different type ids for a Dictionary, so the first record that parses tells the version. */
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
            int loaded = buffer.load(body, wanted);
            if (loaded == length) {
                return true;
            }
            candidate.checkUnfinished(buffer, body, loaded);
            if (loaded < wanted) {
                return false;
            }
        }
    }

    private void reject(@Nullable String cause) {
        if (!searching) {
            matches.damaged(container.placeOf(position), "a record is damaged: " + cause);
        }
        searching = true;
        position += Integer.BYTES;
    }

    /** Called when the bytes run out. Skips a bad block, if that was the reason, and returns whether to read on. */
    private boolean recover() {
        int block = buffer.nextBlock();
        if (block == container.blocks()) {
            if (position < container.positionOf(block)) {
                reject("it runs past the end of the log");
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
        position = (buffer.skipBadBlock() + 3) & ~3L;
        return true;
    }
}
