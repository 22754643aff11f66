package dev.rollscope.app.trace;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.trace.AttributeTrace;
import dev.rollscope.analysis.trace.TraceSample;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.cli.ReadProblemsReport;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints a trace as one JSON document, with a line for each frame. */
final class TraceJsonPrinter implements TracePrinter {
    private final Terminal terminal;
    /** Held back until it is known whether a comma follows. */
    private @Nullable String lastRow;

    TraceJsonPrinter(Match match, AttributeTrace trace, ReadProblemsReport reading, Terminal terminal) {
        this.terminal = terminal;
        StructValue heading = reading.addTo(new JsonObjectBuilder()
                        .text("path", trace.path().toString())
                        .text("match", match.id())
                        .texts("peers", match.peerNames())
                        .value("local", Value.of(trace.isLocal())))
                .build();
        terminal.line("{");
        for (int i = 0; i < heading.size(); i++) {
            terminal.line("  " + JsonPrinter.quoted(heading.key(i)) + ": " + JsonPrinter.text(heading.value(i)) + ",");
        }
        terminal.line("  \"frames\": [");
    }

    @Override
    public void print(List<Row> rows) {
        for (Row row : rows) {
            release(",");
            lastRow = JsonPrinter.text(json(row));
        }
    }

    @Override
    public void finish() {
        release("");
        terminal.line("  ]");
        terminal.line("}");
    }

    private void release(String comma) {
        if (lastRow != null) {
            terminal.line("    " + lastRow + comma);
        }
    }

    private static Value json(Row row) {
        JsonObjectBuilder values = new JsonObjectBuilder();
        JsonObjectBuilder status = new JsonObjectBuilder();
        for (Row.Cell cell : row.cells()) {
            if (cell.sample() instanceof TraceSample.Present(Value value)) {
                values.value(cell.peer(), value);
            }
            status.text(cell.peer(), cell.status());
        }
        return new JsonObjectBuilder()
                .whole("frame", row.frame())
                .value("values", values.build())
                .value("status", status.build())
                .value("differs", Value.of(row.differs()))
                .build();
    }
}
