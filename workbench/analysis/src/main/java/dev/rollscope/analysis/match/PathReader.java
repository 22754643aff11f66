package dev.rollscope.analysis.match;

import dev.rollscope.analysis.match.FileNames.Kind;
import dev.rollscope.analysis.match.FileNames.Word;
import dev.rollscope.analysis.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Reads each log's path as a writer and a run: {@code ann/0042.jsonl} is run 42 of ann. A word tells runs apart if it
 * can mean nothing else, or if the logs whose paths differ only in it turn out to be of different matches.
 */
final class PathReader {
    private static final Pattern ROTATED = Pattern.compile("(?i)(.+\\.[a-z]+)\\.([0-9]+|old|bak|prev)");

    /** Numbers are tried in the last so many elements of a path, and singly the first so many of each element. */
    private static final int NUMBERS_TRIED = 4;

    private static final int MOST_NUMBERED_PEERS = 16;
    private static final int DIGITS_OF_A_DATE = 8;

    /** A word of one path. {@code depth} is 0 in the file's name, and {@code place} counts that element's numbers. */
    private static final class Token {
        final Word word;
        final int depth;
        final int place;
        boolean namesRun;

        Token(Word word, int depth, int place) {
            this.word = word;
            this.depth = depth;
            this.place = place;
        }
    }

    private final List<Candidate> logs;
    private final List<List<Token>> tokens = new ArrayList<>();

    private PathReader(List<Candidate> logs) {
        this.logs = logs;
        logs.forEach(log -> tokens.add(tokenise(log.path)));
    }

    static List<Candidate> read(List<LogSummary> summaries) {
        List<List<String>> paths = summaries.stream().map(PathReader::pathOf).toList();
        int shared = FileNames.sharedFolders(paths);
        List<Candidate> logs = IntStream.range(0, paths.size())
                .mapToObj(at -> new Candidate(
                        summaries.get(at),
                        at,
                        paths.get(at).subList(shared, paths.get(at).size())))
                .toList();
        Candidate.by(logs, Candidate::fileKey).forEach(PathReader::numberMatches);
        PathReader reader = new PathReader(logs);
        reader.findMatchNumbers();
        reader.findRotatedLogs();
        reader.findNumberedSeries();
        reader.findSharedTags();
        reader.findFoldersOfRuns();
        reader.nameWriters();
        reader.trustIdsOverCounters();
        return logs;
    }

    private static List<String> pathOf(LogSummary log) {
        List<String> path = new ArrayList<>(log.origin.location());
        path.add(FileNames.stem(path.removeLast()));
        return Objects.requireNonNullElse(log.origin.sharedPath(), path);
    }

    private static List<Token> tokenise(List<String> path) {
        List<Token> tokens = new ArrayList<>();
        for (int at = 0; at < path.size(); at++) {
            int place = 0;
            for (Word word : FileNames.words(path.get(at))) {
                tokens.add(new Token(word, path.size() - 1 - at, word.isNumber() ? place++ : -1));
            }
        }
        return tokens;
    }

    /** A file that holds several peers of one match is a series of matches for each peer. */
    private static void numberMatches(List<Candidate> file) {
        boolean severalPeers = Candidate.by(file, log -> Objects.toString(log.log.id, "#" + log.order)).stream()
                .anyMatch(same ->
                        same.stream().map(log -> log.log.peer).distinct().count() > 1);
        for (List<Candidate> runs : Candidate.by(file, log -> severalPeers ? String.valueOf(log.log.peer) : "")) {
            for (int at = 1; at < runs.size(); at++) {
                LogSummary before = runs.get(at - 1).log;
                LogSummary log = runs.get(at).log;
                boolean reconnect = log.id != null && log.id.equals(before.id) && log.extent.continues(before.extent);
                runs.get(at).position = runs.get(at - 1).position + (reconnect ? 0 : 1);
            }
            runs.forEach(log -> log.matchesInFile = runs.getLast().position + 1);
        }
    }

    private List<Token> tokensOf(Candidate log) {
        return tokens.get(log.order);
    }

    private String without(Candidate log, Predicate<Token> left) {
        return tokensOf(log).stream()
                .filter(left.negate())
                .map(token -> token.word.text())
                .collect(Collectors.joining(" "));
    }

    private List<String> texts(Candidate log, Predicate<Token> wanted) {
        return tokensOf(log).stream()
                .filter(wanted)
                .map(token -> token.word.text())
                .toList();
    }

