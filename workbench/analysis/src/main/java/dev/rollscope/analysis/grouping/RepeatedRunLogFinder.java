package dev.rollscope.analysis.grouping;

import static dev.rollscope.analysis.grouping.LogBeingGrouped.bySample;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.describe;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.groupBy;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.where;
import static dev.rollscope.analysis.grouping.LogGroupMerger.keepApart;

import dev.rollscope.analysis.grouping.LogBeingGrouped.Words.Token;
import dev.rollscope.analysis.grouping.logs.LogFileNameTokenizer;
import dev.rollscope.analysis.grouping.logs.LogFileNameTokenizer.Kind;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the logs that are named alike and are runs of one peer, such as {@code ann/1} and {@code ann/2}. */
record RepeatedRunLogFinder(List<LogBeingGrouped> logs) {
    /** How many of a path's last elements are tried, and how many of each element's numbers are tried singly. */
    private static final int NUMBERS_TRIED = 4;

    private static final int MOST_NUMBERED_PEERS = 16;
    private static final int DIGITS_OF_A_DATE = 8;

    static void find(List<LogBeingGrouped> logs) {
        RepeatedRunLogFinder series = new RepeatedRunLogFinder(logs);
        series.findNumberedSeries();
        series.findSharedTags();
        series.findFoldersOfRuns();
    }

    private boolean isUndecided(LogBeingGrouped log) {
        return log.summary.evidence == null && !log.namedAsMatch && !log.rotatedOut && !log.summary.isInputLog();
    }

    /** A series is the logs whose paths differ only in the numbers of one element, or only in one number. */
    private void findNumberedSeries() {
        List<LogBeingGrouped> open = where(logs, this::isUndecided);
        for (int depth = 0; depth < NUMBERS_TRIED; depth++) {
            for (int place = -1; place < NUMBERS_TRIED; place++) {
                int wantedDepth = depth;
                int wantedPlace = place;
                Predicate<Token> varying = token -> token.depth == wantedDepth
                        && token.word.isNumber()
                        && (wantedPlace < 0 || token.place == wantedPlace);
                // With one number in an element, trying it singly would only repeat the work.
                if (open.stream()
                        .flatMap(log -> log.words.tokens().stream())
                        .anyMatch(token -> token.depth == wantedDepth && token.place >= (wantedPlace < 0 ? 0 : 1))) {
                    judgeSeries(open, varying);
                }
            }
        }
    }

    private void judgeSeries(List<LogBeingGrouped> open, Predicate<Token> varying) {
        Function<LogBeingGrouped, String> key = log -> log.summary.peer + "/" + log.words.without(varying);
        List<List<LogBeingGrouped>> all = groupBy(open, key).stream()
                .filter(series ->
                        groupBy(series, log -> log.words.texts(varying)).size() > 1)
                .toList();
        List<List<LogBeingGrouped>> undecided =
                all.stream().filter(series -> !headersShowRuns(series)).toList();
        Samples samples = samplesOf(undecided, key);
        Predicate<List<LogBeingGrouped>> dated = series -> series.stream()
                .anyMatch(log -> String.join("", log.words.texts(varying)).length() >= DIGITS_OF_A_DATE);
        // Where all runs have the same content, only the names can show that each peer has a series.
        Predicate<List<LogBeingGrouped>> namedAsRuns = series -> series.size() > MOST_NUMBERED_PEERS
                || (dated.test(series)
                        && !LogFileNameTokenizer.isNumbered(
                                series.getFirst().words.without(varying)));
        boolean severalNamedAsRuns = undecided.stream().filter(namedAsRuns).count() > 1;
        boolean anyProven =
                undecided.stream().anyMatch(series -> samples.apart(series).size() > 1);
        for (List<LogBeingGrouped> series : all) {
            List<LogBeingGrouped> apart = samples.apart(series);
            boolean likeTheOthers = (anyProven || (severalNamedAsRuns && namedAsRuns.test(series)))
                    && series.stream().noneMatch(samples.tiedToOwnSeries::contains);
            if (headersShowRuns(series) || apart.size() > 1 || (!apart.isEmpty() && dated.test(series))) {
                markRuns(series, varying, true);
            } else if (likeTheOthers || (!apart.isEmpty() && shareNothing(series, apart.getFirst()))) {
                markRuns(series, varying, false);
            }
        }
    }

    /** Whether the headers show separate runs: they name one peer, or all have different match ids. */
    private static boolean headersShowRuns(List<LogBeingGrouped> series) {
        Stream<String> ids = series.stream().flatMap(log -> Stream.ofNullable(log.summary.id));
        return series.getFirst().summary.peer != null || ids.distinct().count() == series.size();
    }

    /**
     * What the content says about each series.
     *
     * @param partnered the logs with a sample that another series also holds, and no series holds twice
     * @param tiedToOwnSeries the logs with a sample that only others of their own series hold
     */
    private record Samples(Set<LogBeingGrouped> partnered, Set<LogBeingGrouped> tiedToOwnSeries) {

