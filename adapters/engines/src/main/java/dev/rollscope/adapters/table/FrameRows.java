package dev.rollscope.adapters.table;

import dev.rollscope.model.FrameText;
import dev.rollscope.model.OpenEnd;
import dev.rollscope.model.Problem;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The rows of one pass in the order of the file, from which the analysis tells whether they are cut short. */
record FrameRows(PeerRows peer, Stretch stretch) implements FrameText {
    /** What the end of a peer's rows leaves open. */
    static List<OpenEnd> openEnds(PeerRows peer) {
        if (peer.stretches().isEmpty()) {
            return List.of();
        }
        long last = peer.stretches().getLast().frame;
        OpenEnd text = new OpenEnd.UnclosedText(
                List.of(last),
                frame -> of(peer, frame),
                peer.scattered() ? OpenEnd.Extent.EVERY_FRAME : OpenEnd.Extent.REST_OF_LOG);
        OpenEnd.BrokenRollback rollback = peer.brokenRollback();
        return rollback == null ? List.of(text) : List.of(text, rollback);
    }

    private static @Nullable FrameRows of(PeerRows peer, long frame) {
        for (Stretch stretch : peer.stretches().reversed()) {
            if (stretch.frame == frame) {
                return stretch.fault != null ? null : new FrameRows(peer, stretch);
            }
        }
        return null;
    }

    @Override
    public Ending ending() {
        if (!stretch.equals(peer.stretches().getLast())) {
            return Ending.CLOSED;
        }
        return peer.terminated() ? Ending.AFTER_LINE : Ending.WITHIN_LINE;
    }

    @Override
    public int lines() {
        return stretch.rows;
    }

    @Override
    public Value readFirst(int lines) throws UnreadableException {
        Decoder decoder = new Decoder(peer, false);
        return decoder.state(decoder.rows(stretch).stream().limit(lines).toList(), stretch);
    }

    @Override
    public SequencedMap<String, String> cells(int line) throws UnreadableException {
        List<String> row = new Decoder(peer, false).rows(stretch).get(line);
        List<String> names = peer.table().columns().names();
        SequencedMap<String, String> cells = new LinkedHashMap<>();
        for (int column = 0; column < names.size(); column++) {
            cells.putLast(names.get(column), Columns.cell(row, column));
        }
        return cells;
    }

    @Override
    public Problem problem(String message) {
        return peer.table().problem(stretch.line, Problem.Severity.CUT, message);
    }
}
