package dev.rollscope.app.trace;

import dev.rollscope.analysis.peer.FrameStatus;
import dev.rollscope.analysis.trace.AttributeTrace;
import dev.rollscope.analysis.trace.TraceSample;
import java.util.List;
import java.util.stream.IntStream;

/** One frame of a trace, with a cell for each peer. */
record TraceTableRow(long frame, List<Cell> cells, boolean differs) {

    record Cell(String peer, TraceSample sample, FrameStatus standing) {
        /** Whether what the state shows could still have been corrected. */
        boolean unsettled() {
            return sample.isKnown() && standing != FrameStatus.SETTLED;
        }

        /** As JSON and CSV spell it. */
        String status() {
            return switch (sample) {
                case TraceSample.Present _ -> unsettled() ? "unsettled" : "settled";
                case TraceSample.Absent _ -> unsettled() ? "absent-unsettled" : "absent";
                case TraceSample.NotLogged _ -> "not-logged";
                case TraceSample.Damaged _ -> "damaged";
            };
        }
    }

    static List<TraceTableRow> of(AttributeTrace trace) {
        return IntStream.range(0, trace.frames().size())
                .mapToObj(slot -> at(trace, slot))
                .toList();
    }

    private static TraceTableRow at(AttributeTrace trace, int slot) {
        long frame = trace.frames().at(slot);
        List<Cell> cells = trace.lines().stream()
                .map(line -> new Cell(
                        line.peer().name(),
                        line.samples().get(slot),
                        line.peer().standing(frame)))
                .toList();
        return new TraceTableRow(frame, cells, trace.differs(slot));
    }
}
