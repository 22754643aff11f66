package dev.rollscope.app.trace;

import dev.rollscope.analysis.peer.FrameStatus;
import dev.rollscope.analysis.trace.AttributeTrace;
import dev.rollscope.analysis.trace.TraceSample;
import java.util.List;
import java.util.stream.IntStream;

/** Prints a trace in one format, a block of frames at a time. */
sealed interface TracePrinter permits TraceTextPrinter, TraceJsonPrinter, TraceCsvPrinter {
    void print(List<Row> rows);

    default void finish() {}

    /** One frame of a trace, with a cell for each peer. */
    record Row(long frame, List<Cell> cells, boolean differs) {

        record Cell(String peer, TraceSample sample, FrameStatus standing) {
            /** Whether a rollback could still have changed the value. */
            boolean unsettled() {
                return sample.isKnown() && standing != FrameStatus.SETTLED;
            }

            /** The word that JSON and CSV use. */
            String status() {
                return switch (sample) {
                    case TraceSample.Present _ -> unsettled() ? "unsettled" : "settled";
                    case TraceSample.Absent _ -> unsettled() ? "absent-unsettled" : "absent";
                    case TraceSample.NotLogged _ -> "not-logged";
                    case TraceSample.Damaged _ -> "damaged";
                };
            }
        }

        static List<Row> of(AttributeTrace trace) {
            return IntStream.range(0, trace.frames().size())
                    .mapToObj(slot -> at(trace, slot))
                    .toList();
        }

        private static Row at(AttributeTrace trace, int slot) {
            long frame = trace.frames().at(slot);
            List<Cell> cells = trace.lines().stream()
                    .map(line -> new Cell(
                            line.peer().name(),
                            line.samples().get(slot),
                            line.peer().standing(frame)))
                    .toList();
            return new Row(frame, cells, trace.differs(slot));
        }
    }
}