    /** Among the few logs of one match, a counter may be each peer's own: {@code ann/0007} and {@code bob/0012}. */
    private void findMatchNumbers() {
        Predicate<Token> counter = token -> token.word.kind() == Kind.COUNTER;
        boolean ownCounters = logs.size() <= 2
                || (logs.size() <= MOST_NUMBERED_PEERS / 2
                        && Candidate.by(logs, log -> texts(log, counter)).size() == logs.size()
                        && Candidate.by(logs, log -> without(log, counter)).size() == logs.size());
        for (Candidate log : logs) {
            for (Token token : tokensOf(log)) {
                token.namesRun = token.word.kind() == Kind.MATCH_NUMBER || (counter.test(token) && !ownCounters);
                log.namedAsMatch |= token.namesRun;
            }
        }
    }

    /** {@code game-prev.log}, {@code game.log.1} or {@code old/game.log}, but only where there is a {@code game.log}. */
    private void findRotatedLogs() {
        Predicate<Token> mark = token -> token.word.kind() == Kind.EARLIER || token.word.kind() == Kind.CURRENT;
        Map<List<String>, Candidate> byLocation = new HashMap<>();
        Map<String, Candidate> byName = new HashMap<>();
        for (Candidate log : logs) {
            byLocation.putIfAbsent(log.log.origin.location(), log);
            if (texts(log, token -> token.word.kind() == Kind.EARLIER).isEmpty()) {
                byName.putIfAbsent(without(log, mark), log);
            }
        }
        Map<Candidate, List<Candidate>> rotated = new HashMap<>();
        for (Candidate log : logs) {
            List<String> location = new ArrayList<>(log.log.origin.location());
            Matcher name = ROTATED.matcher(FileNames.unpacked(location.removeLast()));
            Candidate current = name.matches() && location.add(name.group(1)) ? byLocation.get(location) : null;
            if (current == null
                    && !texts(log, token -> token.word.kind() == Kind.EARLIER).isEmpty()) {
                current = byName.getOrDefault(
                        without(log, mark),
                        byName.get(without(log, mark.or(token -> token.depth == 0 && token.word.isNumber()))));
            }
            if (current != null) {
                rotated.computeIfAbsent(current, _ -> new ArrayList<>()).add(log);
            }
        }
        rotated.forEach(this::rotate);
    }

    /** Logs that lead up to the current one without a gap are parts of its run, and the others are earlier runs. */
    private void rotate(Candidate current, List<Candidate> others) {
        LogExtent next = current.log.extent;
        for (Candidate log : others.stream()
                .sorted(Comparator.comparing((Candidate other) -> other.log.extent, LogExtent.IN_TIME.reversed()))
                .toList()) {
            // Headers that name two peers overrule the files' names.
            if (log.log.peer == null || current.log.peer == null || log.log.peer.equals(current.log.peer)) {
                log.rotatedOut = !next.adjoins(log.log.extent);
                log.namesake = current.namesake;
                tokens.set(log.order, tokensOf(current));
                next = log.rotatedOut ? next : log.log.extent;
            }
        }
    }

    private boolean isUndecided(Candidate log) {
        return log.log.evidence == null && !log.namedAsMatch && !log.rotatedOut && !log.log.isInputLog();
    }

    /** A series is the logs whose paths differ only in the numbers of one element, or only in one number. */
    private void findNumberedSeries() {
        List<Candidate> open = logs.stream().filter(this::isUndecided).toList();
        for (int depth = 0; depth < NUMBERS_TRIED; depth++) {
            for (int place = -1; place < NUMBERS_TRIED; place++) {
                int wantedDepth = depth;
                int wantedPlace = place;
                Predicate<Token> varying = token -> token.depth == wantedDepth
                        && token.word.isNumber()
                        && (wantedPlace < 0 || token.place == wantedPlace);
                // With one number in an element, trying it singly would only repeat the work.
                if (open.stream()
                        .flatMap(log -> tokensOf(log).stream())
                        .anyMatch(token -> token.depth == wantedDepth && token.place >= (wantedPlace < 0 ? 0 : 1))) {
                    judgeSeries(open, varying);
                }
            }
        }
    }

