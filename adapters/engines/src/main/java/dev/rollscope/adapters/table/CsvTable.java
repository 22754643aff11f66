package dev.rollscope.adapters.table;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.FieldRole;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.adapters.support.json.PrintedValueParser;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One file, and how its rows are to be read. */
final class CsvTable {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private final LogFile file;
    private final CsvHeader header;
    private final CsvColumnRoles columns;
    private final CsvNumberStyle numberStyle;
    private final boolean decimalHashes;
    private final int[] compared;
    private final int[] attributes;
    private final long seed;

    private CsvTable(LogFile file, CsvHeader header, CsvColumnRoles columns, Reading reading) {
        this.file = file;
        this.header = header;
        this.columns = columns;
        numberStyle = CsvNumberStyle.of(header);
        decimalHashes = columns.hash() >= 0
                && header.values(columns.hash()).stream().allMatch(hash -> hash.matches("-?[1-9][0-9]{0,39}|0|"));
        compared = columns.compared(reading.ignored());
        attributes = columns.attributes().stream().mapToInt(Integer::intValue).toArray();
        HashStream64 stream = HASHER.hashStream().putString(numberStyle.name()).putChar(header.separator());
        Arrays.stream(compared).forEach(at -> stream.putString(columns.names().get(at)));
        seed = stream.getAsLong();
    }

    /** The tables of one reading, whose columns are matched up by name. */
    static List<CsvTable> of(List<LogFile> files, Reading reading) {
        List<Map.Entry<LogFile, CsvHeader>> headed = DumpRecordingFactory.index(files, reading, file -> {
            CsvHeader header = CsvHeader.find(file.head()).orElseThrow(() -> new IOException(LogLineRange.CHANGED));
            String fault = header.names().size() > CsvColumnRoles.MAX
                    ? "the table has more columns than the limit of " + CsvColumnRoles.MAX
                    : null;
            if (fault != null) {
                reading.report(file.problem(new Problem.Line(header.line()), Problem.Severity.UNREADABLE, fault));
            }
            return fault == null ? Map.entry(file, header) : null;
        });
        Map<String, String> spellings = new HashMap<>();
        // By name: how many tables with a column "player" have it.
        Map<String, Integer> perPlayer = new HashMap<>();
        for (Map.Entry<LogFile, CsvHeader> each : headed) {
            // Of two spellings, the same one whichever file comes first.
            each.getValue()
                    .names()
                    .forEach(name -> spellings.merge(folded(name), name, (a, b) -> a.compareTo(b) > 0 ? a : b));
            if (FieldRole.PLAYER.bestIndexIn(each.getValue().names()) >= 0) {
                foldedNames(each.getValue()).forEach(name -> perPlayer.merge(name, 1, Integer::sum));
            }
        }
        List<CsvColumnRoles> all = headed.stream()
                .map(each -> CsvColumnRoles.of(
                        each.getValue(),
                        each.getKey().origin(0).location().getLast(),
                        withSharedSpellings(each.getValue(), spellings),
                        sharesMostColumns(each.getValue(), perPlayer)))
                .toList();
        List<CsvColumnRoles> ofState = IntStream.range(0, all.size())
                .filter(at -> !all.get(at).holdsInputs()
                        && !headed.get(at).getValue().sample().isEmpty())
                .mapToObj(all::get)
                .toList();
        Map<String, Long> holders = ofState.stream()
                .flatMap(columns -> columns.attributeNames().stream())
                .collect(Collectors.groupingBy(Function.identity(), TreeMap::new, Collectors.counting()));
        return IntStream.range(0, all.size())
                .mapToObj(at -> withSharedColumns(
                        ofState.size() > 1 ? holders : Map.of(),
                        headed.get(at).getKey(),
                        headed.get(at).getValue(),
                        all.get(at),
                        reading))
                .filter(Objects::nonNull)
                .toList();
    }

    private static boolean sharesMostColumns(CsvHeader header, Map<String, Integer> tablesByName) {
        List<String> own = header.names().stream()
                .filter(name -> FieldRole.of(name) == null)
                .map(CsvTable::folded)
                .toList();
        return 2
                        * own.stream()
                                .filter(name -> tablesByName.getOrDefault(name, 0) > 1)
                                .count()
                >= own.size();
    }

    /** A column is compared between the tables that have it. That another lacks it is no difference between the peers. */
    private static @Nullable CsvTable withSharedColumns(
            Map<String, Long> holders, LogFile file, CsvHeader header, CsvColumnRoles columns, Reading reading) {
        if (columns.holdsInputs()) {
            return new CsvTable(file, header, columns, reading);
        }
        Set<String> own = new LinkedHashSet<>(columns.attributeNames());
        List<String> unshared =
                own.stream().filter(name -> holders.getOrDefault(name, 0L) == 1).toList();
        List<String> lacking = holders.entrySet().stream()
                .filter(column -> column.getValue() > 1 && !own.contains(column.getKey()))
                .map(Map.Entry::getKey)
                .toList();
        if (unshared.stream().anyMatch(DumpLineReader::isGarbled)) {
            reading.report(file.problem(
                    new Problem.Line(header.line()), Problem.Severity.UNREADABLE, "the header is not UTF-8"));
            return null;
        }
        if (!unshared.isEmpty()) {
            String message = "columns that another table lacks are not compared: " + String.join(", ", unshared);
            DumpRecordingFactory.report(reading, file, Problem.Severity.NOTE, message);
        }
        return new CsvTable(file, header, columns.withUnshared(unshared, lacking), reading);
    }

    /** Where two of a table's own names differ only in case or in underscores and spaces, those count. */
    private static List<String> withSharedSpellings(CsvHeader header, Map<String, String> spellings) {
        List<String> names = header.names();
        return foldedNames(header).size() < new HashSet<>(names).size()
                ? names
                : names.stream()
                        .map(name -> spellings.getOrDefault(folded(name), name))
                        .toList();
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT).replace("_", "").replace(" ", "");
    }

    private static Set<String> foldedNames(CsvHeader header) {
        return header.names().stream().map(CsvTable::folded).collect(Collectors.toSet());
    }

    LogFile file() {
        return file;
    }

    CsvHeader heading() {
        return header;
    }

    CsvColumnRoles columns() {
        return columns;
    }

    Value value(String cell) throws MalformedTextException {
        return numberStyle.value(cell, header.separator());
    }

    @Nullable
    Hash hash(String cell) {
        if (decimalHashes && PrintedValueParser.number(cell) instanceof Value.Int(long number)) {
            return new Hash.Int(number);
        }
        return cell.isEmpty() ? null : PrintedValueParser.hash(cell);
    }

    /** Of all that is compared in a row. One without an entity is top-level state, which other ignore rules cover. */
    long digest(List<String> row) {
        String entity = CsvColumnRoles.cell(row, columns.entity());
        long digest = chain(chain(seed, entity), CsvColumnRoles.cell(row, columns.hash()));
        for (int column : entity.isEmpty() && columns.entity() >= 0 ? attributes : compared) {
            digest = chain(digest, row.get(column));
        }
        return digest;
    }

    private static long chain(long digest, String cell) {
        return HASHER.hashLongLongToLong(digest, HASHER.hashCharsToLong(cell));
    }

    Problem problem(long line, Problem.Severity severity, String message) {
        return file.problem(new Problem.Line(line), severity, message);
    }
}
