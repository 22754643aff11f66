package dev.rollscope.app.trace;

import dev.rollscope.analysis.trace.Sample;
import dev.rollscope.analysis.trace.Trace;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.cli.Table;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;

final class TraceText implements TracePrinter {
    private static final int VALUE_WIDTH = 60;

    private final Terminal terminal;
    private final Table table;

    TraceText(List<String> peers, Trace trace, Terminal terminal) {
        this.terminal = terminal;
        List<String> heading = new ArrayList<>(List.of("Frame"));
        heading.addAll(peers);
        heading.add("");
        table = new Table(heading);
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

    private static String text(Sample sample) {
        return switch (sample) {
            case Sample.Present(Value value) -> Json.brief(value, VALUE_WIDTH);
            case Sample.Absent _ -> "(absent)";
            case Sample.NotLogged _ -> "(not logged)";
            case Sample.Damaged _ -> "(damaged)";
        };
    }
}
