package dev.rollscope.adapters.loose;

import dev.rollscope.adapters.support.ColumnOrKeyRole;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.dump.IndentedTextParser;
import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.adapters.support.json.PrintedValueParser;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.FormatDetectionScore;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Recognises and indexes a dump of indented {@code key: value} lines. */
final class TextDumpIndexer {
    private static final int PROBED_LINES = 400;
    private static final int PROBED_BYTES = 4 << 10;

    /** Up to four words, but not the time of day with which a line of an ordinary log starts. */
    private static final Pattern KEY = Pattern.compile("(?![0-9]+[-:/])[^\\s<#\\[][^\\s]*+( [^\\s]++){0,3}");

    private static final Pattern NUMBERS = Pattern.compile("[(\\[\"]?-?[0-9][^\\s]*+(\\s++[-0-9][^\\s]*+)*+");
    private static final Pattern QUOTES = Pattern.compile("^\"|\"$");
    private static final Pattern JSON_INSIDE = Pattern.compile("(?m)^\\{\\s*+(//.*\\s*+)?\"");

    private final LogLineRange.Builder lines;
    private final StructValue.Builder fields = StructValue.builder();
    /** Keys such as "player" that look like metadata but hold state, because they recur or have lines beneath them. */
    private final Set<String> stateKeys = new HashSet<>();

    private final Set<String> seenKeys = new HashSet<>();
    private @Nullable String lastKey;
    private @Nullable String frameKey;
    private int contentLines;
    private boolean mayBeTitled;
    private long secondFrameLine;
    private boolean tabs;
    private boolean spaces;

    private TextDumpIndexer(LogFile file) {
        lines = new LogLineRange.Builder(file);
    }

    /** Text resembles a dump if nearly every line has a key, and some value is a number. */
    static Optional<FormatDetectionScore> resemblance(byte[] head, boolean numbered) {
        List<String> lines = DumpLineReader.first(head, PROBED_LINES).stream()
                .filter(line -> !IndentedTextParser.isFiller(line))
                .toList();
        // JSON after a comment or in a code fence would pass for text, and differ from its peers in every comma.
        String start = String.join("\n", DumpLineReader.first(head, 8));
        if (JSON_INSIDE.matcher(start).find()) {
            return Optional.empty();
        }
        Set<String> keys = new LinkedHashSet<>();
        StructValue.Builder fields = StructValue.builder();
        int keyed = 0;
        int prose = 0;
        boolean anyNumber = false;
        for (int at = 0; at < lines.size(); at++) {
            String text = lines.get(at).strip();
            text = text.startsWith("- ") ? text.substring(2).strip() : text;
            int end = IndentedTextParser.endOfKey(text);
            String key = text.substring(0, Math.max(end, 0)).strip();
            if (keys.contains(key) || KEY.matcher(key).matches()) {
                keys.add(key);
                keyed++;
                anyNumber = anyNumber || NUMBERS.matcher(valueAfter(end, text)).matches();
                addMetadata(lines.get(at), fields);
            } else if (at > 0 && at + 1 < lines.size() && !isItemOrHeading(lines.get(at), lines.get(at + 1))) {
                prose++;
            }
        }
        LooseStateDumpMetadata metadata = new LooseStateDumpMetadata(fields.build());
        boolean hasFrame = numbered || metadata.frame().isPresent();
        // Text does not show a cut, so any dump with a frame may be only the start of one.
        boolean partial = hasFrame || head.length == Adapter.HEAD_BYTES || lines.size() == PROBED_LINES;
        return anyNumber && (keys.size() > 1 || hasFrame) && 4 * prose <= keyed && isText(head)
                ? Optional.of(metadata.resemblance(keys.stream(), numbered, partial))
                : Optional.empty();
    }

    private static boolean isText(byte[] head) {
        return IntStream.range(0, Math.min(head.length, PROBED_BYTES)).noneMatch(at -> head[at] > 0 && head[at] < '\t');
    }

    private static String valueAfter(int endOfKey, String line) {
        return IndentedTextParser.withoutComment(line.substring(endOfKey + 1)
                .replace(IndentedTextParser.NO_BREAK_SPACE, ' ')
                .strip());
    }

    private static boolean isItemOrHeading(String line, String next) {
        return line.strip().startsWith("- ") || indentation(next) > indentation(line);
    }

    private static int indentation(String line) {
        return line.length() - line.stripLeading().length();
    }

    /** If the line is metadata, adds it and returns its key. A hash stays text, since its digits may be hex. */
    private static @Nullable String addMetadata(String line, StructValue.Builder fields) {
        int end =
                Character.isWhitespace(line.charAt(0)) || line.startsWith("-") ? -1 : IndentedTextParser.endOfKey(line);
        String key = end > 0 ? line.substring(0, end).strip() : null;
        if (key == null || !LooseStateDumpMetadata.isMetadataKey(key)) {
            return null;
        }
        String text = QUOTES.matcher(valueAfter(end, line)).replaceAll("");
        if (text.isEmpty() || "[{(".indexOf(text.charAt(0)) >= 0) {
            return null;
        }
        fields.put(key, ColumnOrKeyRole.FRAME.matches(key) ? PrintedValueParser.parse(text) : new Value.Text(text));
        return key;
    }

    static @Nullable LooseStateDumpFile index(LogFile file, Reading reading) throws IOException {
        TextDumpIndexer dump = new TextDumpIndexer(file);
        DumpLineReader.read(file, reading, dump::line);
        if (dump.secondFrameLine > 0) {
            String cause = "a second frame begins here; write each dump to a file of its own,"
                    + " or as a line of the Rollscope log";
            reading.report(file.problem(new Problem.Line(dump.secondFrameLine), Problem.Severity.UNREADABLE, cause));
            return null;
        }
        LooseStateDumpMetadata metadata = new LooseStateDumpMetadata(dump.fields.build()).without(dump.stateKeys);
        TextDumpState state = new TextDumpState(dump.lines.build(), dump.contentLines, metadata);
        return new LooseStateDumpFile(file, metadata, state, dump.tabs && dump.spaces);
    }

    private void line(LogLine line) {
        lines.add(line);
        byte first = line.buffer()[line.from()];
        tabs |= first == '\t';
        spaces |= first == ' ';
        boolean indented = first == ' ' || first == '\t';
        if (lastKey != null && !IndentedTextParser.isFiller(line)) {
            if (indented) {
                stateKeys.add(lastKey);
            }
            lastKey = null;
        }
        if (indented && contentLines > 1) {
            contentLines += IndentedTextParser.isFiller(line) ? 0 : 1;
            return;
        }
        String text = DumpLineReader.text(line);
        if (IndentedTextParser.isFiller(text)) {
            return;
        }
        if (++contentLines == 2 && mayBeTitled && !indented) {
            fields.put(LooseStateDumpMetadata.TITLE, Value.TRUE);
        }
        mayBeTitled = contentLines == 1 && IndentedTextParser.endOfKey(text) < 0 && !text.startsWith("- ");
        String key = addMetadata(text, fields);
        lastKey = key;
        if (key != null && !seenKeys.add(key)) {
            stateKeys.add(key);
        }
        if (key != null && ColumnOrKeyRole.FRAME.matches(key) && frameKey == null) {
            frameKey = key;
        } else if (key != null && key.equals(frameKey) && secondFrameLine == 0) {
            secondFrameLine = line.number();
        }
    }
}
