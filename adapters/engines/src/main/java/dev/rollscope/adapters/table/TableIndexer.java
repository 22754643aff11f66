package dev.rollscope.adapters.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.rollscope.adapters.support.LostState;
import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.adapters.support.dump.Dumps;
import dev.rollscope.adapters.support.dump.Lines;
import dev.rollscope.adapters.support.dump.Role;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Goes through a table once, and finds each peer's stretches of rows. */
final class TableIndexer {
    /** What a spreadsheet makes of a long number. */
    private static final Pattern ROUNDED = Pattern.compile("-?[0-9]([.,][0-9]+[eE]\\+?|[eE]\\+)[0-9]+");

    /** What a spreadsheet makes of a cell that it takes for a formula, such as "-nan". */
    private static final Set<String> SPREADSHEET_ERRORS =
            Set.of("#NAME?", "#VALUE!", "#N/A", "#REF!", "#DIV/0!", "#NUM!");

    /** Of a peer in a match. Each is compared with the others. */
    private static final int MAX_LOGS = 4_000;

    private final Table table;
    private final Columns columns;
    private final Reading reading;
    private final Map<Owner, PeerSorter> peers = new LinkedHashMap<>();

    /** Rows that are no data. Whether they are damage or a footer shows only by what follows. */
    private final List<Problem> suspects = new ArrayList<>();

    private boolean suspectsAreWords = true;
    private @Nullable StateRef lostAtStart;
    private @Nullable PeerSorter latest;
    private String frameCell = "";
    private OptionalLong frame = OptionalLong.empty();

    private record Owner(String match, String peer) {}

    private TableIndexer(Table table, Reading reading) {
        this.table = table;
        this.columns = table.columns();
        this.reading = reading;
    }

    static List<PeerRows> index(Table table, Reading reading) throws IOException {
        TableIndexer indexer = new TableIndexer(table, reading);
        try {
            boolean terminated = indexer.readRows();
            return indexer.finish(terminated);
        } catch (MalformedException e) {
            Dumps.report(reading, table.file(), Problem.Severity.UNREADABLE, e.reason());
            return List.of();
        }
    }

    /** Each row waits for the next, which shows where it ends. Returns whether the last has its line ending. */
    private boolean readRows() throws IOException, MalformedException {
        Body body = new Body(table, reading);
        Heading heading = table.heading();
        CsvRecord waiting = null;
        Body.Mark from = body.end();
        try (var rows = Heading.reader(heading.separator()).ofCsvRecord(new InputStreamReader(body, UTF_8))) {
            for (CsvRecord row : rows) {
                Body.Mark start = body.startOf(row.getStartingLineNumber());
                if (waiting != null) {
                    row(waiting, from, start, true);
                }
                waiting = row;
                from = start;
            }
        } catch (UncheckedIOException | CsvParseException e) {
            reading.checkCancelled();
            throw new MalformedException(why(e) + ", somewhere after line "
                    + (heading.line() + (waiting == null ? 0 : waiting.getStartingLineNumber() - 1)));
        }
        return waiting == null || row(waiting, from, body.end(), body.isTerminated()) || body.isTerminated();
    }

    private static String why(RuntimeException e) throws IOException {

        if (e.getCause() instanceof IOException cause) {
            throw cause;
        }
        return "a quote is never closed, or a row is longer than the limit of 1 MB";
    }

    /** Returns whether it was left out. */
    private boolean row(CsvRecord record, Body.Mark from, Body.Mark to, boolean terminated) throws MalformedException {
        List<String> row = record.getFields();
        long line = table.heading().line() + record.getStartingLineNumber();
        String cell = Columns.cell(row, columns.frame());
        if (!cell.equals(frameCell)) {
            frameCell = cell;
            frame = Numerals.frame(cell);
        }
        if (frame.isEmpty() && saysNothing(row, cell)) {
            return true;
        }
        Owner owner = ownerOf(row);
        String fault = isGarbledOnce(owner) ? "the name of the row's peer or match is not UTF-8" : faultIn(row);
        boolean words = frame.isEmpty()
                && !cell.contains("\0")
                && !cell.matches("[-+]?[0-9].*")
                && (terminated || !cell.isEmpty());
        if (!terminated && !words && (fault != null || losesItsPlace(owner))) {
            Problem cut = table.problem(line, Problem.Severity.CUT, "the last row is cut short");
            reading.report(cut);
            boolean frameIsWhole = frame.isPresent() && columns.frame() + 1 < row.size();
            peers.values().forEach(peer -> peer.cut(frameIsWhole ? frame : OptionalLong.empty(), line));
        } else if (fault != null) {
            suspectsAreWords &= words;
            if (suspects.size() <= Reading.LISTED_PROBLEMS_PER_FILE) {
                suspects.add(table.problem(line, Problem.Severity.DAMAGE, fault));
            }
        } else {
            judgeSuspects(peers.isEmpty());
            latest = peers.computeIfAbsent(owner, _ -> new PeerSorter(table));
            checkCount(peers.size());
            latest.add(frame.orElseThrow(), row, table.digest(row), from, to, line);
            return false;
        }
        return true;
    }

