package dev.rollscope.analysis.grouping;

import static dev.rollscope.analysis.grouping.LogBeingGrouped.groupBy;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.sharedDepth;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.where;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Puts logs into one match, or keeps them apart. Every grouping rule works through these steps. */
final class LogGroupMerger {
    private LogGroupMerger() {}

    /**
     * Whether the logs can be one match: it has at most one id, and no peer twice. {@code oneRun} says whether two logs
     * of one writer are parts of one run.
     */
    static boolean fits(List<LogBeingGrouped> some, BiPredicate<LogBeingGrouped, LogBeingGrouped> oneRun) {
        Map<String, List<LogBeingGrouped>> byWriter = new HashMap<>();
        Map<String, LogBeingGrouped> byFile = new HashMap<>();
        String id = null;
        for (LogBeingGrouped first : matchesOf(some)) {
            for (LogBeingGrouped log : first.match) {
                id = id == null ? log.id() : id;
                LogBeingGrouped ofFile = byFile.putIfAbsent(log.fileKey(), log);
                List<LogBeingGrouped> own = byWriter.computeIfAbsent(log.writer, _ -> new ArrayList<>());
                if ((log.id() != null && !Objects.equals(id, log.id()))
                        || (ofFile != null && (log.id() == null || ofFile.id() == null))
                        || !own.stream().allMatch(other -> oneRun.test(other, log))) {
                    return false;
                }
                own.add(log);
            }
        }
        return true;
    }

    /** Applies a rule to all the logs and, if it returns false, to the logs of each subfolder in turn, recursively. */
    static void nearestFirst(List<LogBeingGrouped> some, Predicate<List<LogBeingGrouped>> rule) {
        if (some.size() > 1 && !rule.test(some)) {
            Collection<List<LogBeingGrouped>> parts = bySubfolder(some, sharedDepth(some));
            if (parts.size() > 1) {
                parts.forEach(part -> nearestFirst(part, rule));
            }
        }
    }

    static Collection<List<LogBeingGrouped>> bySubfolder(List<LogBeingGrouped> some, int depth) {
        return groupBy(some, log -> log.path.size() > depth + 1 ? log.path.get(depth) : "/");
    }

    static boolean allAgree(List<LogBeingGrouped> some) {
        return some.stream().noneMatch(some.getFirst()::differsFrom);
    }

    /** The first log of each match that these are in. */
    static List<LogBeingGrouped> matchesOf(Collection<LogBeingGrouped> logs) {
        return logs.stream().map(log -> log.match.getFirst()).distinct().toList();
    }

    private static List<LogBeingGrouped> withTheirMatches(Collection<LogBeingGrouped> logs) {
        return matchesOf(logs).stream().flatMap(first -> first.match.stream()).toList();
    }

    /** Returns true, for a rule to say that it has dealt with the logs. */
    static boolean join(Collection<LogBeingGrouped> logs) {
        List<LogBeingGrouped> joined = new ArrayList<>(withTheirMatches(logs));
        joined.forEach(log -> log.match = joined);
        return true;
    }

    /** Leaves each log on its own, where any grouping would be arbitrary. */
    static void keepApart(Collection<LogBeingGrouped> logs, String why) {
        List<LogBeingGrouped> all = withTheirMatches(logs);
        if (all.stream().allMatch(log -> log.summary.statedMatch == null)) {
            for (LogBeingGrouped log : all) {
                log.match = new ArrayList<>(List.of(log));
                log.doubt = why;
            }
        }
    }

    /** The logs that rules may still move. */
    static List<LogBeingGrouped> open(List<LogBeingGrouped> logs) {
        return where(logs, log -> log.doubt == null);
    }
}
