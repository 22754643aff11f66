package dev.rollscope.analysis.grouping;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.grouping.logs.LogFileNames;
import dev.rollscope.analysis.grouping.logs.LogSummary;
import dev.rollscope.analysis.text.Wording;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Sorts logs into matches by the rules of docs/matching.md. Each rule proposes sets of logs, and a set becomes a match
 * if it fits: it has one id at most, and no peer twice. A set that does not fit is tried again folder by folder.
 */
public final class MatchGrouper {
    /** More folders than this that each hold several peers are matches, and not teams or machines. */
    private static final int MOST_FOLDERS_OF_ONE_MATCH = 4;

    private static final int DIGITS_OF_A_PROCESS_ID = 4;
    private static final int NEIGHBOURS_ASKED = 32;

    /** Those whose engine has not already said all that there is to say. */
    private final List<GroupingCandidate> logs;

    private final boolean anyLongLog;

    private MatchGrouper(List<GroupingCandidate> logs) {
        this.logs = logs;
        anyLongLog = logs.stream().anyMatch(log -> log.matchesInFile > 1);
    }

    /** The matches, and the logs of each, keep the order of {@code summaries}. */
    public static List<MatchLogGroup> group(List<LogSummary> summaries, Runnable checkCancelled) {
        if (summaries.isEmpty()) {
            return List.of();
        }
        List<GroupingCandidate> all = LogPathParser.read(summaries);
        List<GroupingCandidate> stated = where(all, log -> log.summary.statedMatch != null);
        GroupingCandidate.groupBy(stated, log -> requireNonNull(log.summary.statedMatch))
                .forEach(GroupingCandidate::join);
        GroupingCandidate.groupBy(
                        where(all, log -> log.summary.evidence != null && log.summary.statedMatch == null),
                        log -> requireNonNull(log.summary.evidence).getClass().getName() + log.summary.id)
                .forEach(engine -> EngineLogLinker.link(engine, checkCancelled));
        MatchGrouper grouper = new MatchGrouper(where(all, log -> log.summary.evidence == null));
        Stream.<Runnable>of(
                        grouper::byId,
                        grouper::byFolder,
                        grouper::byContent,
                        grouper::byRun,
                        grouper::byRepeatedRuns,
                        grouper::explainLoners)
                .forEach(rule -> {
                    checkCancelled.run();
                    rule.run();
                });
        return MatchLogGroup.of(all);
    }

    private static List<GroupingCandidate> where(
            Collection<GroupingCandidate> logs, Predicate<GroupingCandidate> test) {
        return logs.stream().filter(test).toList();
    }

    private List<GroupingCandidate> open() {
        return where(logs, log -> log.doubt == null);
    }

    /** An id that is played again, as a fixed seed's is, does not fit, and is left to the folders and the later rules. */
    private void byId() {
        for (List<GroupingCandidate> sharing :
                GroupingCandidate.groupBy(where(open(), log -> log.id() != null), log -> "" + log.id())) {
            nearestFirst(sharing, some -> fits(some, GroupingCandidate::canShareRunWith) && joinById(some));
        }
    }

    /** An id such as "test" may be every match's, and two of those may have no peer in common. */
    private static boolean joinById(List<GroupingCandidate> some) {
        boolean namedAsSeveral =
                GroupingCandidate.groupBy(where(some, log -> log.namedAsMatch), log -> log.runNumbers).stream()
                                .filter(MatchGrouper::holdSeveralPeers)
                                .count()
                        > 1;
        if (namedAsSeveral
                && GroupingCandidate.groupBy(some, log -> log.writer).size() == some.size()
                && !allAgree(some)
                && some.stream().allMatch(log -> log.summary.statedMatch == null)) {
            GroupingCandidate.keepApart(
                    some, describe(some) + " have one id, but are named as logs of several matches.");
            return true;
        }
        return join(some);
    }

    /** A folder, with all beneath it, is a match if its names speak of one run only. */
    private void byFolder() {
        nearestFirst(open(), some -> isOneRun(some) && joinByPath(some, GroupingCandidate::canShareRunWith));
    }

