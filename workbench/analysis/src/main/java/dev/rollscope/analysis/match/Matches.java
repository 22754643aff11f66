package dev.rollscope.analysis.match;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.grouping.MatchGrouper;
import dev.rollscope.analysis.grouping.logs.LogAssignment;
import dev.rollscope.analysis.grouping.logs.LogSummary;
import dev.rollscope.analysis.peer.StateCache;
import dev.rollscope.model.Recording;
import dev.rollscope.model.value.PathPattern;
import java.util.List;
import java.util.Map;

/** Turns open recordings into matches. */
public final class Matches {
    private Matches() {}

    /** The recordings come in the order of their files. */
    public static List<Match> of(
            List<Recording> recordings,
            List<LogAssignment> assignments,
            List<PathPattern> ignored,
            StateCache states,
            Runnable checkCancelled) {
        Map<LogSummary, Recording> logs = LogSummary.of(recordings, assignments);
        return MatchGrouper.group(List.copyOf(logs.keySet()), checkCancelled).stream()
                .map(group -> new MatchAssembler(group, log -> requireNonNull(logs.get(log))).toMatch(ignored, states))
                .toList();
    }
}