    /** A name in another encoding recurs. Damage does not, and would take the row from its peer. */
    private boolean isGarbledOnce(Owner owner) {
        return (Lines.isGarbled(owner.peer) || Lines.isGarbled(owner.match))
                && !peers.containsKey(owner)
                && table.heading().sample().stream()
                                .map(this::ownerOf)
                                .filter(owner::equals)
                                .count()
                        < 2;
    }

    private Owner ownerOf(List<String> row) {
        return new Owner(Columns.cell(row, columns.match()), Columns.cell(row, columns.peer()));
    }

    /** An empty row, a comment, or the header again. */
    private boolean saysNothing(List<String> row, String frameCell) {
        return row.stream().allMatch(String::isBlank)
                || row.getFirst().startsWith("#")
                || Role.FRAME.isNamed(frameCell);
    }

    private @Nullable String faultIn(List<String> row) {
        int width = columns.names().size();
        for (int at = 0; at < row.size(); at++) {
            if (row.get(at).indexOf('\0') >= 0) {
                return "the row is overwritten with zeros";
            }
            // Fewer such bytes are a name in another encoding. This many could have taken the place of a whole row.
            if (Lines.isGarbled(row.get(at)) && row.get(at).contains("\uFFFD".repeat(width + 1))) {
                return "the row is not UTF-8 (save the table as CSV UTF-8)";
            }
        }
        if (frame.isEmpty()) {
            return "the row's frame is not a whole number: " + Json.brief(new Value.Text(frameCell), 40);
        }
        if (row.size() < width
                || (row.size() > width
                        && !row.subList(width, row.size()).stream().allMatch(String::isBlank))) {
            return "the row has " + row.size() + " cells, and the header " + width;
        }
        String hash = Columns.cell(row, columns.hash());
        if (Lines.isGarbled(hash)) {
            return "the hash is not UTF-8";
        }
        for (int at = 0; at < hash.length(); at++) {
            if (hash.charAt(at) < ' ') {
                return "the hash holds a control character";
            }
        }
        for (String cell : row) {
            if (cell.startsWith("#") && SPREADSHEET_ERRORS.contains(cell)) {
                return "a spreadsheet has put " + cell + " in place of a value";
            }
        }
        boolean marked = hash.indexOf('+') > 0 || hash.indexOf('.') > 0 || hash.indexOf(',') > 0;
        return marked && ROUNDED.matcher(hash).matches() ? "a spreadsheet has rounded the hash to " + hash : null;
    }

    /** A cut in the last cell may leave a row that seems to be of another frame, peer or match. */
    private boolean losesItsPlace(Owner owner) {
        int last = columns.names().size() - 1;
        PeerSorter peer = peers.get(owner);
        return peer == null
                ? !peers.isEmpty() && (last == columns.peer() || last == columns.match())
                : last == columns.frame() && peer.mayBeCutFrom(frame.orElseThrow());
    }

    /** Words above the first row or below the last are units or totals. */
    private void judgeSuspects(boolean atAnEnd) {
        if (suspects.isEmpty()) {
            return;
        }
        Problem first = suspects.getFirst();
        if (atAnEnd && suspectsAreWords) {
            reading.report(new Problem(
                    first.file(), first.place(), Problem.Severity.NOTE, "text without a frame is left out"));
        } else {
            suspects.forEach(reading::report);
            StateRef lost = LostState.report(reading, first);
            peers.values().forEach(peer -> peer.lose(lost));
            lostAtStart = peers.isEmpty() ? lost : lostAtStart;
        }
        suspects.clear();
        suspectsAreWords = true;
    }

    private List<PeerRows> finish(boolean terminated) throws MalformedException {
        judgeSuspects(true);
        if (peers.isEmpty()) {
            peers.put(new Owner("", ""), new PeerSorter(table));
        }
        List<PeerRows> all = new ArrayList<>();
        for (Map.Entry<Owner, PeerSorter> each : peers.entrySet()) {
            PeerSorter peer = each.getValue();
            if (lostAtStart != null) {
                peer.loseStart(lostAtStart);
            }
            all.add(peer.finish(each.getKey().match, each.getKey().peer, terminated || !peer.equals(latest)));
        }
        return all;
    }

    private static void checkCount(int logs) throws MalformedException {
        if (logs > MAX_LOGS) {
            throw new MalformedException(
                    "the table has more than the limit of " + MAX_LOGS + " peers, counted once in each match");
        }
    }
}
