package dev.rollscope.analysis.match;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A log while it is being grouped: what its path was read as, and the logs that it has been put with so far. */
final class Candidate {
    final LogSummary log;
    final int order;

    /** Beneath the folder that all the logs share, and without the extension. */
    final List<String> path;

    /** The file that the peer is named after, which for a rotated part is the file that it was rotated from. */
    List<String> namesake;

    /** Those of its path, or of its namesake's. */
    PathWords words;

    /** Who wrote it. Equal for two runs of one peer. */
    String writer = "";

    /** The numbers in the path that tell its writer's runs apart. */
    List<String> runNumbers = List.of();

    /** All the numbers in the path that are not marked as a peer's. */
    List<String> numbers = List.of();

    /** Whether one of its run numbers can only be a match's, as in "m42". */
    boolean namedAsMatch;

    /** Its place among the matches in its file, from 0, and how many those are. */
    int position;

    int matchesInFile = 1;

    /** Whether it is named as the log of an earlier run, and the current one lies beside it. */
    boolean rotatedOut;

    /** Why it is compared with no other log. Once it has one, no rule moves it. */
    @Nullable
    String doubt;

    /** Shared by the logs of one match. */
    List<Candidate> match = new ArrayList<>(List.of(this));

    Candidate(LogSummary log, int order, List<String> path) {
        this.log = log;
        this.order = order;
        this.path = path;
        words = PathWords.of(path);
        namesake = log.origin.location();
    }

    /** The user's word, else the log's own. */
    @Nullable
    String id() {
        return log.statedMatch != null ? log.statedMatch : log.id;
    }

    /** Equal for the recordings of one file, and not for a file that was given twice. */
    String fileKey() {
        return log.origin.fileIndex() + "/" + log.origin.location();
    }

    /** "ann.jsonl", or "ann.jsonl#2" in a file of several matches, as the command line takes it. */
    String title() {
        return log.origin.file() + (matchesInFile > 1 ? "#" + (log.origin.ordinal() + 1) : "");
    }

    boolean isAlone() {
        return match.size() == 1;
    }

    boolean differsFrom(Candidate other) {
        return log.fingerprint().differsFrom(other.log.fingerprint());
    }

    boolean sharesASampleWith(Candidate other) {
        return log.fingerprint().sharesASampleWith(other.log.fingerprint());
    }

    /** Whether two logs of one writer can be parts of one run. */
    boolean completes(Candidate other) {
        LogExtent own = log.extent;
        LogExtent theirs = other.log.extent;
        // Namesakes in two folders whose frames do not overlap are two matches, of which each log kept only the end.
        boolean onePeer = log.peer != null || FileNames.folder(path).equals(FileNames.folder(other.path));
        return own.complements(theirs) || (onePeer && (own.continues(theirs) || theirs.continues(own)));
    }

    /** The first log of each match that these are in. */
    static List<Candidate> matchesOf(Collection<Candidate> logs) {
        return logs.stream().map(log -> log.match.getFirst()).distinct().toList();
    }

    static List<Candidate> withTheirMatches(Collection<Candidate> logs) {
        return matchesOf(logs).stream().flatMap(first -> first.match.stream()).toList();
    }

    static void join(Collection<Candidate> logs) {
        List<Candidate> joined = new ArrayList<>(withTheirMatches(logs));
        joined.forEach(log -> log.match = joined);
    }

    /** Leaves each log on its own, where any grouping would be a guess. */
    static void keepApart(Collection<Candidate> logs, String why) {
        List<Candidate> all = withTheirMatches(logs);
        if (all.stream().allMatch(log -> log.log.statedMatch == null)) {
            for (Candidate log : all) {
                log.match = new ArrayList<>(List.of(log));
                log.doubt = why;
            }
        }
    }

    /** In the order of the logs. */
    static <K> Collection<List<Candidate>> by(Collection<Candidate> logs, Function<Candidate, K> key) {
        return logs.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** Which of {@code all} hold each sample of {@code some}. */
    static Map<Fingerprint.Sample, List<Candidate>> holders(Collection<Candidate> some, Collection<Candidate> all) {
        Map<Fingerprint.Sample, List<Candidate>> holders = new LinkedHashMap<>();
        some.forEach(log -> log.log
                .fingerprint()
                .samples()
                .forEach(sample -> holders.computeIfAbsent(sample, _ -> new ArrayList<>(2))));
        if (!holders.isEmpty()) {
            all.forEach(log -> log.log
                    .fingerprint()
                    .samples()
                    .distinct()
                    .map(holders::get)
                    .filter(Objects::nonNull)
                    .forEach(sharing -> sharing.add(log)));
        }
        return holders;
    }

    /** The first few, for a message. */
    static List<String> titles(Collection<Candidate> logs) {
        int shown = 4;
        Set<String> titles = new LinkedHashSet<>();
        logs.stream().limit(shown).forEach(log -> titles.add(log.title()));
        if (logs.size() > shown) {
            titles.add((logs.size() - shown) + " more");
        }
        return List.copyOf(titles);
    }
}
