package dev.rollscope.analysis.grouping;

import static dev.rollscope.analysis.grouping.LogBeingGrouped.groupBy;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.sharedDepth;

import dev.rollscope.analysis.grouping.logs.LogSummaryForGrouping;
import dev.rollscope.model.SameMatchEvidence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The logs that were grouped into one match.
 *
 * @param peers the name of each log's peer. Equal names mean one peer
 * @param doubt why its only log is compared with no other
 * @param earlierRun whether it is left over from before the run that was collected
 */
public record MatchLogGroup(
        @Nullable String id,
        List<LogSummaryForGrouping> logs,
        List<String> peers,
        Optional<String> doubt,
        boolean earlierRun) {

    /** What to tell the user after a {@link #doubt}. */
    public static final String REMEDY =
            "Say what belongs together with --one-match, --match-log or --peer-log, or with Assign logs in the window.";

    static List<MatchLogGroup> of(List<LogBeingGrouped> all) {
        Set<LogBeingGrouped> leftOver = new HashSet<>();
        groupBy(all, LogBeingGrouped::fileKey).forEach(file -> leftOver.addAll(appendedTo(file)));
        Map<String, Integer> titles = new HashMap<>();
        List<MatchLogGroup> groups = new ArrayList<>();
        for (List<LogBeingGrouped> match : groupBy(all, log -> log.match.getFirst())) {
            boolean earlier = match.stream()
                    .allMatch(log -> log.summary.statedMatch == null && (log.rotatedOut || leftOver.contains(log)));
            String id = idOf(match, titles, match.size() < all.size());
            List<LogSummaryForGrouping> logs =
                    match.stream().map(log -> log.summary).toList();
            Optional<String> doubt = Optional.ofNullable(match.getFirst().doubt);
            groups.add(new MatchLogGroup(id, logs, PeerNamer.of(match), doubt, earlier));
        }
        return groups;
    }

    /** Earlier runs in a file that is appended to: those before the run with which another peer's file starts. */
    private static List<LogBeingGrouped> appendedTo(List<LogBeingGrouped> file) {
        List<LogBeingGrouped> leading =
                file.stream().takeWhile(LogBeingGrouped::isAlone).toList();
        boolean othersTruncated = leading.size() < file.size()
                && file.get(leading.size()).match.stream().anyMatch(log -> log.position == 0);
        return othersTruncated ? leading : List.of();
    }

    private static @Nullable String idOf(
            List<LogBeingGrouped> match, Map<String, Integer> titles, boolean oneOfSeveral) {
        String stated = match.getFirst().summary.statedMatch;
        if (stated != null && !stated.matches("[0-9]*")) {
            return stated;
        }
        Optional<String> title = match.stream()
                .flatMap(log -> Stream.ofNullable(log.summary.evidence))
                .min(Comparator.comparingDouble(SameMatchEvidence::startMs))
                .map(SameMatchEvidence::title);
        if (title.isPresent()) {
            int use = titles.merge(title.get(), 1, Integer::sum);
            return use == 1 ? title.get() : title.get() + " #" + use;
        }
        return match.stream()
                .flatMap(log -> Stream.ofNullable(log.summary.id))
                .findFirst()
                .orElse(oneOfSeveral ? folderOfDumps(match) : null);
    }

    /** A match of dumps is named after the folder that its peers share. */
    private static @Nullable String folderOfDumps(List<LogBeingGrouped> match) {
        int shared = sharedDepth(match);
        return match.size() > 1 && shared > 0 && match.getFirst().summary.origin.sharedPath() != null
                ? String.join("/", match.getFirst().path.subList(0, shared))
                : null;
    }
}
