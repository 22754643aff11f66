package dev.rollscope.adapters.table;

import static dev.rollscope.adapters.table.CsvColumnRoles.cell;
import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvRecord;
import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.dump.LogByteRange;
import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.InputArrival;
import dev.rollscope.model.LoggedFrameLines;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a pass from disk again, and decodes them as a state or as inputs. */
final class CsvRowDecoder {
    private static final String ID = "id";

    /** The order of rows must not count, since a spreadsheet may have sorted one peer's table. */
    private static final Comparator<StructValue> BY_ID = Comparator.comparingDouble(
                    (StructValue entity) -> entity.get(ID) instanceof Value.Numeric id ? id.approximate() : Double.NaN)
            .thenComparing(entity -> Objects.toString(PathStep.Entity.idOf(entity, ID), ""));

    private final CsvPeerRows peer;
    private final CsvTable table;
    private final CsvColumnRoles columns;
    private final boolean hashIsAttribute;

    CsvRowDecoder(CsvPeerRows peer, boolean hashIsAttribute) {
        this.peer = peer;
        table = peer.table();
        columns = table.columns();
        this.hashIsAttribute = hashIsAttribute && columns.hash() >= 0;
    }

    Pass pass(CsvRowSpan span) {
        if (span.lostState != null) {
            return DumpRecordingFactory.pass(span.frame, null, span.lostState);
        }
        // Without a column to compare, all states would be equal, and would wrongly count as agreement.
        boolean hasState = hashIsAttribute
                || columns.entity() >= 0
                || !columns.localNames().containsAll(columns.attributeNames());
        Pass pass = DumpRecordingFactory.pass(
                span.frame, hashIsAttribute ? null : span.hash, hasState ? new State(span) : null);
        return span.confirmed.isPresent() ? pass.confirmedTo(span.confirmed.getAsLong()) : pass;
    }

    private final class State implements StateRef {
        private final CsvRowSpan span;

        State(CsvRowSpan span) {
            this.span = span;
        }

        @Override
        public Value read() throws UnreadableException {
            return state(rows(span), span);
        }

        @Override
        public @Nullable Value read(AttributePath path) throws UnreadableException {
            return path.in(state(rows(span, id -> mayLeadThrough(path.steps(), id)), span));
        }

        @Override
        public LoggedFrameLines text() {
            return new CsvPassLines(peer, span);
        }

        @Override
        public long digest() {
            return span.digest;
        }

        @Override
        public int byteLength() {
            // A decoded row holds the names of its columns too.
            return Math.clamp(12L * span.rows * columns.names().size(), 0, LogLineRange.MAX_BYTES);
        }
    }

    /** Whether the value at a path may be in the row of this entity. */
    private boolean mayLeadThrough(List<PathStep> steps, String id) {
        if (id.isEmpty() || steps.isEmpty()) {
            return true;
        }
        if (!steps.getFirst().label().equals(CsvColumnRoles.ENTITIES)) {
            return false;
        }
        if (steps.size() < 2
                || !(steps.get(1) instanceof PathStep.Entity(String field, String wanted))
                || !field.equals(ID)) {
            return true;
        }
        try {
            return wanted.equals(PathStep.Entity.idOf(
                    StructValue.builder().put(ID, table.value(id)).build(), ID));
        } catch (MalformedTextException _) {
            // Decoding the row reports it.
            return true;
        }
    }

    StructValue state(List<List<String>> rows, CsvRowSpan span) throws UnreadableException {
        StructValue.Builder state = StructValue.builder();
        List<StructValue> entities = new ArrayList<>();
        for (List<String> row : rows) {
            String id = cell(row, columns.entity());
            if (id.isEmpty()) {
                fill(state, row, span);
            } else {
                entities.add(fill(StructValue.builder().put(ID, value(id, span)), row, span)
                        .build());
            }
        }
        entities.sort(BY_ID);
        return columns.entity() < 0
                ? state.build()
                : state.add(CsvColumnRoles.ENTITIES, new Value.Seq(List.copyOf(entities), ListAlignment.BY_ID))
                        .build();
    }

    /** In a table with one attribute column, the input is that cell's value and not an object. */
    List<InputArrival> inputs(CsvRowSpan span) throws UnreadableException {
        List<InputArrival> inputs = new ArrayList<>();
        for (List<String> row : rows(span)) {
            StructValue fields = fill(StructValue.builder(), row, span).build();
            Value input = columns.attributes().size() == 1 && fields.size() == 1 ? fields.value(0) : fields;
            inputs.add(new InputArrival(span.frame, cell(row, columns.entity()).intern(), input, Double.NaN));
        }
        return inputs;
    }

    /** An empty cell is an absent attribute. */
    private StructValue.Builder fill(StructValue.Builder into, List<String> row, CsvRowSpan span)
            throws UnreadableException {
        for (int column : columns.attributes()) {
            String cell = cell(row, column);
            if (!cell.isEmpty()) {
                into.add(columns.names().get(column), value(cell, span));
            }
        }
        columns.missingNames().forEach(name -> into.putLocal(name, Value.NULL));
        String hash = hashIsAttribute ? cell(row, columns.hash()) : "";
        return hash.isEmpty()
                ? into
                : into.add(columns.names().get(columns.hash()), new Value.Text(hash.toLowerCase(Locale.ROOT)));
    }

    private Value value(String cell, CsvRowSpan span) throws UnreadableException {
        try {
            return table.value(cell);
        } catch (MalformedTextException e) {
            throw new UnreadableException(table.problem(span.line, Problem.Severity.DAMAGE, e.reason()));
        }
    }

    /** The rows of a pass, in file order. */
    List<List<String>> rows(CsvRowSpan span) throws UnreadableException {
        return rows(span, null);
    }

    /** Without quotes each line is a row, so the lines of unwanted entities need not be parsed. */
    private List<List<String>> rows(CsvRowSpan span, @Nullable Predicate<String> wanted) throws UnreadableException {
        String text = text(span);
        if (wanted != null && columns.entity() >= 0 && text.indexOf('"') < 0) {
            text = text.lines().filter(line -> wanted.test(idIn(line))).collect(Collectors.joining("\n"));
        }
        return CsvHeader.reader(table.header().separator()).ofCsvRecord(text).stream()
                .map(CsvRecord::getFields)
                .filter(row -> (wanted == null || wanted.test(cell(row, columns.entity()))) && isOwn(row))
                .toList();
    }

    private String idIn(String line) {
        char separator = table.header().separator();
        int from = 0;
        for (int column = 0; column < columns.entity(); column++) {
            from = line.indexOf(separator, from) + 1;
        }
        int to = line.indexOf(separator, from);
        return CsvColumnRoles.trimCell(line.substring(from, to < 0 ? line.length() : to));
    }

    private boolean isOwn(List<String> row) {
        return row.size() >= columns.names().size()
                && cell(row, columns.peer()).equals(peer.peer())
                && cell(row, columns.match()).equals(peer.match())
                && CsvNumberStyle.frame(cell(row, columns.frame())).isPresent();
    }

    private String text(CsvRowSpan span) throws UnreadableException {
        StringJoiner text = new StringJoiner("\n");
        for (CsvRowSpan part : span.parts()) {
            LogByteRange range = new LogByteRange(table.file(), new Problem.Line(span.line), part.from, part.length);
            text.add(new String(range.read(part::matchesChecksum), UTF_8));
        }
        return text.toString();
    }
}
