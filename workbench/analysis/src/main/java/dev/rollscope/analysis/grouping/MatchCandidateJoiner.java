package dev.rollscope.analysis.grouping;

import static dev.rollscope.analysis.grouping.UngroupedLog.groupBy;
import static dev.rollscope.analysis.grouping.UngroupedLog.sharedDepth;
import static dev.rollscope.analysis.grouping.UngroupedLog.where;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Puts logs into one match, or keeps them apart. Every grouping rule works through these steps. */
final class MatchCandidateJoiner {
    private MatchCandidateJoiner() {}

    /**
     * Whether the logs can be one match: it has at most one id, and no peer twice. {@code oneRun} says whether two logs
     * of one writer are parts of one run.
     */
    static boolean fits(List<UngroupedLog> some, BiPredicate<UngroupedLog, UngroupedLog> oneRun) {
        Map<String, List<UngroupedLog>> byWriter = new HashMap<>();
        Map<String, UngroupedLog> byFile = new HashMap<>();
        String id = null;
        for (UngroupedLog first : matchesOf(some)) {
            for (UngroupedLog log : first.match) {
                id = id == null ? log.id() : id;
                UngroupedLog ofFile = byFile.putIfAbsent(log.fileKey(), log);
                List<UngroupedLog> own = byWriter.computeIfAbsent(log.writer, _ -> new ArrayList<>());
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
    static void nearestFirst(List<UngroupedLog> some, Predicate<List<UngroupedLog>> rule) {
        if (some.size() > 1 && !rule.test(some)) {
            Collection<List<UngroupedLog>> parts = bySubfolder(some, sharedDepth(some));
            if (parts.size() > 1) {
                parts.forEach(part -> nearestFirst(part, rule));
            }
        }
    }

    static Collection<List<UngroupedLog>> bySubfolder(List<UngroupedLog> some, int depth) {
        return groupBy(some, log -> log.path.size() > depth + 1 ? log.path.get(depth) : "/");
    }

    static boolean allAgree(List<UngroupedLog> some) {
        return some.stream().noneMatch(some.getFirst()::differsFrom);
    }

    /** The first log of each match that these are in. */
    static List<UngroupedLog> matchesOf(Collection<UngroupedLog> logs) {
        return logs.stream().map(log -> log.match.getFirst()).distinct().toList();
    }

    private static List<UngroupedLog> withTheirMatches(Collection<UngroupedLog> logs) {
        return matchesOf(logs).stream().flatMap(first -> first.match.stream()).toList();
    }

    /** Returns true, for a rule to say that it has dealt with the logs. */
    static boolean join(Collection<UngroupedLog> logs) {
        List<UngroupedLog> joined = new ArrayList<>(withTheirMatches(logs));
        joined.forEach(log -> log.match = joined);
        return true;
    }

    /** Leaves each log on its own, where any grouping would be arbitrary. */
    static void keepApart(Collection<UngroupedLog> logs, String why) {
        List<UngroupedLog> all = withTheirMatches(logs);
        if (all.stream().allMatch(log -> log.summary.statedMatch == null)) {
            for (UngroupedLog log : all) {
                log.match = new ArrayList<>(List.of(log));
                log.doubt = why;
            }
        }
    }

    /** The logs that rules may still move. */
    static List<UngroupedLog> open(List<UngroupedLog> logs) {
        return where(logs, log -> log.doubt == null);
    }
}
