package dev.rollscope.analysis.grouping;

import static dev.rollscope.analysis.grouping.CandidateJoiner.allAgree;
import static dev.rollscope.analysis.grouping.CandidateJoiner.fits;
import static dev.rollscope.analysis.grouping.CandidateJoiner.join;
import static dev.rollscope.analysis.grouping.CandidateJoiner.keepApart;
import static dev.rollscope.analysis.grouping.CandidateJoiner.matchesOf;
import static dev.rollscope.analysis.grouping.CandidateJoiner.nearestFirst;
import static dev.rollscope.analysis.grouping.CandidateJoiner.open;
import static dev.rollscope.analysis.grouping.CandidateLog.bySample;
import static dev.rollscope.analysis.grouping.CandidateLog.describe;
import static dev.rollscope.analysis.grouping.CandidateLog.groupBy;
import static dev.rollscope.analysis.grouping.CandidateLog.where;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The grouping rules that go by sampled hashes, states and inputs: the content rule and the rule for repeats. */
record ContentGroupingRules(List<CandidateLog> logs) {

    /**
     * Logs that share a sample, which no peer has twice, are one match. Late samples go first, since all matches may
     * start alike.
     */
    void byContent() {
        List<CandidateLog> open = open(logs);
        bySample(where(open, CandidateLog::isAlone), open).entrySet().stream()
                .sorted(Comparator.comparingLong(sample -> -sample.getKey().frame()))
                .forEach(sample ->
                        nearestFirst(where(sample.getValue(), log -> log.doubt == null), this::joinByContent));
    }

    private boolean joinByContent(List<CandidateLog> holders) {
        List<CandidateLog> matches = matchesOf(holders);
        if (matches.size() == 1 || !fits(holders, CandidateLog::canShareRunWith)) {
            return matches.size() == 1;
        }
        if (allAgree(holders)) {
            return join(holders);
        }
        // They start alike and then differ: a desync, or two matches whose players were slow to move.
        boolean namedApart = PathGroupingRules.severalRunNumbers(where(holders, log -> log.namedAsMatch));
        if (namedApart && !areCountedByEachPeer(holders)) {
            return true;
        }
        if (where(matches, log -> !log.isAlone()).size() > 1
                && groupBy(holders, PathGroupingRules::runKey).size() > 1) {
            if (!namedApart) {
                keepApart(holders, describe(holders) + " may be one match that desyncs, or two that start alike.");
            }
            return true;
        }
        return join(holders);
    }

    /** Whether each peer numbers its own matches in its own folder, so that numbers may differ within a match. */
    private boolean areCountedByEachPeer(List<CandidateLog> holders) {
        return groupBy(holders, CandidateLog::folder).size() == holders.size()
                && holders.stream()
                        .allMatch(log -> logs.stream()
                                .anyMatch(other -> !other.equals(log)
                                        && other.writer.equals(log.writer)
                                        && other.folder().equals(log.folder())));
    }

    /** Where a file repeats one run, as with a fixed seed, another peer's log may be paired with any repeat. */
    void byRepeatedRuns() {
        if (logs.stream().anyMatch(log -> log.matchesInFile > 1)) {
            for (List<CandidateLog> run :
                    groupBy(where(open(logs), log -> log.isAlone() && !log.rotatedOut), log -> log.runNumbers)) {
                nearestFirst(run, ContentGroupingRules::joinRepeats);
            }
        }
    }

    private static boolean joinRepeats(List<CandidateLog> some) {
        List<List<CandidateLog>> files = groupBy(some, CandidateLog::fileKey).stream()
                .sorted(Comparator.comparingInt(List::size))
                .toList();
        if (files.size() < 2
                || files.getLast().size() < 2
                || !files.stream().skip(1).allMatch(CandidateJoiner::allAgree)) {
            return false;
        }
        for (CandidateLog log : files.getFirst().reversed()) {
            List<CandidateLog> match = new ArrayList<>(List.of(log));
            for (List<CandidateLog> file : files.subList(1, files.size())) {
                List<CandidateLog> repeats = where(file.reversed(), CandidateLog::isAlone);
                if (groupBy(repeats, log::differsFrom).size() != 1 || !log.sharesASampleWith(repeats.getFirst())) {
                    return false;
                }
                match.add(Collections.min(
                        repeats,
                        Comparator.comparingLong(
                                repeat -> Math.abs(repeat.summary.extent.last() - log.summary.extent.last()))));
            }
            if (!PathGroupingRules.joinByPath(match, CandidateLog::canShareRunWith)) {
                return false;
            }
        }
        return true;
    }
}
