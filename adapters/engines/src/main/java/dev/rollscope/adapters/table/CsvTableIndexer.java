package dev.rollscope.adapters.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.FieldRole;
import dev.rollscope.adapters.support.LostState;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.JsonPrinter;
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
final class CsvTableIndexer {
    /** What a spreadsheet makes of a long number. */
    private static final Pattern ROUNDED = Pattern.compile("-?[0-9]([.,][0-9]+[eE]\\+?|[eE]\\+)[0-9]+");

    /** What a spreadsheet makes of a cell that it takes for a formula, such as "-nan". */
    private static final Set<String> SPREADSHEET_ERRORS =
            Set.of("#NAME?", "#VALUE!", "#N/A", "#REF!", "#DIV/0!", "#NUM!");

    /** Of a peer in a match. Each is compared with the others. */
    private static final int MAX_LOGS = 4_000;

    private final CsvTable table;
    private final CsvColumnRoles columns;
    private final Reading reading;
    private final Map<Owner, CsvRowGrouper> peers = new LinkedHashMap<>();

    /** Rows that are no data. Whether they are damage or a footer shows only by what follows. */
    private final List<Problem> badRows = new ArrayList<>();

    private boolean badRowsAreText = true;
    private @Nullable StateRef lostAtStart;
    private @Nullable CsvRowGrouper latest;
    private String frameCell = "";
    private OptionalLong frame = OptionalLong.empty();

    private record Owner(String match, String peer) {}

    private CsvTableIndexer(CsvTable table, Reading reading) {
        this.table = table;
        this.columns = table.columns();
        this.reading = reading;
    }

    static List<CsvPeerRows> index(CsvTable table, Reading reading) throws IOException {
        CsvTableIndexer indexer = new CsvTableIndexer(table, reading);
        try {
            boolean terminated = indexer.readRows();
            return indexer.finish(terminated);
        } catch (MalformedTextException e) {
            DumpRecordingFactory.report(reading, table.file(), Problem.Severity.UNREADABLE, e.reason());
            return List.of();
        }
    }