    private static boolean isOneRun(List<GroupingCandidate> some) {
        return some.stream().noneMatch(log -> log.rotatedOut || log.matchesInFile > 1) && !severalRunNumbers(some);
    }

    private static boolean severalRunNumbers(List<GroupingCandidate> some) {
        return GroupingCandidate.groupBy(where(some, log -> !log.runNumbers.isEmpty()), log -> log.runNumbers)
                        .size()
                > 1;
    }

    /** A sample that no peer holds twice is of one match. The latest go first, since all matches may start alike. */
    private void byContent() {
        List<GroupingCandidate> open = open();
        GroupingCandidate.bySample(where(open, GroupingCandidate::isAlone), open).entrySet().stream()
                .sorted(Comparator.comparingLong(sample -> -sample.getKey().frame()))
                .forEach(sample ->
                        nearestFirst(where(sample.getValue(), log -> log.doubt == null), this::joinByContent));
    }

    private boolean joinByContent(List<GroupingCandidate> holders) {
        List<GroupingCandidate> matches = GroupingCandidate.matchesOf(holders);
        if (matches.size() == 1 || !fits(holders, GroupingCandidate::canShareRunWith)) {
            return matches.size() == 1;
        }
        if (allAgree(holders)) {
            return join(holders);
        }
        // They start alike and then part. That is a desync, unless it is two matches whose players were slow to move.
        boolean namedApart = severalRunNumbers(where(holders, log -> log.namedAsMatch));
        if (namedApart && !areCountedByEachPeer(holders)) {
            return true;
        }
        if (where(matches, log -> !log.isAlone()).size() > 1
                && GroupingCandidate.groupBy(holders, MatchGrouper::run).size() > 1) {
            if (!namedApart) {
                GroupingCandidate.keepApart(
                        holders, describe(holders) + " may be one match that desyncs, or two that start alike.");
            }
            return true;
        }
        return join(holders);
    }

    /** Numbers may differ within one match where each peer counts its own matches, in a folder of its own. */
    private boolean areCountedByEachPeer(List<GroupingCandidate> holders) {
        return GroupingCandidate.groupBy(holders, log -> LogFileNames.folder(log.path))
                                .size()
                        == holders.size()
                && holders.stream()
                        .allMatch(log -> logs.stream()
                                .anyMatch(other -> !other.equals(log)
                                        && other.writer.equals(log.writer)
                                        && LogFileNames.folder(other.path).equals(LogFileNames.folder(log.path))));
    }

    /** Logs with the same run in their paths, or the same place in files of equally many matches. */
    private void byRun() {
        BiPredicate<GroupingCandidate, GroupingCandidate> copiesToo =
                (a, b) -> a.canShareRunWith(b) || !a.differsFrom(b);
        for (List<GroupingCandidate> run :
                GroupingCandidate.groupBy(where(open(), log -> !log.rotatedOut), MatchGrouper::run)) {
            nearestFirst(run, some -> orderHolds(some) && joinByPath(some, copiesToo));
        }
    }

    /** Where a file repeats one run, as with a fixed seed, it does not matter which repeat another peer's log is of. */
    private void byRepeatedRuns() {
        if (anyLongLog) {
            for (List<GroupingCandidate> run : GroupingCandidate.groupBy(
                    where(open(), log -> log.isAlone() && !log.rotatedOut), log -> log.runNumbers)) {
                nearestFirst(run, MatchGrouper::joinRepeats);
            }
        }
    }

