package dev.rollscope.analysis.grouping;

import static dev.rollscope.analysis.grouping.LogBeingGrouped.describe;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.groupBy;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.sharedDepth;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.where;
import static dev.rollscope.analysis.grouping.LogGroupMerger.allAgree;
import static dev.rollscope.analysis.grouping.LogGroupMerger.bySubfolder;
import static dev.rollscope.analysis.grouping.LogGroupMerger.fits;
import static dev.rollscope.analysis.grouping.LogGroupMerger.join;
import static dev.rollscope.analysis.grouping.LogGroupMerger.keepApart;
import static dev.rollscope.analysis.grouping.LogGroupMerger.matchesOf;
import static dev.rollscope.analysis.grouping.LogGroupMerger.nearestFirst;
import static dev.rollscope.analysis.grouping.LogGroupMerger.open;

import dev.rollscope.analysis.grouping.logs.LogFileNameTokenizer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/** The grouping rules that go by where logs lie and how they are named: the folder rule and the run rule. */
record LogGroupingByPath(List<LogBeingGrouped> logs, boolean anyMultiMatchFile) {
    /** More folders than this that each hold several peers are matches, and not teams or machines. */
    private static final int MAX_FOLDERS_PER_MATCH = 4;

    private static final int PROCESS_ID_DIGITS = 4;

    LogGroupingByPath(List<LogBeingGrouped> logs) {
        this(logs, logs.stream().anyMatch(log -> log.matchesInFile > 1));
    }

    /** A folder and its subfolders are one match if their paths name only one run. */
    void byFolder() {
        nearestFirst(open(logs), some -> isOneRun(some) && joinByPath(some, LogBeingGrouped::canShareRunWith));
    }

    private static boolean isOneRun(List<LogBeingGrouped> some) {
        return some.stream().noneMatch(log -> log.rotatedOut || log.matchesInFile > 1) && !severalRunNumbers(some);
    }

    static boolean severalRunNumbers(List<LogBeingGrouped> some) {
        List<LogBeingGrouped> numbered = where(some, log -> !log.runNumbers.isEmpty());
        return groupBy(numbered, log -> log.runNumbers).size() > 1;
    }

    /** Joins logs with the same run in their paths, or at the same position in files of equally many matches. */
    void byRun() {
        BiPredicate<LogBeingGrouped, LogBeingGrouped> copiesToo = (a, b) -> a.canShareRunWith(b) || !a.differsFrom(b);
        for (List<LogBeingGrouped> run :
                groupBy(where(open(logs), log -> !log.rotatedOut), LogGroupingByPath::runKey)) {
            nearestFirst(run, some -> orderHolds(some) && joinByPath(some, copiesToo));
        }
    }

    /** Position in a file means nothing once a peer has missed a match, or content has paired other positions. */
    private boolean orderHolds(List<LogBeingGrouped> some) {
        if (!anyMultiMatchFile) {
            return true;
        }
        LogBeingGrouped first = some.getFirst();
        int depth = sharedDepth(some);
        return logs.stream()
                .filter(log -> !log.rotatedOut
                        && log.runNumbers.equals(first.runNumbers)
                        && LogFileNameTokenizer.sharedFolders(List.of(log.path, first.path)) >= depth)
                .allMatch(log ->
                        log.matchesInFile == first.matchesInFile && log.position == log.match.getFirst().position);
    }

    /** Equal for logs of one run. Where no number is known to name the run, all the path's numbers count. */
    static String runKey(LogBeingGrouped log) {
        return (log.runNumbers.isEmpty() && log.matchesInFile == 1 ? log.numbers : log.runNumbers) + " " + log.position
                + "/" + log.matchesInFile;
    }

    /** Joins logs on the evidence of their paths alone, unless the paths could just as well mean several matches. */
    static boolean joinByPath(List<LogBeingGrouped> some, BiPredicate<LogBeingGrouped, LogBeingGrouped> oneRun) {
        if (matchesOf(some).size() == 1) {
            return true;
        }
        if (!fits(some, oneRun)) {
            return false;
        }
        int depth = sharedDepth(some);
        List<List<LogBeingGrouped>> multiPeerFolders =
                bySubfolder(where(some, log -> log.path.size() > depth + 1), depth).stream()
                        .filter(LogGroupingByPath::holdSeveralPeers)
                        .toList();
        if (multiPeerFolders.size() > 1) {
            if (multiPeerFolders.size() > MAX_FOLDERS_PER_MATCH
                    || multiPeerFolders.stream()
                            .anyMatch(folder -> LogFileNameTokenizer.isNumbered(
                                    folder.getFirst().path.get(depth)))
                    || !fits(some, LogBeingGrouped::canShareRunWith)
                    || (!allAgree(some) && some.stream().anyMatch(log -> log.id() != null))
                    || !multiPeerFolders.stream().allMatch(LogGroupMerger::allAgree)) {
                return false;
            }
        } else if (some.size() < 4 || !areOnlyNumbered(some) || !formTwoGroups(some)) {
            return join(some);
        }
        if (allAgree(some)) {
            return join(some);
        }
        keepApart(some, describe(some) + " may be one match that desyncs, or several that are each in sync.");
        return true;
    }

    static boolean holdSeveralPeers(List<LogBeingGrouped> folder) {
        List<LogBeingGrouped> peers = where(folder, log -> !log.summary.isInputLog());
        return peers.stream()
                .anyMatch(log -> !log.writer.equals(peers.getFirst().writer)
                        && !log.summary.extent.complements(peers.getFirst().summary.extent));
    }

    /** Whether nothing but dates or process ids tells these logs apart. */
    private static boolean areOnlyNumbered(List<LogBeingGrouped> some) {
        return some.stream()
                        .allMatch(log -> log.summary.peer == null
                                && log.id() == null
                                && log.writer.chars().filter(Character::isDigit).count() >= PROCESS_ID_DIGITS)
                && groupBy(some, log -> log.writer.replaceAll("[0-9 ]", "")).size() == 1;
    }

    /** Whether there are two groups of logs that agree within the group and not with each other. */
    private static boolean formTwoGroups(List<LogBeingGrouped> some) {
        List<LogBeingGrouped> firsts = new ArrayList<>();
        List<LogBeingGrouped> agreedWith = new ArrayList<>();
        for (LogBeingGrouped log : some) {
            firsts.stream()
                    .filter(first -> !first.differsFrom(log))
                    .findFirst()
                    .ifPresentOrElse(agreedWith::add, () -> firsts.add(log));
            if (!agreedWith.isEmpty() && !agreedWith.getLast().equals(agreedWith.getFirst())) {
                return true;
            }
        }
        return false;
    }
}
