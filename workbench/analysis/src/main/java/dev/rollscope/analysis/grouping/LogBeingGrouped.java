package dev.rollscope.analysis.grouping;

import dev.rollscope.analysis.grouping.logs.LogContentSamplesForGrouping;
import dev.rollscope.analysis.grouping.logs.LogFileNameTokenizer;
import dev.rollscope.analysis.grouping.logs.LogFileNameTokenizer.Word;
import dev.rollscope.analysis.grouping.logs.LogFrameCoverage;
import dev.rollscope.analysis.grouping.logs.LogSummaryForGrouping;
import dev.rollscope.analysis.text.MessagePhrases;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A log during grouping: what its path says, and which logs it has been joined with so far. */
final class LogBeingGrouped {
    final LogSummaryForGrouping summary;
    final int order;

    /** Relative to the folder that all the logs share, and without the extension. */
    final List<String> path;

    /** The file that the peer is named after. For a rotated log, it is the current log. */
    List<String> nameSource;

    /** The words of its path or, for a rotated log, of the current log's. */
    Words words;

    /** Who wrote it. Equal for two runs of one peer. */
    String writer = "";

    /** The numbers in the path that tell its writer's runs apart. */
    List<String> runNumbers = List.of();

    /** All the numbers in the path that are not marked as a peer's. */
    List<String> numbers = List.of();

    /** Whether its path has a number that can only name a match, as "m42" does. */
    boolean namedAsMatch;

    /** Its place among the matches in its file, from 0, and how many those are. */
    int position;

    int matchesInFile = 1;

    /** Whether it is named as the log of an earlier run, and the current one lies beside it. */
    boolean rotatedOut;

    /** Why it is compared with no other log. Once this is set, no rule moves it. */
    @Nullable
    String doubt;

    /** The logs of its match so far. They all share this list. */
    List<LogBeingGrouped> match = new ArrayList<>(List.of(this));

    LogBeingGrouped(LogSummaryForGrouping log, int order, List<String> path) {
        this.summary = log;
        this.order = order;
        this.path = path;
        words = Words.of(path);
        nameSource = log.origin.location();
    }

    /** The match id that the user assigned, else the log's own. */
    @Nullable
    String id() {
        return summary.statedMatch != null ? summary.statedMatch : summary.id;
    }

    /** Equal for the recordings of one file, and not for a file that was given twice. */
    String fileKey() {
        return summary.origin.fileIndex() + "/" + summary.origin.location();
    }

    /** "ann.jsonl", or "ann.jsonl#2" in a file of several matches, as the command line takes it. */
    String title() {
        return summary.origin.file() + (matchesInFile > 1 ? "#" + (summary.origin.ordinal() + 1) : "");
    }

    List<String> folder() {
        return LogFileNameTokenizer.folder(path);
    }

    boolean isAlone() {
        return match.size() == 1;
    }

    boolean differsFrom(LogBeingGrouped other) {
        return summary.content().differsFrom(other.summary.content());
    }

    boolean sharesASampleWith(LogBeingGrouped other) {
        return summary.content().sharesASampleWith(other.summary.content());
    }

    /** Whether two logs of one writer can be parts of one run. */
    boolean canShareRunWith(LogBeingGrouped other) {
        LogFrameCoverage own = summary.extent;
        LogFrameCoverage theirs = other.summary.extent;
        // Equally named logs in two folders whose frames do not overlap are the ends of two different matches.
        boolean onePeer = summary.peer != null || folder().equals(other.folder());
        return own.complements(theirs) || (onePeer && (own.continues(theirs) || theirs.continues(own)));
    }

    static List<LogBeingGrouped> where(Collection<LogBeingGrouped> logs, Predicate<LogBeingGrouped> test) {
        return logs.stream().filter(test).toList();
    }

    /** How many leading folders the logs' paths have in common. */
    static int sharedDepth(List<LogBeingGrouped> logs) {
        return LogFileNameTokenizer.sharedFolders(
                logs.stream().map(log -> log.path).toList());
    }

    static String describe(List<LogBeingGrouped> logs) {
        return MessagePhrases.list(titles(logs));
    }

    /** In the order of the logs. */
    static <K> Collection<List<LogBeingGrouped>> groupBy(
            Collection<LogBeingGrouped> logs, Function<LogBeingGrouped, K> key) {
        return logs.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** Which of {@code all} hold each sample of {@code some}. */
    static Map<LogContentSamplesForGrouping.Sample, List<LogBeingGrouped>> bySample(
            Collection<LogBeingGrouped> some, Collection<LogBeingGrouped> all) {
        Map<LogContentSamplesForGrouping.Sample, List<LogBeingGrouped>> holders = new LinkedHashMap<>();
        some.stream()
                .flatMap(LogBeingGrouped::samples)
                .forEach(sample -> holders.computeIfAbsent(sample, _ -> new ArrayList<>(2)));
        if (!holders.isEmpty()) {
            all.forEach(log -> log.samples()
                    .distinct()
                    .map(holders::get)
                    .filter(Objects::nonNull)
                    .forEach(sharing -> sharing.add(log)));
        }
        return holders;
    }

    private Stream<LogContentSamplesForGrouping.Sample> samples() {
        return summary.content().samples();
    }

    /** The first few, for a message. */
    static List<String> titles(Collection<LogBeingGrouped> logs) {
        int shown = 4;
        Stream<String> rest = logs.size() > shown ? Stream.of((logs.size() - shown) + " more") : Stream.empty();
        return Stream.concat(
                        logs.stream().limit(shown).map(LogBeingGrouped::title).distinct(), rest)
                .toList();
    }

    /** The words of one log's path. Those that name its run are marked as grouping finds them. */
    record Words(List<Token> tokens) {

        /**
         * {@code depth} is 0 in the file name, 1 in its folder's, and so on. {@code place} counts that name's numbers.
         */
        static final class Token {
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

        static Words of(List<String> path) {
            List<Token> tokens = new ArrayList<>();
            for (int at = 0; at < path.size(); at++) {
                int place = 0;
                for (Word word : LogFileNameTokenizer.words(path.get(at))) {
                    tokens.add(new Token(word, path.size() - 1 - at, word.isNumber() ? place++ : -1));
                }
            }
            return new Words(tokens);
        }

        List<String> texts(Predicate<Token> wanted) {
            return tokens.stream()
                    .filter(wanted)
                    .map(token -> token.word.text())
                    .toList();
        }

        boolean has(LogFileNameTokenizer.Kind kind) {
            return tokens.stream().anyMatch(token -> token.word.kind() == kind);
        }

        List<String> runWords() {
            return texts(token -> token.namesRun);
        }

        void markAsRun(Predicate<Token> wanted) {
            tokens.stream().filter(wanted).forEach(token -> token.namesRun = true);
        }

        String without(Predicate<Token> unwanted) {
            return String.join(" ", texts(unwanted.negate()));
        }
    }
}