    private static boolean joinRepeats(List<GroupingCandidate> some) {
        List<List<GroupingCandidate>> files = GroupingCandidate.groupBy(some, GroupingCandidate::fileKey).stream()
                .sorted(Comparator.comparingInt(List::size))
                .toList();
        if (files.size() < 2
                || files.getLast().size() < 2
                || !files.stream().skip(1).allMatch(MatchGrouper::allAgree)) {
            return false;
        }
        for (GroupingCandidate log : files.getFirst().reversed()) {
            List<GroupingCandidate> match = new ArrayList<>(List.of(log));
            for (List<GroupingCandidate> file : files.subList(1, files.size())) {
                List<GroupingCandidate> repeats = where(file.reversed(), GroupingCandidate::isAlone);
                if (GroupingCandidate.groupBy(repeats, log::differsFrom).size() != 1
                        || !log.sharesASampleWith(repeats.getFirst())) {
                    return false;
                }
                match.add(Collections.min(
                        repeats,
                        Comparator.comparingLong(
                                repeat -> Math.abs(repeat.summary.extent.last() - log.summary.extent.last()))));
            }
            if (!joinByPath(match, GroupingCandidate::canShareRunWith)) {
                return false;
            }
        }
        return true;
    }

    /** A place in a file means nothing once a peer has sat a match out, or the content has paired other places. */
    private boolean orderHolds(List<GroupingCandidate> some) {
        if (!anyLongLog) {
            return true;
        }
        GroupingCandidate first = some.getFirst();
        int depth =
                LogFileNames.sharedFolders(some.stream().map(log -> log.path).toList());
        return logs.stream()
                .filter(log -> !log.rotatedOut
                        && log.runNumbers.equals(first.runNumbers)
                        && LogFileNames.sharedFolders(List.of(log.path, first.path)) >= depth)
                .allMatch(log ->
                        log.matchesInFile == first.matchesInFile && log.position == log.match.getFirst().position);
    }

    /** Among several runs, a number that was not found to be a run's may still be one. */
    private static String run(GroupingCandidate log) {
        return (log.runNumbers.isEmpty() && log.matchesInFile == 1 ? log.numbers : log.runNumbers) + " " + log.position
                + "/" + log.matchesInFile;
    }

    /** Joins logs that only their paths put together, unless the paths can as well be read as several matches. */
    private static boolean joinByPath(
            List<GroupingCandidate> some, BiPredicate<GroupingCandidate, GroupingCandidate> oneRun) {
        if (GroupingCandidate.matchesOf(some).size() == 1) {
            return true;
        }
        if (!fits(some, oneRun)) {
            return false;
        }
        int depth =
                LogFileNames.sharedFolders(some.stream().map(log -> log.path).toList());
        List<List<GroupingCandidate>> crowded =
                bySubfolder(where(some, log -> log.path.size() > depth + 1), depth).stream()
                        .filter(MatchGrouper::holdSeveralPeers)
                        .toList();
        if (crowded.size() > 1) {
            if (crowded.size() > MOST_FOLDERS_OF_ONE_MATCH
                    || crowded.stream()
                            .anyMatch(folder -> LogFileNames.isNumbered(
                                    folder.getFirst().path.get(depth)))
                    || !fits(some, GroupingCandidate::canShareRunWith)
                    || (!allAgree(some) && some.stream().anyMatch(log -> log.id() != null))
                    || !crowded.stream().allMatch(MatchGrouper::allAgree)) {
                return false;
            }
        } else if (some.size() < 4 || !areOnlyNumbered(some) || !formTwoSides(some)) {
            return join(some);
        }
        if (allAgree(some)) {
            return join(some);
        }
        GroupingCandidate.keepApart(
                some, describe(some) + " may be one match that desyncs, or several that are each in sync.");
        return true;
    }

    private static boolean holdSeveralPeers(List<GroupingCandidate> folder) {
        List<GroupingCandidate> peers = where(folder, log -> !log.summary.isInputLog());
        return peers.stream()
                .anyMatch(log -> !log.writer.equals(peers.getFirst().writer)
                        && !log.summary.extent.complements(peers.getFirst().summary.extent));
    }

    /** Whether nothing but dates or process ids tells these logs apart. */
    private static boolean areOnlyNumbered(List<GroupingCandidate> some) {
        return some.stream()
                        .allMatch(log -> log.summary.peer == null
                                && log.id() == null
                                && log.writer.chars().filter(Character::isDigit).count() >= DIGITS_OF_A_PROCESS_ID)
                && GroupingCandidate.groupBy(some, log -> log.writer.replaceAll("[0-9 ]", ""))
                                .size()
                        == 1;
    }

