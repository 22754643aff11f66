package dev.rollscope.app.trace;

import dev.rollscope.analysis.trace.AttributeTrace;
import dev.rollscope.analysis.trace.TraceSample;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.TerminalTable;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;

/** Prints a trace as a table with a column for each peer. */
final class TraceTextPrinter implements TracePrinter {
    private static final int VALUE_WIDTH = 60;

    private final Terminal terminal;
    private final TerminalTable table;

    TraceTextPrinter(List<String> peers, AttributeTrace trace, Terminal terminal) {
        this.terminal = terminal;
        List<String> heading = new ArrayList<>(List.of("Frame"));
        heading.addAll(peers);
        heading.add("");
        table = new TerminalTable(heading);
        terminal.line(
                Terminal.Tone.HEADING, trace.path() + (trace.isLocal() ? " (local or ignored: not compared)" : ""));
        terminal.line("");
    }

    @Override
    public void print(List<Row> rows) {
        for (Row row : rows) {
            List<String> cells = new ArrayList<>(List.of(Long.toString(row.frame())));
            row.cells().forEach(cell -> cells.add(text(cell.sample()) + (cell.unsettled() ? " (unsettled)" : "")));
            cells.add(row.differs() ? "<- differs" : "");
            table.add(cells);
        }
        table.print(terminal);
    }

    private static String text(TraceSample sample) {
        return switch (sample) {
            case TraceSample.Present(Value value) -> JsonPrinter.brief(value, VALUE_WIDTH);
            case TraceSample.Absent _ -> "(absent)";
            case TraceSample.NotLogged _ -> "(not logged)";
            case TraceSample.Damaged _ -> "(damaged)";
        };
    }
}
