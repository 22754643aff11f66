package dev.rollscope.analysis.grouping;

import dev.rollscope.analysis.grouping.logs.LogFileNameTokenizer;
import dev.rollscope.analysis.grouping.logs.LogFileNameTokenizer.Kind;
import dev.rollscope.analysis.grouping.logs.LogFileNameTokenizer.Word;
import dev.rollscope.analysis.grouping.logs.LogSummaryForGrouping;
import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.model.Origin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sorts files into batches that must be opened together: one match, or files that share several matches. */
public final class MatchFileBatcher {
    private static final int DUMPS_AT_ONCE = 256;
    private static final int MOST_NUMBERED_PEERS = 16;

    private MatchFileBatcher() {}

    /** The batches that the paths alone suggest. */
    public static List<List<Path>> byPaths(
            List<Path> files, List<LogToPeerAssignment> assignments, Runnable checkCancelled) {
        List<LogSummaryForGrouping> paths = files.stream()
                .map(file -> LogSummaryForGrouping.unread(Origin.locationOf(file), assignments))
                .toList();
        return of(files, MatchGrouper.group(paths, checkCancelled), List.of());
    }

    /**
     * The batches that the matches give. An unreadable file is in no match, so it joins the batch that its path
     * suggests in {@code byPaths}. If that is now several batches, or all unreadable, it stays apart.
     */
    public static List<List<Path>> of(List<Path> files, List<MatchLogGroup> matches, List<List<Path>> byPaths) {
        Map<List<String>, Path> byLocation = new HashMap<>();
        files.forEach(file -> byLocation.putIfAbsent(Origin.locationOf(file), file));
        Map<Path, List<Path>> batchOf = new HashMap<>();
        for (MatchLogGroup match : matches) {
            Stream<Path> own = match.logs().stream().flatMap(log -> holding(log, byLocation).stream());
            join(own.toList(), batchOf);
        }
        for (List<Path> suggested : byPaths) {
            List<Path> unread = suggested.stream()
                    .filter(file -> !batchOf.containsKey(file))
                    .toList();
            long batches = suggested.stream()
                    .flatMap(file -> Stream.ofNullable(batchOf.get(file)))
                    .map(List::getFirst)
                    .distinct()
                    .count();
            if (batches > 1) {
                unread.forEach(file -> join(List.of(file), batchOf));
            } else if (!unread.isEmpty()) {
                join(suggested, batchOf);
            }
        }
        Function<Path, Path> firstOfBatch =
                file -> batchOf.getOrDefault(file, List.of(file)).getFirst();
        return List.copyOf(by(files, firstOfBatch).values());
    }

    /** Looks up the location of a log's file, or else of the archive that holds it. */
    public static <T> Optional<T> holding(LogSummaryForGrouping log, Map<List<String>, T> byLocation) {
        List<String> location = log.origin.location();
        return IntStream.iterate(location.size(), size -> size > 0, size -> size - 1)
                .boxed()
                .flatMap(size -> Stream.ofNullable(byLocation.get(location.subList(0, size))))
                .findFirst();
    }

    private static void join(List<Path> files, Map<Path, List<Path>> batchOf) {
        List<Path> firsts = files.stream()
                .map(file -> batchOf.computeIfAbsent(file, List::of).getFirst())
                .distinct()
                .toList();
        List<Path> joined = new ArrayList<>();
        firsts.forEach(first -> joined.addAll(batchOf.getOrDefault(first, List.of())));
        joined.forEach(file -> batchOf.put(file, joined));
    }

    /**
     * For formats with many files per peer, whose adapter must see all of a match's files at once. A large set is split
     * at the first folder level that differs, if those folders are named like matches.
     */
    public static List<List<Path>> ofDumps(List<Path> files) {
        if (files.size() <= DUMPS_AT_ONCE) {
            return files.isEmpty() ? List.of() : List.of(files);
        }
        int depth = LogFileNameTokenizer.sharedFolders(
                files.stream().map(Origin::locationOf).toList());
        Map<String, List<Path>> folders = by(files, file -> {
            List<String> location = Origin.locationOf(file);
            return location.size() > depth + 1 ? location.get(depth) : "";
        });
        boolean areMatches = folders.keySet().stream()
                .allMatch(name -> LogFileNameTokenizer.hasMatchNumber(name)
                        || (LogFileNameTokenizer.isNumbered(name) && folders.size() > MOST_NUMBERED_PEERS));
        return areMatches ? List.copyOf(folders.values()) : List.of(files);
    }

    /**
     * Splits a batch of dumps by match, since one unreadable dump makes every match opened with it inconclusive. The
     * batch stays whole if the paths do not show which match each file belongs to.
     */
    public static List<List<Path>> isolate(List<Path> files, List<MatchLogGroup> matches) {
        Map<String, Integer> owners = owners(matches);
        Map<List<Integer>, List<Path>> parts = by(
                files,
                file -> marks(Origin.locationOf(file))
                        .flatMap(mark -> Stream.ofNullable(owners.get(mark)))
                        .distinct()
                        .toList());
        boolean clear = parts.keySet().stream().allMatch(owning -> owning.size() <= 1);
        return clear ? List.copyOf(parts.values()) : List.of(files);
    }

    /** Maps each path mark to the one match whose logs all have it. */
    private static Map<String, Integer> owners(List<MatchLogGroup> matches) {
        Map<String, Integer> owners = new HashMap<>();
        Map<String, Integer> uses = new HashMap<>();
        for (int match = 0; match < matches.size(); match++) {
            List<LogSummaryForGrouping> logs = matches.get(match).logs();
            Map<String, Long> counts = logs.stream()
                    .flatMap(log -> marks(log.origin.location()).distinct())
                    .collect(Collectors.groupingBy(mark -> mark, Collectors.counting()));
            for (Map.Entry<String, Long> mark : counts.entrySet()) {
                if (uses.merge(mark.getKey(), 1, Integer::sum) > 1) {
                    owners.remove(mark.getKey());
                } else if (mark.getValue() == logs.size()) {
                    owners.put(mark.getKey(), match);
                }
            }
        }
        return owners;
    }

    /** The parts of a path that may identify its match: each folder's path and name, and words such as "m42". */
    private static Stream<String> marks(List<String> location) {
        List<String> marks = new ArrayList<>(LogFileNameTokenizer.folder(location));
        for (int depth = 1; depth < location.size(); depth++) {
            marks.add("/" + String.join("/", location.subList(0, depth)));
        }
        Stream<Word> numbers = LogFileNameTokenizer.words(location.getLast()).stream()
                .filter(word -> word.kind() == Kind.MATCH_NUMBER);
        return Stream.concat(marks.stream(), numbers.map(word -> "m" + word.text()));
    }

    private static <K> Map<K, List<Path>> by(Collection<Path> files, Function<Path, K> key) {
        return files.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }
}
