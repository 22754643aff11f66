package dev.rollscope.analysis.grouping;

import static dev.rollscope.analysis.grouping.LogBeingGrouped.describe;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.groupBy;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.titles;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.where;
import static dev.rollscope.analysis.grouping.LogGroupMerger.allAgree;
import static dev.rollscope.analysis.grouping.LogGroupMerger.fits;
import static dev.rollscope.analysis.grouping.LogGroupMerger.join;
import static dev.rollscope.analysis.grouping.LogGroupMerger.keepApart;
import static dev.rollscope.analysis.grouping.LogGroupMerger.matchesOf;
import static dev.rollscope.analysis.grouping.LogGroupMerger.nearestFirst;
import static dev.rollscope.analysis.grouping.LogGroupMerger.open;
import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.grouping.logs.LogSummaryForGrouping;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Groups logs into matches by the rules of docs/matching.md, in order. Each rule proposes sets of logs, and a set
 * becomes a match if it has at most one id and no peer twice. Otherwise it is tried again folder by folder.
 */
public final class MatchGrouper {
    /** How many other logs are considered in explaining why one is alone. */
    private static final int MAX_NEIGHBOURS = 32;

    private MatchGrouper() {}

    /** The matches, and the logs of each, keep the order of {@code summaries}. */
    public static List<MatchLogGroup> group(List<LogSummaryForGrouping> summaries, Runnable checkCancelled) {
        if (summaries.isEmpty()) {
            return List.of();
        }
        List<LogBeingGrouped> all = PathPeerAndRunInferrer.read(summaries);
        List<LogBeingGrouped> stated = where(all, log -> log.summary.statedMatch != null);
        groupBy(stated, log -> requireNonNull(log.summary.statedMatch)).forEach(LogGroupMerger::join);
        groupBy(
                        where(all, log -> log.summary.evidence != null && log.summary.statedMatch == null),
                        log -> requireNonNull(log.summary.evidence).getClass().getName() + log.summary.id)
                .forEach(engine -> SameMatchEvidenceGrouper.link(engine, checkCancelled));
        // An engine's own evidence is all that counts for its logs.
        List<LogBeingGrouped> rest = where(all, log -> log.summary.evidence == null);
        LogGroupingByPath paths = new LogGroupingByPath(rest);
        LogGroupingByContent content = new LogGroupingByContent(rest);
        List<Runnable> rules =
                List.of(() -> byId(rest), paths::byFolder, content::byContent, paths::byRun, content::byRepeatedRuns);
        for (Runnable rule : rules) {
            rule.run();
            checkCancelled.run();
        }
        explainUngrouped(rest);
        return MatchLogGroup.of(all);
    }

    /** An id that recurs, as a fixed seed's does, has peers twice, and is left to the folders and the later rules. */
    private static void byId(List<LogBeingGrouped> logs) {
        for (List<LogBeingGrouped> sharing :
                groupBy(where(open(logs), log -> log.id() != null), log -> "" + log.id())) {
            nearestFirst(sharing, some -> fits(some, LogBeingGrouped::canShareRunWith) && joinById(some));
        }
    }

    /** Every match may have an id such as "test", and two of them need not have a peer in common. */
    private static boolean joinById(List<LogBeingGrouped> some) {
        boolean namedAsSeveral = groupBy(where(some, log -> log.namedAsMatch), log -> log.runNumbers).stream()
                        .filter(LogGroupingByPath::holdSeveralPeers)
                        .count()
                > 1;
        if (namedAsSeveral
                && groupBy(some, log -> log.writer).size() == some.size()
                && !allAgree(some)
                && some.stream().allMatch(log -> log.summary.statedMatch == null)) {
            keepApart(some, describe(some) + " have one id, but are named as logs of several matches.");
            return true;
        }
        return join(some);
    }

    /** Records why each lone log was not grouped. It may still belong with others, which only the user can know. */
    private static void explainUngrouped(List<LogBeingGrouped> logs) {
        List<LogBeingGrouped> alone = where(open(logs), LogBeingGrouped::isAlone);
        List<LogBeingGrouped> neighbours = Stream.concat(alone.stream(), matchesOf(logs).stream())
                .distinct()
                .limit(MAX_NEIGHBOURS)
                .toList();
        for (LogBeingGrouped log : alone) {
            List<LogBeingGrouped> others = where(
                    neighbours,
                    other -> !other.fileKey().equals(log.fileKey())
                            && (log.id() == null || other.id() == null || Objects.equals(log.id(), other.id())));
            List<LogBeingGrouped> possible =
                    where(others, other -> fits(List.of(log, other), LogBeingGrouped::canShareRunWith));
            List<LogBeingGrouped> namesakes =
                    where(others, other -> other.isAlone() && other.writer.equals(log.writer));
            if (!possible.isEmpty()) {
                log.doubt = "Nothing shows that " + log.title() + " is of the same match as "
                        + String.join(" or ", titles(possible)) + ".";
            } else if (!namesakes.isEmpty()) {
                log.doubt =
                        log.title() + " and " + namesakes.getFirst().title() + " are taken for two runs of one peer.";
            }
        }
    }
}
