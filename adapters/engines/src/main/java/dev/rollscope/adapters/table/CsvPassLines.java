package dev.rollscope.adapters.table;

import static dev.rollscope.adapters.table.CsvColumnRoles.cell;

import dev.rollscope.model.LoggedFrameLines;
import dev.rollscope.model.Problem;
import dev.rollscope.model.UncertainLogEnd;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The rows of one pass, in file order, from which the analysis tells whether the pass is cut short. */
record CsvPassLines(CsvPeerRows peer, CsvRowSpan span) implements LoggedFrameLines {
    /** What is uncertain at the end of a peer's rows, since a table has no closing mark. */
    static List<UncertainLogEnd> openEnds(CsvPeerRows peer) {
        if (peer.spans().isEmpty()) {
            return List.of();
        }
        long last = peer.spans().getLast().frame;
        UncertainLogEnd text = new UncertainLogEnd.UnclosedText(
                List.of(last),
                frame -> of(peer, frame),
                peer.scattered() ? UncertainLogEnd.Extent.EVERY_FRAME : UncertainLogEnd.Extent.REST_OF_LOG);
        UncertainLogEnd.BrokenRollback rollback = peer.brokenRollback();
        return rollback == null ? List.of(text) : List.of(text, rollback);
    }

    private static @Nullable CsvPassLines of(CsvPeerRows peer, long frame) {
        for (CsvRowSpan span : peer.spans().reversed()) {
            if (span.frame == frame) {
                return span.lostState != null ? null : new CsvPassLines(peer, span);
            }
        }
        return null;
    }

    @Override
    public Ending ending() {
        if (!span.equals(peer.spans().getLast())) {
            return Ending.CLOSED;
        }
        return peer.terminated() ? Ending.AFTER_LINE : Ending.WITHIN_LINE;
    }

    @Override
    public int lines() {
        return span.rows;
    }

    @Override
    public Value readFirst(int lines) throws UnreadableException {
        CsvRowDecoder decoder = new CsvRowDecoder(peer, false);
        return decoder.state(decoder.rows(span).stream().limit(lines).toList(), span);
    }

    @Override
    public SequencedMap<String, String> cells(int line) throws UnreadableException {
        List<String> row = new CsvRowDecoder(peer, false).rows(span).get(line);
        List<String> names = peer.table().columns().names();
        SequencedMap<String, String> cells = new LinkedHashMap<>();
        for (int column = 0; column < names.size(); column++) {
            cells.putLast(names.get(column), cell(row, column));
        }
        return cells;
    }

    @Override
    public Problem problem(String message) {
        return peer.table().problem(span.line, Problem.Severity.CUT, message);
    }
}
