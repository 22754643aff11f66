package dev.rollscope.adapters.rollscope;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.support.Line;
import dev.rollscope.adapters.support.LineReader;
import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.adapters.support.Words;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Picks the records out of an engine's console log, where each may stand behind a prefix and among other lines. */
final class ConsoleLog implements LineReader.Listener {
    /** Of Unity and of logcat. */
    private static final Pattern BANNER = Pattern.compile(
            "^(Initialize engine version: \\d|--------- beginning of (main|system|crash|kernel))", Pattern.MULTILINE);

    private static final Set<Field> RESULTS =
            Set.of(Field.HASH, Field.CHECKSUM, Field.STATE, Field.PATCH, Field.BLOB, Field.INPUTS);
    private static final int STRAY_LINES_OF_A_DAMAGED_LOG = 2;

    private final LineReader.Listener records;
    private final Members members = new Members();
    private long otherLines;

    ConsoleLog(LineReader.Listener records) {
        this.records = records;
    }

    /** Whether a file that starts so is a console's, and not a plain log with a stray line or two. */
    static boolean begins(String head) {
        List<String> lines =
                head.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
        // A plain log pays for no more than this, and a JSON document holds no console.
        if (lines.stream().allMatch(line -> line.startsWith("{"))
                || lines.getFirst().matches("\\{|\\[\\s*([\\[{].*)?")) {
            return false;
        }
        Members members = new Members();
        int records = 0;
        int prefixed = 0;
        int prose = 0;
        for (String text : lines) {
            byte[] bytes = text.getBytes(UTF_8);
            Line record = recordIn(new Line(bytes, 0, bytes.length, 0, 0, true), members);
            if (record != null && !members.foreignTo(RecordType.PASS).contains("log_type")) {
                records++;
                prefixed += record.from() > 0 ? 1 : 0;
            } else if (isProse(text)) {
                prose++;
            }
        }
        boolean amongProse = prose > STRAY_LINES_OF_A_DAMAGED_LOG && (prose >= records || isProse(lines.getFirst()));
        return (records > 0 && hasBanner(head)) || (records > 1 && (2 * prefixed > records || amongProse));
    }

    /** Whether two lines hold a pass with a result, wherever they stand. The items of a JSON list end in commas. */
    static boolean holdsRecords(byte[] text) {
        Members members = new Members();
        int records = 0;
        int from = Words.indexOf(text, 0, text.length, '{');
        while (from >= 0 && records < 2) {
            int end = Words.indexOf(text, from, text.length, '\n');
            if (end < 0) {
                break;
            }
            int last = text[end - 1] == '\r' ? end - 1 : end;
            boolean isPass = text[last - 1] != ','
                    && recordIn(new Line(text, from, last, 0, 0, true), members) != null
                    && members.has(Field.FRAME)
                    && RESULTS.stream().anyMatch(members::has);
            records += isPass ? 1 : 0;
            from = Words.indexOf(text, end, text.length, '{');
        }
        return records == 2;
    }

    static boolean hasBanner(String head) {
        return BANNER.matcher(head).find();
    }

    private static boolean isProse(String line) {
        return line.chars().noneMatch(character -> character == '"' || character == '{' || character == 0);
    }

    @Override
    public void line(Line line) {
        Line record = recordIn(line, members);
        if (record != null) {
            records.line(record);
        } else if (Words.indexOf(line.buffer(), line.from(), line.to(), '\0') >= 0) {
            // Zeros may stand where records were, which the reader of those reports.
            records.line(line);
        } else {
            otherLines++;
        }
    }

    /** The part of a line that is a record, sound or not; null if it holds none. */
    private static @Nullable Line recordIn(Line line, Members members) {
        for (int at = brace(line, line.from()); at >= 0; at = brace(line, at + 1)) {
            if (opensObject(line, at)) {
                return recordAt(part(line, at, line.to()), members);
            }
        }
        return null;
    }

    private static int brace(Line line, int from) {
        return Words.indexOf(line.buffer(), from, line.to(), '{');
    }

    private static boolean opensObject(Line line, int brace) {
        int at = brace + 1;
        while (at < line.to() && line.buffer()[at] == ' ') {
            at++;
        }
        return at < line.to() && line.buffer()[at] == '"';
    }

    private static @Nullable Line recordAt(Line rest, Members members) {
        try {
            members.scan(rest, null);
            return isRecord(members, true) ? rest : null;
        } catch (MalformedException _) {
            return isRecord(members, false) ? withoutSuffix(rest, members) : null;
        }
    }

    /** A console may add a colour code or the caller's name. Where another record follows, two threads wrote at once. */
    private static Line withoutSuffix(Line rest, Members members) {
        try {
            int end = members.json().endOfValue(rest.from());
            return brace(rest, end) < 0 ? part(rest, rest.from(), end) : rest;
        } catch (MalformedException _) {
            return rest;
        }
    }

    /** The game may print other JSON too, even with a frame number. */
    private static boolean isRecord(Members members, boolean whole) {
        RecordType type = members.legibleType();
        if (type == null) {
            return false;
        }
        int foreign = members.foreignTo(type).size();
        if (type != RecordType.PASS) {
            boolean needsFrame = type.has(Field.FRAME) && type != RecordType.MARK && type != RecordType.METRIC;
            return needsFrame ? (members.has(Field.FRAME) || (!whole && foreign == 0)) : members.knownCount() > foreign;
        }
        boolean hasResult = RESULTS.stream().anyMatch(members::has);
        return members.has(Field.FRAME) ? (hasResult || foreign == 0) : (!whole && hasResult && foreign == 0);
    }

    private static Line part(Line line, int from, int to) {
        return new Line(line.buffer(), from, to, line.number(), line.offset() + from - line.from(), line.terminated());
    }

    long otherLines() {
        return otherLines;
    }

    @Override
    public void tooLong(long number) {
        records.tooLong(number);
    }

    @Override
    public void chunkDone() {
        records.chunkDone();
    }
}
