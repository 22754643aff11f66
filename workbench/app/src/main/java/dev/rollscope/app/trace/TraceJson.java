package dev.rollscope.app.trace;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.trace.Sample;
import dev.rollscope.analysis.trace.Trace;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.cli.Fields;
import dev.rollscope.api.cli.ReadingReport;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One document, with a line for each frame. */
final class TraceJson implements TracePrinter {
    private final Terminal terminal;
    /** Held back until it is known whether a comma follows. */
    private @Nullable String lastRow;

    TraceJson(Match match, Trace trace, ReadingReport reading, Terminal terminal) {
        this.terminal = terminal;
        Struct heading = reading.addTo(new Fields()
                        .text("path", trace.path().toString())
                        .text("match", match.id())
                        .texts("peers", match.peerNames())
                        .value("local", Value.of(trace.isLocal())))
                .build();
        terminal.line("{");
        for (int i = 0; i < heading.size(); i++) {
            terminal.line("  " + Json.quoted(heading.key(i)) + ": " + Json.text(heading.value(i)) + ",");
        }
        terminal.line("  \"frames\": [");
    }

    @Override
    public void print(List<Row> rows) {
        for (Row row : rows) {
            release(",");
            lastRow = Json.text(json(row));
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
        Fields values = new Fields();
        Fields status = new Fields();
        for (Row.Cell cell : row.cells()) {
            if (cell.sample() instanceof Sample.Present(Value value)) {
                values.value(cell.peer(), value);
            }
            status.text(cell.peer(), cell.status());
        }
        return new Fields()
                .whole("frame", row.frame())
                .value("values", values.build())
                .value("status", status.build())
                .value("differs", Value.of(row.differs()))
                .build();
    }
}