    private void judgeSeries(List<Candidate> open, Predicate<Token> varying) {
        Function<Candidate, String> key = log -> log.log.peer + "/" + without(log, varying);
        List<List<Candidate>> all = Candidate.by(open, key).stream()
                .filter(series ->
                        Candidate.by(series, log -> texts(log, varying)).size() > 1)
                .toList();
        List<List<Candidate>> asking =
                all.stream().filter(series -> !headersShowRuns(series)).toList();
        Samples samples = samplesOf(asking, key);
        Predicate<List<Candidate>> dated = series -> series.stream()
                .anyMatch(log -> String.join("", texts(log, varying)).length() >= DIGITS_OF_A_DATE);
        // Where every run plays alike, only the names can show that several peers each have a series.
        Predicate<List<Candidate>> namedAsRuns = series -> series.size() > MOST_NUMBERED_PEERS
                || (dated.test(series) && !FileNames.isNumbered(without(series.getFirst(), varying)));
        boolean severalNamedAsRuns = asking.stream().filter(namedAsRuns).count() > 1;
        boolean anyProven =
                asking.stream().anyMatch(series -> samples.apart(series).size() > 1);
        for (List<Candidate> series : all) {
            List<Candidate> apart = samples.apart(series);
            boolean likeTheOthers = (anyProven || (severalNamedAsRuns && namedAsRuns.test(series)))
                    && series.stream().noneMatch(samples.tiedToOwnSeries::contains);
            if (headersShowRuns(series) || apart.size() > 1 || (!apart.isEmpty() && dated.test(series))) {
                markRuns(series, varying, true);
            } else if (likeTheOthers || (!apart.isEmpty() && shareNothing(series, apart.getFirst()))) {
                markRuns(series, varying, false);
            }
        }
    }

    /** The logs of a series name the same peer, if any. */
    private static boolean headersShowRuns(List<Candidate> series) {
        return series.getFirst().log.peer != null
                || series.stream()
                                .map(log -> log.log.id)
                                .filter(Objects::nonNull)
                                .distinct()
                                .count()
                        == series.size();
    }

    /**
     * @param partnered the logs with a sample that another series holds too, and no series holds twice
     * @param tiedToOwnSeries the logs with a sample that only others of their own series hold
     */
    private record Samples(Set<Candidate> partnered, Set<Candidate> tiedToOwnSeries) {

        /** One log of each file that differs from its series and has a partner elsewhere. */
        List<Candidate> apart(List<Candidate> series) {
            List<Candidate> apart = series.stream()
                    .filter(log -> partnered.contains(log) && series.stream().anyMatch(log::differsFrom))
                    .toList();
            return Candidate.by(apart, Candidate::fileKey).stream()
                    .map(List::getFirst)
                    .toList();
        }
    }

    private Samples samplesOf(Collection<List<Candidate>> series, Function<Candidate, String> key) {
        List<Candidate> asking = series.stream()
                .filter(some -> some.size() < logs.size())
                .flatMap(List::stream)
                .toList();
        Map<Candidate, String> keys = new HashMap<>();
        Samples samples = new Samples(new HashSet<>(), new HashSet<>());
        for (List<Candidate> holders : Candidate.holders(asking, logs).values()) {
            int inSeries =
                    Candidate.by(holders, log -> keys.computeIfAbsent(log, key)).size();
            if (holders.size() > 1 && inSeries == holders.size()) {
                samples.partnered.addAll(holders);
            } else if (holders.size() > 1 && inSeries == 1) {
                samples.tiedToOwnSeries.addAll(holders);
            }
        }
        return samples;
    }

    /** {@code run3-ann} and {@code run3-bob}, but not {@code run1}, {@code run2} and {@code run3} of one match. */
    private void findSharedTags() {
        Predicate<Token> tag = token -> token.word.kind() == Kind.TAG;
        List<Candidate> tagged = logs.stream()
                .filter(log ->
                        isUndecided(log) && texts(log, token -> token.namesRun).isEmpty())
                .filter(log -> !texts(log, tag).isEmpty())
                .toList();
        if (Candidate.by(tagged, log -> texts(log, tag)).stream()
                .anyMatch(same -> Candidate.by(same, Candidate::fileKey).size() > 1)) {
            tagged.forEach(log -> tokensOf(log).stream().filter(tag).forEach(token -> token.namesRun = true));
        }
    }

    private static boolean shareNothing(List<Candidate> series, Candidate log) {
        return series.stream()
                .allMatch(other -> other.fileKey().equals(log.fileKey())
                        || (log.differsFrom(other) && !log.sharesASampleWith(other)));
    }

    /** Where one log of the series has nothing added to its name, the others were rotated out of it. */
    private void markRuns(List<Candidate> series, Predicate<Token> varying, boolean certain) {
        Set<String> constant = new HashSet<>(placed(series.getFirst(), varying));
        series.forEach(log -> constant.retainAll(placed(log, varying)));
        Predicate<Token> telling = varying.and(token -> !constant.contains(token.place + token.word.text()));
        series.forEach(log -> tokensOf(log).stream().filter(telling).forEach(token -> token.namesRun = true));
        if (certain) {
            series.stream()
                    .filter(log -> texts(log, telling).isEmpty())
                    .findFirst()
                    .ifPresent(current -> series.stream()
                            .filter(log -> !texts(log, telling).isEmpty() && !log.completes(current))
                            .forEach(log -> log.rotatedOut = log.differsFrom(current)));
        }
    }