    /** Each row waits for the next, which shows where it ends. Returns whether the last has its line ending. */
    private boolean readRows() throws IOException, MalformedTextException {
        CsvBodyStream body = new CsvBodyStream(table, reading);
        CsvHeader header = table.heading();
        CsvRecord waiting = null;
        CsvBodyStream.Position from = body.end();
        try (var rows = CsvHeader.reader(header.separator()).ofCsvRecord(new InputStreamReader(body, UTF_8))) {
            for (CsvRecord row : rows) {
                CsvBodyStream.Position start = body.startOf(row.getStartingLineNumber());
                if (waiting != null) {
                    row(waiting, from, start, true);
                }
                waiting = row;
                from = start;
            }
        } catch (UncheckedIOException | CsvParseException e) {
            reading.checkCancelled();
            throw new MalformedTextException(why(e) + ", somewhere after line "
                    + (header.line() + (waiting == null ? 0 : waiting.getStartingLineNumber() - 1)));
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
    private boolean row(CsvRecord record, CsvBodyStream.Position from, CsvBodyStream.Position to, boolean terminated)
            throws MalformedTextException {
        List<String> row = record.getFields();
        long line = table.heading().line() + record.getStartingLineNumber();
        String cell = CsvColumnRoles.cell(row, columns.frame());
        if (!cell.equals(frameCell)) {
            frameCell = cell;
            frame = CsvNumberStyle.frame(cell);
        }
        if (frame.isEmpty() && isFiller(row, cell)) {
            return true;
        }
        Owner owner = ownerOf(row);
        String fault = isGarbledOnce(owner) ? "the name of the row's peer or match is not UTF-8" : damageIn(row);
        boolean words = frame.isEmpty()
                && !cell.contains("\0")
                && !cell.matches("[-+]?[0-9].*")
                && (terminated || !cell.isEmpty());
        if (!terminated && !words && (fault != null || mayHaveCutLastCell(owner))) {
            Problem cut = table.problem(line, Problem.Severity.CUT, "the last row is cut short");
            reading.report(cut);
            boolean frameIsWhole = frame.isPresent() && columns.frame() + 1 < row.size();
            peers.values().forEach(peer -> peer.cut(frameIsWhole ? frame : OptionalLong.empty(), line));
        } else if (fault != null) {
            badRowsAreText &= words;
            if (badRows.size() <= Reading.LISTED_PROBLEMS_PER_FILE) {
                badRows.add(table.problem(line, Problem.Severity.DAMAGE, fault));
            }
        } else {
            reportBadRows(peers.isEmpty());
            latest = peers.computeIfAbsent(owner, _ -> new CsvRowGrouper(table));
            checkCount(peers.size());
            latest.add(frame.orElseThrow(), row, table.digest(row), from, to, line);
            return false;
        }
        return true;
    }

    /** A name in another encoding recurs. Damage does not, and would take the row from its peer. */
    private boolean isGarbledOnce(Owner owner) {
        return (DumpLineReader.isGarbled(owner.peer) || DumpLineReader.isGarbled(owner.match))
                && !peers.containsKey(owner)
                && table.heading().sample().stream()
                                .map(this::ownerOf)
                                .filter(owner::equals)
                                .count()
                        < 2;
    }

    private Owner ownerOf(List<String> row) {
        return new Owner(CsvColumnRoles.cell(row, columns.match()), CsvColumnRoles.cell(row, columns.peer()));
    }

    /** An empty row, a comment, or the header again. */
    private boolean isFiller(List<String> row, String frameCell) {
        return row.stream().allMatch(String::isBlank)
                || row.getFirst().startsWith("#")
                || FieldRole.FRAME.matches(frameCell);
    }

    private @Nullable String damageIn(List<String> row) {
        int width = columns.names().size();
        for (int at = 0; at < row.size(); at++) {
            if (row.get(at).indexOf('\0') >= 0) {
                return "the row is overwritten with zeros";
            }
            // Fewer such bytes are a name in another encoding. This many could have taken the place of a whole row.
            if (DumpLineReader.isGarbled(row.get(at)) && row.get(at).contains("\uFFFD".repeat(width + 1))) {
                return "the row is not UTF-8 (save the table as CSV UTF-8)";
            }
        }
        if (frame.isEmpty()) {
            return "the row's frame is not a whole number: " + JsonPrinter.brief(new Value.Text(frameCell), 40);
        }
        if (row.size() < width
                || (row.size() > width
                        && !row.subList(width, row.size()).stream().allMatch(String::isBlank))) {
            return "the row has " + row.size() + " cells, and the header " + width;
        }
        String hash = CsvColumnRoles.cell(row, columns.hash());
        if (DumpLineReader.isGarbled(hash)) {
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
    private boolean mayHaveCutLastCell(Owner owner) {
        int last = columns.names().size() - 1;
        CsvRowGrouper peer = peers.get(owner);
        return peer == null
                ? !peers.isEmpty() && (last == columns.peer() || last == columns.match())
                : last == columns.frame() && peer.mayBeCutFrom(frame.orElseThrow());
    }

    /** Words above the first row or below the last are units or totals. */
    private void reportBadRows(boolean atAnEnd) {
        if (badRows.isEmpty()) {
            return;
        }
        Problem first = badRows.getFirst();
        if (atAnEnd && badRowsAreText) {
            reading.report(new Problem(
                    first.file(), first.place(), Problem.Severity.NOTE, "text without a frame is left out"));
        } else {
            badRows.forEach(reading::report);
            StateRef lost = LostState.report(reading, first);
            peers.values().forEach(peer -> peer.markGap(lost));
            lostAtStart = peers.isEmpty() ? lost : lostAtStart;
        }
        badRows.clear();
        badRowsAreText = true;
    }

    private List<CsvPeerRows> finish(boolean terminated) throws MalformedTextException {
        reportBadRows(true);
        if (peers.isEmpty()) {
            peers.put(new Owner("", ""), new CsvRowGrouper(table));
        }
        List<CsvPeerRows> all = new ArrayList<>();
        for (Map.Entry<Owner, CsvRowGrouper> each : peers.entrySet()) {
            CsvRowGrouper peer = each.getValue();
            if (lostAtStart != null) {
                peer.markGapAtStart(lostAtStart);
            }
            all.add(peer.finish(each.getKey().match, each.getKey().peer, terminated || !peer.equals(latest)));
        }
        return all;
    }

    private static void checkCount(int logs) throws MalformedTextException {
        if (logs > MAX_LOGS) {
            throw new MalformedTextException(
                    "the table has more than the limit of " + MAX_LOGS + " peers, counted once in each match");
        }
    }
}