    /** Whether there are two sets of logs that each agree, and not with each other. */
    private static boolean formTwoSides(List<GroupingCandidate> some) {
        List<GroupingCandidate> firsts = new ArrayList<>();
        List<GroupingCandidate> seconded = new ArrayList<>();
        for (GroupingCandidate log : some) {
            firsts.stream()
                    .filter(first -> !first.differsFrom(log))
                    .findFirst()
                    .ifPresentOrElse(seconded::add, () -> firsts.add(log));
            if (!seconded.isEmpty() && !seconded.getLast().equals(seconded.getFirst())) {
                return true;
            }
        }
        return false;
    }

    private static boolean allAgree(List<GroupingCandidate> some) {
        return some.stream().noneMatch(some.getFirst()::differsFrom);
    }

    /** Tries the logs as one set; failing that those of each subfolder, and those that lie beside the subfolders. */
    private static void nearestFirst(List<GroupingCandidate> some, Predicate<List<GroupingCandidate>> rule) {
        if (some.size() > 1 && !rule.test(some)) {
            int depth = LogFileNames.sharedFolders(
                    some.stream().map(log -> log.path).toList());
            Collection<List<GroupingCandidate>> parts = bySubfolder(some, depth);
            if (parts.size() > 1) {
                parts.forEach(part -> nearestFirst(part, rule));
            }
        }
    }

    private static Collection<List<GroupingCandidate>> bySubfolder(List<GroupingCandidate> some, int depth) {
        return GroupingCandidate.groupBy(some, log -> log.path.size() > depth + 1 ? log.path.get(depth) : "/");
    }

    /** {@code oneRun} says whether two logs of one writer may be in one match. */
    private static boolean fits(
            List<GroupingCandidate> some, BiPredicate<GroupingCandidate, GroupingCandidate> oneRun) {
        Map<String, List<GroupingCandidate>> byWriter = new HashMap<>();
        Map<String, GroupingCandidate> byFile = new HashMap<>();
        String id = null;
        for (GroupingCandidate first : GroupingCandidate.matchesOf(some)) {
            for (GroupingCandidate log : first.match) {
                id = id == null ? log.id() : id;
                GroupingCandidate ofFile = byFile.putIfAbsent(log.fileKey(), log);
                List<GroupingCandidate> own = byWriter.computeIfAbsent(log.writer, _ -> new ArrayList<>());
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

    private static boolean join(List<GroupingCandidate> some) {
        GroupingCandidate.join(some);
        return true;
    }

    private static String describe(List<GroupingCandidate> some) {
        return Wording.list(GroupingCandidate.titles(some));
    }

    /** A log that is left alone may still belong with others, which only the user can know. */
    private void explainLoners() {
        List<GroupingCandidate> alone = where(open(), GroupingCandidate::isAlone);
        List<GroupingCandidate> neighbours = Stream.concat(alone.stream(), GroupingCandidate.matchesOf(logs).stream())
                .distinct()
                .limit(NEIGHBOURS_ASKED)
                .toList();
        for (GroupingCandidate log : alone) {
            List<GroupingCandidate> others = where(
                    neighbours,
                    other -> !other.fileKey().equals(log.fileKey())
                            && (log.id() == null || other.id() == null || Objects.equals(log.id(), other.id())));
            List<GroupingCandidate> possible =
                    where(others, other -> fits(List.of(log, other), GroupingCandidate::canShareRunWith));
            List<GroupingCandidate> namesakes =
                    where(others, other -> other.isAlone() && other.writer.equals(log.writer));
            if (!possible.isEmpty()) {
                log.doubt = "Nothing shows that " + log.title() + " is of the same match as "
                        + String.join(" or ", GroupingCandidate.titles(possible)) + ".";
            } else if (!namesakes.isEmpty()) {
                log.doubt =
                        log.title() + " and " + namesakes.getFirst().title() + " are taken for two runs of one peer.";
            }
        }
    }
}
