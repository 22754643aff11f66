package dev.rollscope.adapters.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.rollscope.adapters.support.ColumnOrKeyRole;
import dev.rollscope.adapters.support.text.LogLineReader;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table's header row, which may have lines of a title above it.
 *
 * @param bodyOffset where the next line starts
 * @param line counted from 1
 * @param sample the first rows below it
 */
record CsvHeader(char separator, List<String> names, int bodyOffset, int line, List<List<String>> sample) {
    private static final int MAX_TITLE_LINES = 50;

    private static final String SEPARATORS = ",;\t";
    private static final int SAMPLE_ROWS = 200;
    private static final int MAX_ROW_CHARACTERS = 1 << 20;
    private static final Pattern LINE = Pattern.compile("([^\\r\\n]*+)(\\r\\n?|\\n|\\z)");

    static CsvReader.CsvReaderBuilder reader(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .allowExtraCharsAfterClosingQuote(true)
                .maxBufferSize(MAX_ROW_CHARACTERS);
    }

    /** The header is the last line that names a frame column, before the first line with a number in that column. */
    static Optional<CsvHeader> find(byte[] head) {
        Matcher lines = LINE.matcher(new String(head, ISO_8859_1)).region(LogLineReader.startOfText(head), head.length);
        CsvHeader found = null;
        int others = 0;
        for (int line = 1; others <= MAX_TITLE_LINES && lines.lookingAt() && lines.end() > lines.start(); line++) {
            String text = new String(head, lines.start(1), lines.end(1) - lines.start(1), UTF_8);
            if (found != null && found.isRow(cells(text, found.separator))) {
                return Optional.of(found.withSample(head));
            }
            CsvHeader candidate = of(text, lines.end(), line);
            others += text.isBlank() ? 0 : 1;
            found = candidate != null ? candidate : found;
            lines.region(lines.end(), head.length);
        }
        // A peer that crashed at once leaves only the header, or the start of a row.
        return Optional.ofNullable(found).map(header -> header.withSample(head)).filter(CsvHeader::hasNoOtherText);
    }

    private static @Nullable CsvHeader of(String text, int end, int line) {
        if (text.isBlank()
                || text.contains("\0")
                || "{[<".indexOf(text.stripLeading().charAt(0)) >= 0) {
            return null;
        }
        return SEPARATORS
                .chars()
                .filter(separator -> text.indexOf(separator) >= 0)
                .mapToObj(separator ->
                        new CsvHeader((char) separator, cells(text, (char) separator), end, line, List.of()))
                .filter(header -> header.names.size() > 1 && ColumnOrKeyRole.FRAME.bestIndexIn(header.names) >= 0)
                .max(Comparator.comparingInt(header -> header.names.size()))
                .map(header -> new CsvHeader(header.separator, distinct(header.names), end, line, List.of()))
                .orElse(null);
    }

    /** A second {@code x} becomes {@code x#2}. An unnamed first column stays so: pandas and R number the rows there. */
    private static List<String> distinct(List<String> names) {
        StructValue.Builder distinct = StructValue.builder();
        for (int at = 0; at < names.size(); at++) {
            distinct.add(at > 0 && names.get(at).isEmpty() ? "column " + (at + 1) : names.get(at), Value.NULL);
        }
        return distinct.build().keys();
    }

    private static List<String> cells(String line, char separator) {
        List<String> cells =
                new ArrayList<>(rows(line, separator).stream().findFirst().orElse(List.of()));
        while (!cells.isEmpty() && cells.getLast().isEmpty()) {
            cells.removeLast();
        }
        return cells;
    }

    private static List<List<String>> rows(String text, char separator) {
        try {
            return reader(separator).ofCsvRecord(text).stream()
                    .limit(SAMPLE_ROWS)
                    .map(row -> row.getFields().stream()
                            .map(CsvColumnRoles::trimCell)
                            .toList())
                    .toList();
        } catch (CsvParseException _) {
            return List.of();
        }
    }

    private boolean isRow(List<String> cells) {
        int frame = ColumnOrKeyRole.FRAME.bestIndexIn(names);
        return frame < cells.size() && CsvNumberStyle.frame(cells.get(frame)).isPresent();
    }

    private CsvHeader withSample(byte[] head) {
        String body = new String(head, bodyOffset, head.length - bodyOffset, UTF_8).replace("\0", "");
        return new CsvHeader(separator, names, bodyOffset, line, rows(body, separator));
    }

    private boolean hasNoOtherText() {
        return sample.stream().flatMap(List::stream).noneMatch(cell -> cell.contains(" ")) && sample.size() <= 1;
    }

    /** The distinct values of a column in the complete rows of the sample. */
    Set<String> values(int column) {
        return sample.stream()
                .filter(row -> row.size() >= names.size() && isRow(row))
                .map(row -> row.get(column))
                .collect(Collectors.toSet());
    }
}
