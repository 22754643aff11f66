package dev.rollscope.adapters.table;

import static dev.rollscope.adapters.support.DumpRecordingFactory.report;
import static dev.rollscope.adapters.table.CsvColumnRoles.cell;
import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.rollscope.adapters.support.ColumnOrKeyRole;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.adapters.table.CsvBodyStream.Position;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.adapter.UnreadableLoggedState;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a table once, checks each row for damage, and hands it to its peer's {@link CsvRowGrouper}. */
final class CsvTableIndexer {
    /** What a spreadsheet makes of a long number. */
    private static final Pattern ROUNDED = Pattern.compile("-?[0-9]([.,][0-9]+[eE]\\+?|[eE]\\+)[0-9]+");

    /** What a spreadsheet makes of a cell that it takes for a formula, such as "-nan". */
    private static final Set<String> SPREADSHEET_ERRORS =
            Set.of("#NAME?", "#VALUE!", "#N/A", "#REF!", "#DIV/0!", "#NUM!");

    /** Counts each peer once for each match. The limit is low because every one is compared with the others. */
    private static final int MAX_LOGS = 4_000;

    private final CsvTable table;
    private final CsvColumnRoles columns;
    private final Reading reading;
    private final Map<Owner, CsvRowGrouper> peers = new LinkedHashMap<>();

    /** Rows that cannot be read. Only what follows shows whether they are damage or a footer. */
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
            report(reading, table.file(), Problem.Severity.UNREADABLE, e.reason());
            return List.of();
        }
    }

    /** A row is handled once the next shows where it ends. Returns false if the last row used has no line ending. */
    private boolean readRows() throws IOException, MalformedTextException {
        CsvBodyStream body = new CsvBodyStream(table, reading);
        CsvHeader header = table.header();
        CsvRecord waiting = null;
        Position from = body.end();
        try (var rows = CsvHeader.reader(header.separator()).ofCsvRecord(new InputStreamReader(body, UTF_8))) {
            for (CsvRecord row : rows) {
                Position start = body.startOf(row.getStartingLineNumber());
                if (waiting != null) {
                    row(waiting, from, start, true);
                }
                waiting = row;
                from = start;
            }
        } catch (UncheckedIOException | CsvParseException e) {
            reading.checkCancelled();
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            long line = header.line() + (waiting == null ? 0 : waiting.getStartingLineNumber() - 1);
            throw new MalformedTextException(
                    "a quote is never closed, or a row is longer than the limit of 1 MB, somewhere after line " + line);
        }
        return waiting == null || row(waiting, from, body.end(), body.isTerminated()) || body.isTerminated();
    }

    /** Returns whether the row was left out. */
    private boolean row(CsvRecord record, Position from, Position to, boolean terminated)
            throws MalformedTextException {
        List<String> row = record.getFields();
        long line = table.header().line() + record.getStartingLineNumber();
        String cell = cell(row, columns.frame());
        if (!cell.equals(frameCell)) {
            frameCell = cell;
            frame = CsvNumberStyle.frame(cell);
        }
        if (frame.isEmpty() && isFiller(row, cell)) {
            return true;
        }
        Owner owner = ownerOf(row);
        String damage = isGarbledOnce(owner) ? "the name of the row's peer or match is not UTF-8" : damageIn(row);
        boolean isText = frame.isEmpty()
                && !cell.contains("\0")
                && !cell.matches("[-+]?[0-9].*")
                && (terminated || !cell.isEmpty());
        if (!terminated && !isText && (damage != null || mayHaveCutLastCell(owner))) {
            reading.report(table.problem(line, Problem.Severity.CUT, "the last row is cut short"));
            boolean frameIsWhole = frame.isPresent() && columns.frame() + 1 < row.size();
            peers.values().forEach(peer -> peer.cut(frameIsWhole ? frame : OptionalLong.empty(), line));
        } else if (damage != null) {
            badRowsAreText &= isText;
            if (badRows.size() <= Reading.LISTED_PROBLEMS_PER_FILE) {
                badRows.add(table.problem(line, Problem.Severity.DAMAGE, damage));
            }
        } else {
            reportBadRows(peers.isEmpty());
            latest = peers.computeIfAbsent(owner, _ -> new CsvRowGrouper(table));
            if (peers.size() > MAX_LOGS) {
                throw new MalformedTextException(
                        "the table has more than the limit of " + MAX_LOGS + " peers, counted once in each match");
            }
            latest.add(frame.orElseThrow(), row, table.digest(row), from, to, line);
            return false;
        }
        return true;
    }

    /** A garbled name that recurs is in another encoding. One that does not is damage, and must not make a new peer. */
    private boolean isGarbledOnce(Owner owner) {
        boolean garbled = DumpLineReader.isGarbled(owner.peer) || DumpLineReader.isGarbled(owner.match);
        if (!garbled || peers.containsKey(owner)) {
            return false;
        }
        return Collections.frequency(
                        table.header().sample().stream().map(this::ownerOf).toList(), owner)
                < 2;
    }

    private Owner ownerOf(List<String> row) {
        return new Owner(cell(row, columns.match()), cell(row, columns.peer()));
    }

    /** An empty row, a comment, or the header again. */
    private boolean isFiller(List<String> row, String frameCell) {
        return row.stream().allMatch(String::isBlank)
                || row.getFirst().startsWith("#")
                || ColumnOrKeyRole.FRAME.matches(frameCell);
    }

    private @Nullable String damageIn(List<String> row) {
        int width = columns.names().size();
        for (String cell : row) {
            if (cell.indexOf('\0') >= 0) {
                return "the row is overwritten with zeros";
            }
            // A few bad bytes are a name in another encoding. This many could have overwritten a whole row.
            if (DumpLineReader.isGarbled(cell) && cell.contains("\uFFFD".repeat(width + 1))) {
                return "the row is not UTF-8 (save the table as CSV UTF-8)";
            }
        }
        if (frame.isEmpty()) {
            return "the row's frame is not a whole number: " + JsonPrinter.brief(new Value.Text(frameCell), 40);
        }
        if (row.size() < width
                || (row.size() > width && !row.stream().skip(width).allMatch(String::isBlank))) {
            return "the row has " + row.size() + " cells, and the header " + width;
        }
        String hash = cell(row, columns.hash());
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

    /** Text above the first row or below the last is taken for units or totals. Anything else is damage. */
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
            StateRef lost = UnreadableLoggedState.report(reading, first);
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
}
