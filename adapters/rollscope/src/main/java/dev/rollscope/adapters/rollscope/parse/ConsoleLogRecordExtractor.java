package dev.rollscope.adapters.rollscope.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.rollscope.schema.NativeField;
import dev.rollscope.adapters.rollscope.schema.NativeRecordType;
import dev.rollscope.adapters.support.text.FastByteSearch;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.LogLineReader;
import dev.rollscope.adapters.support.text.MalformedTextException;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Picks the records out of an engine's console log, where they may have a prefix and be mixed with other lines. */
public final class ConsoleLogRecordExtractor implements LogLineReader.Listener {
    /** The opening lines of Unity's log and of logcat. */
    private static final Pattern BANNER = Pattern.compile(
            "^(Initialize engine version: \\d|--------- beginning of (main|system|crash|kernel))", Pattern.MULTILINE);

    private static final Set<NativeField> RESULTS =
            NativeField.withKeys("hash checksum state patch blob stateDelta inputs");
    private static final int STRAY_LINES_OF_A_DAMAGED_LOG = 2;

    private final LogLineReader.Listener records;
    private final NativeRecordFieldLocator scanner = new NativeRecordFieldLocator();
    private long otherLines;

    public ConsoleLogRecordExtractor(LogLineReader.Listener records) {
        this.records = records;
    }

    /** Whether this is the head of a console log, and not of a plain log with a stray line or two. */
    public static boolean isConsoleLog(String head) {
        List<String> lines =
                head.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
        // Quickly rule out plain logs and JSON documents.
        if (lines.stream().allMatch(line -> line.startsWith("{"))
                || lines.getFirst().matches("\\{|\\[\\s*([\\[{].*)?")) {
            return false;
        }
        NativeRecordFieldLocator scanner = new NativeRecordFieldLocator();
        int records = 0;
        int prefixed = 0;
        int prose = 0;
        for (String text : lines) {
            byte[] bytes = text.getBytes(UTF_8);
            LogLine record = recordIn(new LogLine(bytes, 0, bytes.length, 0, 0, true), scanner);
            if (record != null && !scanner.unknownKeys(NativeRecordType.PASS).contains("log_type")) {
                records++;
                prefixed += record.from() > 0 ? 1 : 0;
            } else if (isProse(text)) {
                prose++;
            }
        }
        boolean amongProse = prose > STRAY_LINES_OF_A_DAMAGED_LOG && (prose >= records || isProse(lines.getFirst()));
        return (records > 0 && hasBanner(head)) || (records > 1 && (2 * prefixed > records || amongProse));
    }

    /** Whether any two lines hold a pass with a result. Lines ending in a comma are list items and do not count. */
    public static boolean holdsRecords(byte[] text) {
        NativeRecordFieldLocator scanner = new NativeRecordFieldLocator();
        int records = 0;
        int from = FastByteSearch.indexOf(text, 0, text.length, '{');
        while (from >= 0 && records < 2) {
            int end = FastByteSearch.indexOf(text, from, text.length, '\n');
            if (end < 0) {
                break;
            }
            int last = text[end - 1] == '\r' ? end - 1 : end;
            boolean isPass = text[last - 1] != ','
                    && recordIn(new LogLine(text, from, last, 0, 0, true), scanner) != null
                    && scanner.has(NativeField.FRAME)
                    && RESULTS.stream().anyMatch(scanner::has);
            records += isPass ? 1 : 0;
            from = FastByteSearch.indexOf(text, end, text.length, '{');
        }
        return records == 2;
    }

    public static boolean hasBanner(String head) {
        return BANNER.matcher(head).find();
    }

    private static boolean isProse(String line) {
        return line.chars().noneMatch(character -> character == '"' || character == '{' || character == 0);
    }

    @Override
    public void line(LogLine line) {
        LogLine record = recordIn(line, scanner);
        if (record != null) {
            records.line(record);
        } else if (FastByteSearch.indexOf(line.buffer(), line.from(), line.to(), '\0') >= 0) {
            // Zeros may have overwritten records, so the indexer must see the line and report it.
            records.line(line);
        } else {
            otherLines++;
        }
    }

    /** The part of a line that is a record, valid or not; null if it holds none. */
    private static @Nullable LogLine recordIn(LogLine line, NativeRecordFieldLocator scanner) {
        for (int at = brace(line, line.from()); at >= 0; at = brace(line, at + 1)) {
            if (opensObject(line, at)) {
                return recordAt(part(line, at, line.to()), scanner);
            }
        }
        return null;
    }

    private static int brace(LogLine line, int from) {
        return FastByteSearch.indexOf(line.buffer(), from, line.to(), '{');
    }

    private static boolean opensObject(LogLine line, int brace) {
        int at = brace + 1;
        while (at < line.to() && line.buffer()[at] == ' ') {
            at++;
        }
        return at < line.to() && line.buffer()[at] == '"';
    }

    private static @Nullable LogLine recordAt(LogLine rest, NativeRecordFieldLocator scanner) {
        try {
            scanner.scan(rest, null);
            return isRecord(scanner, true) ? rest : null;
        } catch (MalformedTextException _) {
            return isRecord(scanner, false) ? withoutSuffix(rest, scanner) : null;
        }
    }

    /** Drops a trailing colour code or caller's name. A second record is damage from two threads, and is kept. */
    private static LogLine withoutSuffix(LogLine rest, NativeRecordFieldLocator scanner) {
        try {
            int end = scanner.json().endOfValue(rest.from());
            return brace(rest, end) < 0 ? part(rest, rest.from(), end) : rest;
        } catch (MalformedTextException _) {
            return rest;
        }
    }

    /** The game may print other JSON too, even with a frame number. */
    private static boolean isRecord(NativeRecordFieldLocator scanner, boolean whole) {
        NativeRecordType type = scanner.typeIfReadable();
        if (type == null) {
            return false;
        }
        int foreign = scanner.unknownKeys(type).size();
        if (type != NativeRecordType.PASS) {
            boolean needsFrame =
                    type.has(NativeField.FRAME) && type != NativeRecordType.MARK && type != NativeRecordType.METRIC;
            return needsFrame
                    ? (scanner.has(NativeField.FRAME) || (!whole && foreign == 0))
                    : scanner.knownCount() > foreign;
        }
        boolean hasResult = RESULTS.stream().anyMatch(scanner::has);
        return scanner.has(NativeField.FRAME) ? (hasResult || foreign == 0) : (!whole && hasResult && foreign == 0);
    }

    private static LogLine part(LogLine line, int from, int to) {
        return new LogLine(
                line.buffer(), from, to, line.number(), line.offset() + from - line.from(), line.terminated());
    }

    public long otherLines() {
        return otherLines;
    }

    @Override
    public void tooLong(long number) throws IOException {
        records.tooLong(number);
    }

    @Override
    public void chunkDone() {
        records.chunkDone();
    }
}
