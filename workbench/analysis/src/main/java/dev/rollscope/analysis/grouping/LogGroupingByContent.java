package dev.rollscope.analysis.grouping;

import static dev.rollscope.analysis.grouping.LogBeingGrouped.bySample;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.describe;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.groupBy;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.where;
import static dev.rollscope.analysis.grouping.LogGroupMerger.allAgree;
import static dev.rollscope.analysis.grouping.LogGroupMerger.fits;
import static dev.rollscope.analysis.grouping.LogGroupMerger.join;
import static dev.rollscope.analysis.grouping.LogGroupMerger.keepApart;
import static dev.rollscope.analysis.grouping.LogGroupMerger.matchesOf;
import static dev.rollscope.analysis.grouping.LogGroupMerger.nearestFirst;
import static dev.rollscope.analysis.grouping.LogGroupMerger.open;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The grouping rules that go by sampled hashes, states and inputs: the content rule and the rule for repeats. */
record LogGroupingByContent(List<LogBeingGrouped> logs) {

    /**
     * Logs that share a sample, which no peer has twice, are one match. Late samples go first, since all matches may
     * start alike.
     */
    void byContent() {
        List<LogBeingGrouped> open = open(logs);
        bySample(where(open, LogBeingGrouped::isAlone), open).entrySet().stream()
                .sorted(Comparator.comparingLong(sample -> -sample.getKey().frame()))
                .forEach(sample ->
                        nearestFirst(where(sample.getValue(), log -> log.doubt == null), this::joinByContent));
    }

    private boolean joinByContent(List<LogBeingGrouped> holders) {
        List<LogBeingGrouped> matches = matchesOf(holders);
        if (matches.size() == 1 || !fits(holders, LogBeingGrouped::canShareRunWith)) {
            return matches.size() == 1;
        }
        if (allAgree(holders)) {
            return join(holders);
        }
        // They start alike and then differ: a desync, or two matches whose players were slow to move.
        boolean namedApart = LogGroupingByPath.severalRunNumbers(where(holders, log -> log.namedAsMatch));
        if (namedApart && !areCountedByEachPeer(holders)) {
            return true;
        }
        if (where(matches, log -> !log.isAlone()).size() > 1
                && groupBy(holders, LogGroupingByPath::runKey).size() > 1) {
            if (!namedApart) {
                keepApart(holders, describe(holders) + " may be one match that desyncs, or two that start alike.");
            }
            return true;
        }
        return join(holders);
    }

    /** Whether each peer numbers its own matches in its own folder, so that numbers may differ within a match. */
    private boolean areCountedByEachPeer(List<LogBeingGrouped> holders) {
        return groupBy(holders, LogBeingGrouped::folder).size() == holders.size()
                && holders.stream()
                        .allMatch(log -> logs.stream()
                                .anyMatch(other -> !other.equals(log)
                                        && other.writer.equals(log.writer)
                                        && other.folder().equals(log.folder())));
    }

    /** Where a file repeats one run, as with a fixed seed, another peer's log may be paired with any repeat. */
    void byRepeatedRuns() {
        if (logs.stream().anyMatch(log -> log.matchesInFile > 1)) {
            for (List<LogBeingGrouped> run :
                    groupBy(where(open(logs), log -> log.isAlone() && !log.rotatedOut), log -> log.runNumbers)) {
                nearestFirst(run, LogGroupingByContent::joinRepeats);
            }
        }
    }

    private static boolean joinRepeats(List<LogBeingGrouped> some) {
        List<List<LogBeingGrouped>> files = groupBy(some, LogBeingGrouped::fileKey).stream()
                .sorted(Comparator.comparingInt(List::size))
                .toList();
        if (files.size() < 2
                || files.getLast().size() < 2
                || !files.stream().skip(1).allMatch(LogGroupMerger::allAgree)) {
            return false;
        }
        for (LogBeingGrouped log : files.getFirst().reversed()) {
            List<LogBeingGrouped> match = new ArrayList<>(List.of(log));
            for (List<LogBeingGrouped> file : files.subList(1, files.size())) {
                List<LogBeingGrouped> repeats = where(file.reversed(), LogBeingGrouped::isAlone);
                if (groupBy(repeats, log::differsFrom).size() != 1 || !log.sharesASampleWith(repeats.getFirst())) {
                    return false;
                }
                match.add(Collections.min(
                        repeats,
                        Comparator.comparingLong(
                                repeat -> Math.abs(repeat.summary.extent.last() - log.summary.extent.last()))));
            }
            if (!LogGroupingByPath.joinByPath(match, LogBeingGrouped::canShareRunWith)) {
                return false;
            }
        }
        return true;
    }
}
