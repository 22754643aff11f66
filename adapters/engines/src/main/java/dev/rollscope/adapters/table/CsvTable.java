package dev.rollscope.adapters.table;

import static dev.rollscope.adapters.support.DumpRecordingFactory.report;
import static dev.rollscope.adapters.table.CsvColumnRoles.cell;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.adapters.support.ColumnOrKeyRole;
import dev.rollscope.adapters.support.DumpRecordingFactory;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One table file: its header, the roles of its columns, and how its cells are parsed and digested. */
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

    private record Opened(LogFile file, CsvHeader header) {}

    /** Opens tables together, so that their columns can be matched by name. */
    static List<CsvTable> openAll(List<LogFile> files, Reading reading) {
        List<Opened> opened = DumpRecordingFactory.index(files, reading, file -> open(file, reading));
        Map<String, String> spellings = new HashMap<>();
        // For each column, how many of the tables with a column "player" have it.
        Map<String, Integer> playerTables = new HashMap<>();
        for (Opened each : opened) {
            // The choice between two spellings must not depend on the order of the files.
            for (String name : each.header.names()) {
                spellings.merge(folded(name), name, BinaryOperator.maxBy(Comparator.naturalOrder()));
            }
            if (ColumnOrKeyRole.PLAYER.bestIndexIn(each.header.names()) >= 0) {
                foldedNames(each.header).forEach(name -> playerTables.merge(name, 1, Integer::sum));
            }
        }
        List<CsvColumnRoles> roles = new ArrayList<>();
        // For each attribute, how many of the tables of state have it.
        Map<String, Integer> holders = new TreeMap<>();
        int stateTables = 0;
        for (Opened each : opened) {
            String fileName = each.file.origin(0).location().getLast();
            List<String> names = withSharedSpellings(each.header, spellings);
            roles.add(CsvColumnRoles.of(each.header, fileName, names, sharesMostColumns(each.header, playerTables)));
            if (!roles.getLast().holdsInputs() && !each.header.sample().isEmpty()) {
                roles.getLast().attributeNames().forEach(name -> holders.merge(name, 1, Integer::sum));
                stateTables++;
            }
        }
        Map<String, Integer> shared = stateTables > 1 ? holders : Map.of();
        return IntStream.range(0, opened.size())
                .mapToObj(at -> withSharedColumns(opened.get(at), roles.get(at), shared, reading))
                .filter(Objects::nonNull)
                .toList();
    }

    private static @Nullable Opened open(LogFile file, Reading reading) throws IOException {
        CsvHeader header = CsvHeader.find(file.head()).orElseThrow(() -> new IOException(LogLineRange.CHANGED));
        Opened opened = new Opened(file, header);
        if (header.names().size() > CsvColumnRoles.MAX) {
            refuse(opened, "the table has more columns than the limit of " + CsvColumnRoles.MAX, reading);
            return null;
        }
        return opened;
    }

    private static void refuse(Opened table, String cause, Reading reading) {
        reading.report(table.file.problem(new Problem.Line(table.header.line()), Problem.Severity.UNREADABLE, cause));
    }

    private static boolean sharesMostColumns(CsvHeader header, Map<String, Integer> tablesByName) {
        List<String> own = header.names().stream()
                .filter(name -> ColumnOrKeyRole.of(name) == null)
                .toList();
        long shared = own.stream()
                .filter(name -> tablesByName.getOrDefault(folded(name), 0) > 1)
                .count();
        return 2 * shared >= own.size();
    }

    /** A column is compared only between the tables that have it. A missing column is not a desync. */
    private static @Nullable CsvTable withSharedColumns(
            Opened table, CsvColumnRoles columns, Map<String, Integer> holders, Reading reading) {
        if (columns.holdsInputs()) {
            return new CsvTable(table.file, table.header, columns, reading);
        }
        Set<String> own = new LinkedHashSet<>(columns.attributeNames());
        List<String> unshared =
                own.stream().filter(name -> holders.getOrDefault(name, 0) == 1).toList();
        List<String> missing = holders.keySet().stream()
                .filter(name -> holders.getOrDefault(name, 0) > 1 && !own.contains(name))
                .toList();
        if (unshared.stream().anyMatch(DumpLineReader::isGarbled)) {
            refuse(table, "the header is not UTF-8", reading);
            return null;
        }
        if (!unshared.isEmpty()) {
            String message = "columns that another table lacks are not compared: " + String.join(", ", unshared);
            report(reading, table.file, Problem.Severity.NOTE, message);
        }
        return new CsvTable(table.file, table.header, columns.withUnshared(unshared, missing), reading);
    }

    /** Case, underscores and spaces do not count in a name, unless they tell two of this table's own columns apart. */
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

    CsvHeader header() {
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

    /** Digests the compared cells of a row. In a row without an entity that is all of them: its paths are different. */
    long digest(List<String> row) {
        String entity = cell(row, columns.entity());
        long digest = chain(chain(seed, entity), cell(row, columns.hash()));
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
