package dev.rollscope.adapters.table;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.adapters.support.Scalars;
import dev.rollscope.adapters.support.dump.Dumps;
import dev.rollscope.adapters.support.dump.Lines;
import dev.rollscope.adapters.support.dump.Passage;
import dev.rollscope.adapters.support.dump.Role;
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
final class Table {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private final LogFile file;
    private final Heading heading;
    private final Columns columns;
    private final Numerals numerals;
    private final boolean decimalHashes;
    private final int[] compared;
    private final int[] attributes;
    private final long seed;

    private Table(LogFile file, Heading heading, Columns columns, Reading reading) {
        this.file = file;
        this.heading = heading;
        this.columns = columns;
        numerals = Numerals.of(heading);
        decimalHashes = columns.hash() >= 0
                && heading.values(columns.hash()).stream().allMatch(hash -> hash.matches("-?[1-9][0-9]{0,39}|0|"));
        compared = columns.compared(reading.ignored());
        attributes = columns.attributes().stream().mapToInt(Integer::intValue).toArray();
        HashStream64 stream = HASHER.hashStream().putString(numerals.name()).putChar(heading.separator());
        Arrays.stream(compared).forEach(at -> stream.putString(columns.names().get(at)));
        seed = stream.getAsLong();
    }

    /** The tables of one reading, whose columns are matched up by name. */
    static List<Table> of(List<LogFile> files, Reading reading) {
        List<Map.Entry<LogFile, Heading>> headed = Dumps.index(files, reading, file -> {
            Heading heading = Heading.find(file.head()).orElseThrow(() -> new IOException(Passage.CHANGED));
            String fault = heading.names().size() > Columns.MAX
                    ? "the table has more columns than the limit of " + Columns.MAX
                    : null;
            if (fault != null) {
                reading.report(file.problem(new Problem.Line(heading.line()), Problem.Severity.UNREADABLE, fault));
            }
            return fault == null ? Map.entry(file, heading) : null;
        });
        Map<String, String> spellings = new HashMap<>();
        // By name: how many tables with a column "player" have it.
        Map<String, Integer> perPlayer = new HashMap<>();
        for (Map.Entry<LogFile, Heading> each : headed) {
            // Of two spellings, the same one whichever file comes first.
            each.getValue()
                    .names()
                    .forEach(name -> spellings.merge(folded(name), name, (a, b) -> a.compareTo(b) > 0 ? a : b));
            if (Role.PLAYER.in(each.getValue().names()) >= 0) {
                foldedNames(each.getValue()).forEach(name -> perPlayer.merge(name, 1, Integer::sum));
            }
        }
        List<Columns> all = headed.stream()
                .map(each -> Columns.of(
                        each.getValue(),
                        each.getKey().origin(0).location().getLast(),
                        respelt(each.getValue(), spellings),
                        sharesMostColumns(each.getValue(), perPlayer)))
                .toList();
        List<Columns> ofState = IntStream.range(0, all.size())
                .filter(at -> !all.get(at).holdsInputs()
                        && !headed.get(at).getValue().sample().isEmpty())
                .mapToObj(all::get)
                .toList();
        Map<String, Long> holders = ofState.stream()
                .flatMap(columns -> columns.attributeNames().stream())
                .collect(Collectors.groupingBy(Function.identity(), TreeMap::new, Collectors.counting()));
        return IntStream.range(0, all.size())
                .mapToObj(at -> beside(
                        ofState.size() > 1 ? holders : Map.of(),
                        headed.get(at).getKey(),
                        headed.get(at).getValue(),
                        all.get(at),
                        reading))
                .filter(Objects::nonNull)
                .toList();
    }

    private static boolean sharesMostColumns(Heading heading, Map<String, Integer> tablesByName) {
        List<String> own = heading.names().stream()
                .filter(name -> Role.of(name) == null)
                .map(Table::folded)
                .toList();
        return 2
                        * own.stream()
                                .filter(name -> tablesByName.getOrDefault(name, 0) > 1)
                                .count()
                >= own.size();
    }

    /** A column is compared between the tables that have it. That another lacks it is no difference between the peers. */
    private static @Nullable Table beside(
            Map<String, Long> holders, LogFile file, Heading heading, Columns columns, Reading reading) {
        if (columns.holdsInputs()) {
            return new Table(file, heading, columns, reading);
        }
        Set<String> own = new LinkedHashSet<>(columns.attributeNames());
        List<String> unshared =
                own.stream().filter(name -> holders.getOrDefault(name, 0L) == 1).toList();
        List<String> lacking = holders.entrySet().stream()
                .filter(column -> column.getValue() > 1 && !own.contains(column.getKey()))
                .map(Map.Entry::getKey)
                .toList();
        if (unshared.stream().anyMatch(Lines::isGarbled)) {
            reading.report(file.problem(
                    new Problem.Line(heading.line()), Problem.Severity.UNREADABLE, "the header is not UTF-8"));
            return null;
        }
        if (!unshared.isEmpty()) {
            String message = "columns that another table lacks are not compared: " + String.join(", ", unshared);
            Dumps.report(reading, file, Problem.Severity.NOTE, message);
        }
        return new Table(file, heading, columns.beside(unshared, lacking), reading);
    }

    /** Where two of a table's own names differ only in case or in underscores and spaces, those count. */
    private static List<String> respelt(Heading heading, Map<String, String> spellings) {
        List<String> names = heading.names();
        return foldedNames(heading).size() < new HashSet<>(names).size()
                ? names
                : names.stream()
                        .map(name -> spellings.getOrDefault(folded(name), name))
                        .toList();
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT).replace("_", "").replace(" ", "");
    }

    private static Set<String> foldedNames(Heading heading) {
        return heading.names().stream().map(Table::folded).collect(Collectors.toSet());
    }

    LogFile file() {
        return file;
    }

    Heading heading() {
        return heading;
    }

    Columns columns() {
        return columns;
    }

    Value value(String cell) throws MalformedException {
        return numerals.value(cell, heading.separator());
    }

    @Nullable
    Hash hash(String cell) {
        if (decimalHashes && Scalars.number(cell) instanceof Value.Int(long number)) {
            return new Hash.Int(number);
        }
        return cell.isEmpty() ? null : Scalars.hash(cell);
    }

    /** Of all that is compared in a row. One without an entity is top-level state, which other ignore rules cover. */
    long digest(List<String> row) {
        String entity = Columns.cell(row, columns.entity());
        long digest = chain(chain(seed, entity), Columns.cell(row, columns.hash()));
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
