package dev.rollscope.adapters.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvRecord;
import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.adapters.support.dump.Dumps;
import dev.rollscope.adapters.support.dump.Passage;
import dev.rollscope.model.Arrival;
import dev.rollscope.model.FrameText;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a peer's rows again, as a state or as inputs. */
final class Decoder {
    private static final String ID = "id";

    /** Rows are a set: a spreadsheet may have sorted one peer's. */
    private static final Comparator<Struct> BY_ID = Comparator.comparingDouble(
                    (Struct entity) -> entity.get(ID) instanceof Value.Numeric id ? id.approximate() : Double.NaN)
            .thenComparing(entity -> Objects.toString(Step.Entity.idOf(entity, ID), ""));

    private final PeerRows peerRows;
    private final Table table;
    private final Columns columns;
    private final String match;
    private final String peer;
    private final boolean hashIsAttribute;

    Decoder(PeerRows rows, boolean hashIsAttribute) {
        peerRows = rows;
        table = rows.table();
        columns = table.columns();
        match = rows.match();
        peer = rows.peer();
        this.hashIsAttribute = hashIsAttribute && columns.hash() >= 0;
    }

    Pass pass(Stretch stretch) {
        if (stretch.fault != null) {
            return Dumps.pass(stretch.frame, null, stretch.fault);
        }
        // Without a column to compare, equal states would be agreement on nothing.
        boolean hasState = hashIsAttribute
                || columns.entity() >= 0
                || !columns.localNames().containsAll(columns.attributeNames());
        Pass pass =
                Dumps.pass(stretch.frame, hashIsAttribute ? null : stretch.hash, hasState ? new State(stretch) : null);
        return stretch.confirmed.isPresent() ? pass.confirmedTo(stretch.confirmed.getAsLong()) : pass;
    }

    private final class State implements StateRef {
        private final Stretch stretch;

        State(Stretch stretch) {
            this.stretch = stretch;
        }

        @Override
        public Value read() throws UnreadableException {
            return state(rows(stretch), stretch);
        }

        @Override
        public @Nullable Value read(AttributePath path) throws UnreadableException {
            return path.in(state(rows(stretch, id -> mayLeadThrough(path.steps(), id)), stretch));
        }

        @Override
        public FrameText text() {
            return new FrameRows(peerRows, stretch);
        }

        @Override
        public long digest() {
            return stretch.digest;
        }

        @Override
        public int byteLength() {
            // A decoded row holds the names of its columns too.
            return Math.clamp(12L * stretch.rows * columns.names().size(), 0, Passage.MAX_BYTES);
        }
    }

    private boolean mayLeadThrough(List<Step> steps, String id) {
        if (id.isEmpty() || steps.isEmpty()) {
            return true;
        }
        if (!steps.getFirst().label().equals(Columns.ENTITIES)) {
            return false;
        }
        if (steps.size() < 2
                || !(steps.get(1) instanceof Step.Entity(String field, String wanted))
                || !field.equals(ID)) {
            return true;
        }
        try {
            return wanted.equals(
                    Step.Entity.idOf(Struct.builder().put(ID, table.value(id)).build(), ID));
        } catch (MalformedException _) {
            // Decoding the row reports it.
            return true;
        }
    }

    Struct state(List<List<String>> rows, Stretch stretch) throws UnreadableException {
        Struct.Builder state = Struct.builder();
        List<Struct> entities = new ArrayList<>();
        for (List<String> row : rows) {
            String id = Columns.cell(row, columns.entity());
            if (id.isEmpty()) {
                fill(state, row, stretch);
            } else {
                entities.add(fill(Struct.builder().put(ID, value(id, stretch)), row, stretch)
                        .build());
            }
        }
        entities.sort(BY_ID);
        return columns.entity() < 0
                ? state.build()
                : state.add(Columns.ENTITIES, new Value.Seq(List.copyOf(entities), Alignment.BY_ID))
                        .build();
    }

    /** A single field is the input itself. */
    List<Arrival> inputs(Stretch stretch) throws UnreadableException {
        List<Arrival> inputs = new ArrayList<>();
        for (List<String> row : rows(stretch)) {
            Struct fields = fill(Struct.builder(), row, stretch).build();
            Value input = columns.attributes().size() == 1 && fields.size() == 1 ? fields.value(0) : fields;
            inputs.add(new Arrival(
                    stretch.frame, Columns.cell(row, columns.entity()).intern(), input, Double.NaN));
        }
        return inputs;
    }

    /** An empty cell is an absent attribute. */
    private Struct.Builder fill(Struct.Builder into, List<String> row, Stretch stretch) throws UnreadableException {
        for (int column : columns.attributes()) {
            String cell = Columns.cell(row, column);
            if (!cell.isEmpty()) {
                into.add(columns.names().get(column), value(cell, stretch));
            }
        }
        columns.lacking().forEach(name -> into.putLocal(name, Value.NULL));
        String hash = hashIsAttribute ? Columns.cell(row, columns.hash()) : "";
        return hash.isEmpty()
                ? into
                : into.add(columns.names().get(columns.hash()), new Value.Text(hash.toLowerCase(Locale.ROOT)));
    }

    private Value value(String cell, Stretch stretch) throws UnreadableException {
        try {
            return table.value(cell);
        } catch (MalformedException e) {
            throw damaged(stretch, e.reason());
        }
    }

    /** In the order of the file. */
    List<List<String>> rows(Stretch stretch) throws UnreadableException {
        return rows(text(stretch), _ -> true);
    }

    /** Without quotes each line is a row, and those of other entities need not be parsed. */
    private List<List<String>> rows(Stretch stretch, Predicate<String> byId) throws UnreadableException {
        String text = text(stretch);
        boolean plain = columns.entity() >= 0 && text.indexOf('"') < 0;
        return rows(
                plain ? text.lines().filter(line -> byId.test(idIn(line))).collect(Collectors.joining("\n")) : text,
                byId);
    }

    private List<List<String>> rows(String text, Predicate<String> byId) {
        return Heading.reader(table.heading().separator()).ofCsvRecord(text).stream()
                .map(CsvRecord::getFields)
                .filter(row -> byId.test(Columns.cell(row, columns.entity())) && isOwn(row))
                .toList();
    }

    private String idIn(String line) {
        char separator = table.heading().separator();
        int from = 0;
        for (int column = 0; column < columns.entity(); column++) {
            from = line.indexOf(separator, from) + 1;
        }
        int to = line.indexOf(separator, from);
        return Columns.bare(line.substring(from, to < 0 ? line.length() : to));
    }

    private boolean isOwn(List<String> row) {
        return row.size() >= columns.names().size()
                && Columns.cell(row, columns.peer()).equals(peer)
                && Columns.cell(row, columns.match()).equals(match)
                && Numerals.frame(Columns.cell(row, columns.frame())).isPresent();
    }

    private String text(Stretch stretch) throws UnreadableException {
        StringJoiner text = new StringJoiner("\n");
        for (Stretch part : stretch.parts()) {
            byte[] bytes = new byte[part.length];
            try {
                if (table.file().read(part.from, bytes, 0, part.length) < part.length || !part.isOf(bytes)) {
                    throw damaged(stretch, Passage.CHANGED);
                }
            } catch (IOException e) {
                throw damaged(stretch, Passage.cannotReread(e));
            }
            text.add(new String(bytes, UTF_8));
        }
        return text.toString();
    }

    private UnreadableException damaged(Stretch stretch, String cause) {
        return new UnreadableException(table.problem(stretch.line, Problem.Severity.DAMAGE, cause));
    }
}