        /** One log of each file that differs from its series and has a partner elsewhere. */
        List<LogBeingGrouped> apart(List<LogBeingGrouped> series) {
            List<LogBeingGrouped> apart = where(
                    series, log -> partnered.contains(log) && series.stream().anyMatch(log::differsFrom));
            return groupBy(apart, LogBeingGrouped::fileKey).stream()
                    .map(List::getFirst)
                    .toList();
        }
    }

    private Samples samplesOf(Collection<List<LogBeingGrouped>> series, Function<LogBeingGrouped, String> key) {
        List<LogBeingGrouped> undecided = series.stream()
                .filter(some -> some.size() < logs.size())
                .flatMap(List::stream)
                .toList();
        Map<LogBeingGrouped, String> keys = new HashMap<>();
        Samples samples = new Samples(new HashSet<>(), new HashSet<>());
        for (List<LogBeingGrouped> holders : bySample(undecided, logs).values()) {
            int inSeries =
                    groupBy(holders, log -> keys.computeIfAbsent(log, key)).size();
            if (holders.size() > 1 && inSeries == holders.size()) {
                samples.partnered.addAll(holders);
            } else if (holders.size() > 1 && inSeries == 1) {
                samples.tiedToOwnSeries.addAll(holders);
            }
        }
        return samples;
    }

    /**
     * A tag names a run if several files share it: {@code run3-ann} and {@code run3-bob}, but not {@code run1}, {@code
     * run2} and {@code run3} alone.
     */
    private void findSharedTags() {
        Predicate<Token> tag = token -> token.word.kind() == Kind.TAG;
        List<LogBeingGrouped> tagged = logs.stream()
                .filter(log -> isUndecided(log) && log.words.runWords().isEmpty())
                .filter(log -> !log.words.texts(tag).isEmpty())
                .toList();
        if (groupBy(tagged, log -> log.words.texts(tag)).stream()
                .anyMatch(same -> groupBy(same, LogBeingGrouped::fileKey).size() > 1)) {
            tagged.forEach(log -> log.words.markAsRun(tag));
        }
    }

    private static boolean shareNothing(List<LogBeingGrouped> series, LogBeingGrouped log) {
        return series.stream()
                .allMatch(other -> other.fileKey().equals(log.fileKey())
                        || (log.differsFrom(other) && !log.sharesASampleWith(other)));
    }

    /** Marks the varying words as naming the run. If one log has none, it is the current log and the rest are older. */
    private void markRuns(List<LogBeingGrouped> series, Predicate<Token> varying, boolean certain) {
        Set<String> constant = new HashSet<>(placed(series.getFirst(), varying));
        series.forEach(log -> constant.retainAll(placed(log, varying)));
        Predicate<Token> distinctive = varying.and(token -> !constant.contains(token.place + token.word.text()));
        series.forEach(log -> log.words.markAsRun(distinctive));
        if (certain) {
            series.stream()
                    .filter(log -> log.words.texts(distinctive).isEmpty())
                    .findFirst()
                    .ifPresent(current -> series.stream()
                            .filter(log -> !log.words.texts(distinctive).isEmpty() && !log.canShareRunWith(current))
                            .forEach(log -> log.rotatedOut = log.differsFrom(current)));
        }
    }

    private List<String> placed(LogBeingGrouped log, Predicate<Token> wanted) {
        return log.words.tokens().stream()
                .filter(wanted)
                .map(token -> token.place + token.word.text())
                .toList();
    }

    /**
     * Handles a folder whose logs have nothing in common, but each match a log in another folder. They are either runs
     * of one peer, or peers of a twice-played match that desyncs at once. Only their names can tell which.
     */
    private void findFoldersOfRuns() {
        Function<LogBeingGrouped, String> key = log -> String.join("/", log.folder());
        List<LogBeingGrouped> unnamed = where(
                logs,
                log -> isUndecided(log)
                        && log.summary.peer == null
                        && log.summary.id == null
                        && log.words.runWords().isEmpty()
                        && !LogFileNameTokenizer.isNumbered(key.apply(log)));
        List<List<LogBeingGrouped>> folders = groupBy(unnamed, key).stream()
                .filter(folder -> folder.size() <= MOST_NUMBERED_PEERS
                        && groupBy(folder, LogBeingGrouped::fileKey).size() > 1)
                .toList();
        Set<LogBeingGrouped> partnered = samplesOf(folders, key).partnered;
        for (List<LogBeingGrouped> folder : folders) {
            if (partnered.containsAll(folder) && folder.stream().allMatch(log -> shareNothing(folder, log))) {
                LogBeingGrouped plainest = Collections.min(
                        folder,
                        Comparator.comparingInt(log -> log.path.getLast().length()));
                if (folder.stream().allMatch(log -> log.path.getLast().startsWith(plainest.path.getLast()))) {
                    RotatedLogFinder.rotate(plainest, where(folder, log -> !log.path.equals(plainest.path)));
                } else {
                    String why = " may be runs of one peer, or peers that differ from their first frame.";
                    keepApart(folder, describe(folder) + why);
                }
            }
        }
    }
}
