package dev.rollscope.app.trace;

import dev.rollscope.analysis.peer.Standing;
import dev.rollscope.analysis.trace.Sample;
import dev.rollscope.analysis.trace.Trace;
import java.util.List;
import java.util.stream.IntStream;

/** One frame of a trace, with a cell for each peer. */
record Row(long frame, List<Cell> cells, boolean differs) {

    record Cell(String peer, Sample sample, Standing standing) {
        /** Whether what the state shows could still have been corrected. */
        boolean unsettled() {
            return sample.isKnown() && standing != Standing.SETTLED;
        }

        /** As JSON and CSV spell it. */
        String status() {
            return switch (sample) {
                case Sample.Present _ -> unsettled() ? "unsettled" : "settled";
                case Sample.Absent _ -> unsettled() ? "absent-unsettled" : "absent";
                case Sample.NotLogged _ -> "not-logged";
                case Sample.Damaged _ -> "damaged";
            };
        }
    }

    static List<Row> of(Trace trace) {
        return IntStream.range(0, trace.frames().size())
                .mapToObj(slot -> at(trace, slot))
                .toList();
    }

    private static Row at(Trace trace, int slot) {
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
