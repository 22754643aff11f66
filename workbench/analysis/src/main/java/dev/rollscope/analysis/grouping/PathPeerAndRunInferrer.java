package dev.rollscope.analysis.grouping;

import static dev.rollscope.analysis.grouping.LogBeingGrouped.groupBy;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.where;

import dev.rollscope.analysis.grouping.LogBeingGrouped.Words.Token;
import dev.rollscope.analysis.grouping.logs.LogFileNameTokenizer;
import dev.rollscope.analysis.grouping.logs.LogFileNameTokenizer.Kind;
import dev.rollscope.analysis.grouping.logs.LogFrameCoverage;
import dev.rollscope.analysis.grouping.logs.LogSummaryForGrouping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Reads each log's path as a writer and a run: {@code ann/0042.jsonl} is run 42 of ann. A word names the run if it can
 * mean nothing else, or if logs whose paths differ only in it turn out to be of different matches.
 */
record PathPeerAndRunInferrer(List<LogBeingGrouped> logs) {
    private static final int MAX_PEERS_WITH_OWN_COUNTERS = 8;

    static List<LogBeingGrouped> read(List<LogSummaryForGrouping> summaries) {
        List<List<String>> paths =
                summaries.stream().map(PathPeerAndRunInferrer::pathOf).toList();
        int shared = LogFileNameTokenizer.sharedFolders(paths);
        List<LogBeingGrouped> logs = new ArrayList<>();
        for (List<String> path : paths) {
            logs.add(new LogBeingGrouped(summaries.get(logs.size()), logs.size(), path.subList(shared, path.size())));
        }
        groupBy(logs, LogBeingGrouped::fileKey).forEach(PathPeerAndRunInferrer::numberMatches);
        PathPeerAndRunInferrer reader = new PathPeerAndRunInferrer(logs);
        reader.findMatchNumbers();
        RotatedLogFinder.find(logs);
        RepeatedRunLogFinder.find(logs);
        reader.nameWriters();
        reader.trustIdsOverCounters();
        return logs;
    }

    private static List<String> pathOf(LogSummaryForGrouping log) {
        List<String> path = new ArrayList<>(log.origin.location());
        path.add(LogFileNameTokenizer.stem(path.removeLast()));
        return Objects.requireNonNullElse(log.origin.sharedPath(), path);
    }

    /** Numbers the matches in a file, for each peer separately if the file holds several. */
    private static void numberMatches(List<LogBeingGrouped> file) {
        boolean severalPeers = groupBy(file, log -> Objects.toString(log.summary.id, "#" + log.order)).stream()
                .anyMatch(same ->
                        same.stream().map(log -> log.summary.peer).distinct().count() > 1);
        for (List<LogBeingGrouped> runs : groupBy(file, log -> severalPeers ? String.valueOf(log.summary.peer) : "")) {
            for (int at = 1; at < runs.size(); at++) {
                LogSummaryForGrouping before = runs.get(at - 1).summary;
                LogSummaryForGrouping log = runs.get(at).summary;
                boolean reconnect = log.id != null && log.id.equals(before.id) && log.extent.continues(before.extent);
                runs.get(at).position = runs.get(at - 1).position + (reconnect ? 0 : 1);
            }
            runs.forEach(log -> log.matchesInFile = runs.getLast().position + 1);
        }
    }

    /** Among a few logs, each peer may have its own counter: {@code ann/0007} and {@code bob/0012} can be one match. */
    private void findMatchNumbers() {
        Predicate<Token> counter = token -> token.word.kind() == Kind.COUNTER;
        boolean ownCounters = logs.size() <= 2
                || (logs.size() <= MAX_PEERS_WITH_OWN_COUNTERS
                        && groupBy(logs, log -> log.words.texts(counter)).size() == logs.size()
                        && groupBy(logs, log -> log.words.without(counter)).size() == logs.size());
        for (LogBeingGrouped log : logs) {
            for (Token token : log.words.tokens()) {
                token.namesRun = token.word.kind() == Kind.MATCH_NUMBER || (counter.test(token) && !ownCounters);
                log.namedAsMatch |= token.namesRun;
            }
        }
    }

    /**
     * Without a header, the writer is the path less its run. But a name that recurs beside other names, as in {@code
     * a/ann}, {@code a/bob}, {@code b/ann}, {@code b/bob}, is the same writer in every folder.
     */
    private void nameWriters() {
        Map<String, Set<String>> namesByFolder = new HashMap<>();
        for (List<LogBeingGrouped> folder : groupBy(logs, LogBeingGrouped::folder)) {
            LogFrameCoverage usual = folder.stream()
                    .map(log -> log.summary.extent)
                    .filter(LogFrameCoverage::hasPasses)
                    .findFirst()
                    .orElse(LogFrameCoverage.UNKNOWN);
            for (LogBeingGrouped log : where(folder, each -> each.nameSource.equals(each.summary.origin.location()))) {
                for (int depth = log.summary.extent.complements(usual) ? 1 : 0; depth < log.path.size(); depth++) {
                    String parent = log.summary.id + "/" + log.path.subList(0, log.path.size() - 1 - depth);
                    namesByFolder.computeIfAbsent(parent, _ -> new HashSet<>()).add(nameAt(log, depth));
                }
            }
        }
        Map<String, Long> places = namesByFolder.values().stream()
                .filter(names -> names.size() > 1)
                .flatMap(Set::stream)
                .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        for (LogBeingGrouped log : logs) {
            String name = IntStream.range(0, log.path.size())
                    .mapToObj(depth -> nameAt(log, depth))
                    .filter(each -> !each.isEmpty() && places.getOrDefault(each, 0L) > 1)
                    .findFirst()
                    .orElseGet(() -> log.words.without(token -> token.namesRun));
            log.writer = Objects.requireNonNullElse(log.summary.peer, name) + " " + log.summary.role;
            log.numbers = log.words.texts(token -> token.word.isNumber());
            log.runNumbers = log.words.runWords().stream()
                    .map(number -> number.replaceFirst("^0+(?=.)", ""))
                    .distinct()
                    .toList();
        }
    }

    private String nameAt(LogBeingGrouped log, int depth) {
        return String.join(" ", log.words.texts(token -> token.depth == depth && !token.namesRun));
    }

    /** Logs with one id whose paths differ only in a counter, as {@code 001/game.log} does, are peers and not runs. */
    private void trustIdsOverCounters() {
        List<LogBeingGrouped> withIds = where(logs, log -> log.summary.id != null && log.summary.peer == null);
        for (List<LogBeingGrouped> sharing : groupBy(withIds, log -> "" + log.summary.id)) {
            if (groupBy(sharing, log -> log.writer).size() == 1
                    && sharing.stream().allMatch(log -> !log.rotatedOut && !log.words.has(Kind.MATCH_NUMBER))) {
                sharing.forEach(log -> log.writer += log.nameSource);
            }
        }
    }
}