    private List<String> placed(Candidate log, Predicate<Token> wanted) {
        return tokensOf(log).stream()
                .filter(wanted)
                .map(token -> token.place + token.word.text())
                .toList();
    }

    /**
     * Logs in one folder that have nothing in common, and each a partner in another folder, are runs of one peer, or
     * else the peers of a match that was played twice and desyncs from its start. Only their names can tell which.
     */
    private void findFoldersOfRuns() {
        Function<Candidate, String> key = log -> String.join("/", FileNames.folder(log.path));
        List<List<Candidate>> folders = Candidate.by(
                        logs.stream()
                                .filter(log -> isUndecided(log) && log.log.peer == null && log.log.id == null)
                                .filter(log ->
                                        texts(log, token -> token.namesRun).isEmpty())
                                .filter(log -> !FileNames.isNumbered(key.apply(log)))
                                .toList(),
                        key)
                .stream()
                .filter(folder -> folder.size() <= MOST_NUMBERED_PEERS
                        && Candidate.by(folder, Candidate::fileKey).size() > 1)
                .toList();
        Set<Candidate> partnered = samplesOf(folders, key).partnered;
        for (List<Candidate> folder : folders) {
            if (partnered.containsAll(folder) && folder.stream().allMatch(log -> shareNothing(folder, log))) {
                Candidate plainest = folder.stream()
                        .min(Comparator.comparingInt(log -> log.path.getLast().length()))
                        .orElseThrow();
                if (folder.stream().allMatch(log -> log.path.getLast().startsWith(plainest.path.getLast()))) {
                    rotate(
                            plainest,
                            folder.stream()
                                    .filter(log -> !log.path.equals(plainest.path))
                                    .toList());
                } else {
                    Candidate.keepApart(
                            folder,
                            Words.list(Candidate.titles(folder)) + " may be runs of one peer, or peers that differ"
                                    + " from their first frame.");
                }
            }
        }
    }

    /**
     * Without a header, the writer is the whole path less its run. But a name that stands beside others in two folders,
     * as in {@code a/ann}, {@code a/bob}, {@code b/ann}, {@code b/bob}, is one writer wherever it stands.
     */
    private void nameWriters() {
        Map<String, Set<String>> namesByFolder = new HashMap<>();
        for (List<Candidate> folder : Candidate.by(logs, log -> FileNames.folder(log.path))) {
            LogExtent usual = folder.stream()
                    .map(log -> log.log.extent)
                    .filter(LogExtent::hasPasses)
                    .findFirst()
                    .orElse(LogExtent.UNKNOWN);
            for (Candidate log : folder.stream()
                    .filter(each -> each.namesake.equals(each.log.origin.location()))
                    .toList()) {
                for (int depth = log.log.extent.complements(usual) ? 1 : 0; depth < log.path.size(); depth++) {
                    namesByFolder
                            .computeIfAbsent(
                                    log.log.id + "/" + log.path.subList(0, log.path.size() - 1 - depth),
                                    _ -> new HashSet<>())
                            .add(nameAt(log, depth));
                }
            }
        }
        Map<String, Long> places = namesByFolder.values().stream()
                .filter(names -> names.size() > 1)
                .flatMap(Set::stream)
                .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        for (Candidate log : logs) {
            String name = IntStream.range(0, log.path.size())
                    .mapToObj(depth -> nameAt(log, depth))
                    .filter(each -> !each.isEmpty() && places.getOrDefault(each, 0L) > 1)
                    .findFirst()
                    .orElseGet(() -> without(log, token -> token.namesRun));
            log.writer = Objects.requireNonNullElse(log.log.peer, name) + " " + log.log.role;
            log.numbers = texts(log, token -> token.word.isNumber());
            log.runNumbers = texts(log, token -> token.namesRun).stream()
                    .map(number -> number.replaceFirst("^0+(?=.)", ""))
                    .distinct()
                    .toList();
        }
    }

    private String nameAt(Candidate log, int depth) {
        return String.join(" ", texts(log, token -> token.depth == depth && !token.namesRun));
    }

    /** Logs with one id whose paths differ only in a counter, as {@code 001/game.log} does, are peers and not runs. */
    private void trustIdsOverCounters() {
        List<Candidate> withIds = logs.stream()
                .filter(log -> log.log.id != null && log.log.peer == null)
                .toList();
        for (List<Candidate> sharing : Candidate.by(withIds, log -> "" + log.log.id)) {
            if (Candidate.by(sharing, log -> log.writer).size() == 1
                    && sharing.stream()
                            .allMatch(log -> !log.rotatedOut
                                    && texts(log, token -> token.word.kind() == Kind.MATCH_NUMBER)
                                            .isEmpty())) {
                sharing.forEach(log -> log.writer += log.namesake);
            }
        }
    }
}
