package dev.rollscope.app.inspect;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.FrameSettledStatus;
import dev.rollscope.analysis.text.CsvFormatter;
import dev.rollscope.analysis.trace.AttributeSample;
import dev.rollscope.analysis.trace.AttributeValueTrace;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.cli.ReadProblemsReport;
import dev.rollscope.cli.TerminalTable;
import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints a trace in one format, a block of frames at a time. */
sealed interface AttributeTracePrinter {
    void print(List<Row> rows);

    default void finish() {}

    /** One frame of a trace, with a cell for each peer. */
    record Row(long frame, List<Cell> cells, boolean differs) {

        record Cell(String peer, AttributeSample sample, FrameSettledStatus standing) {
            /** Whether a rollback could still have changed the value. */
            boolean unsettled() {
                return sample.isKnown() && standing != FrameSettledStatus.SETTLED;
            }

            /** The word that JSON and CSV use. */
            String status() {
                return switch (sample) {
                    case AttributeSample.Present _ -> unsettled() ? "unsettled" : "settled";
                    case AttributeSample.Absent _ -> unsettled() ? "absent-unsettled" : "absent";
                    case AttributeSample.NotLogged _ -> "not-logged";
                    case AttributeSample.Damaged _ -> "damaged";
                };
            }
        }

        static List<Row> of(AttributeValueTrace trace) {
            return IntStream.range(0, trace.frames().size())
                    .mapToObj(slot -> at(trace, slot))
                    .toList();
        }

        private static Row at(AttributeValueTrace trace, int slot) {
            long frame = trace.frames().at(slot);
            List<Cell> cells = trace.lines().stream()
                    .map(line -> new Cell(
                            line.peer().name(),
                            line.samples().get(slot),
                            line.peer().status(frame)))
                    .toList();
            return new Row(frame, cells, trace.differs(slot));
        }
    }

    /** Prints a trace as CSV. The values come first and side by side, so that a spreadsheet can plot them as they are. */
    final class Csv implements AttributeTracePrinter {
        private final Terminal terminal;

        Csv(List<String> peers, Terminal terminal) {
            this.terminal = terminal;
            List<String> heading = new ArrayList<>(List.of("frame"));
            peers.forEach(peer -> heading.add(CsvFormatter.text(peer)));
            heading.add("differs");
            peers.forEach(peer -> heading.add(CsvFormatter.text(peer + " status")));
            terminal.line(String.join(",", heading));
        }

        @Override
        public void print(List<Row> rows) {
            for (Row row : rows) {
                List<String> cells = new ArrayList<>(List.of(Long.toString(row.frame())));
                row.cells().forEach(cell -> cells.add(value(cell)));
                cells.add(Boolean.toString(row.differs()));
                row.cells().forEach(cell -> cells.add(cell.status()));
                terminal.line(String.join(",", cells));
            }
        }

        private static String value(Row.Cell cell) {
            Value value = cell.sample().valueOrNull();
            if (value == null) {
                return "";
            }
            return switch (value) {
                case Value.Real(double number)
                when !Double.isFinite(number) -> CsvFormatter.text(Double.toString(number));
                case Value.Numeric number -> JsonPrinter.text(number);
                case Value.Text(String text) -> CsvFormatter.text(text);
                case BytesValue bytes -> CsvFormatter.text(bytes.base64());
                default -> CsvFormatter.text(JsonPrinter.text(value));
            };
        }
    }

    /** Prints a trace as one JSON document, with a line for each frame. */
    final class Json implements AttributeTracePrinter {
        private final Terminal terminal;
        /** Held back until it is known whether a comma follows. */
        private @Nullable String lastRow;

        Json(Match match, AttributeValueTrace trace, ReadProblemsReport reading, Terminal terminal) {
            this.terminal = terminal;
            StructValue heading = reading.addTo(new JsonObjectBuilder()
                            .text("path", trace.path().toString())
                            .text("match", match.id())
                            .texts("peers", match.peerNames())
                            .value("local", Value.of(trace.isLocal())))
                    .build();
            terminal.line("{");
            for (int i = 0; i < heading.size(); i++) {
                terminal.line(
                        "  " + JsonPrinter.quoted(heading.key(i)) + ": " + JsonPrinter.text(heading.value(i)) + ",");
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
                if (cell.sample() instanceof AttributeSample.Present(Value value)) {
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

    /** Prints a trace as a table with a column for each peer. */
    final class Text implements AttributeTracePrinter {
        private static final int VALUE_WIDTH = 60;

        private final Terminal terminal;
        private final TerminalTable table;

        Text(List<String> peers, AttributeValueTrace trace, Terminal terminal) {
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

        private static String text(AttributeSample sample) {
            return switch (sample) {
                case AttributeSample.Present(Value value) -> JsonPrinter.brief(value, VALUE_WIDTH);
                case AttributeSample.Absent _ -> "(absent)";
                case AttributeSample.NotLogged _ -> "(not logged)";
                case AttributeSample.Damaged _ -> "(damaged)";
            };
        }
    }
}
