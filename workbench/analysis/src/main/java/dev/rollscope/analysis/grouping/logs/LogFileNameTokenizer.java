package dev.rollscope.analysis.grouping.logs;

import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Splits file and folder names into words, and classifies each as a name or a kind of number. */
@PluginApi
public final class LogFileNameTokenizer {
    private static final Pattern PACKING = Pattern.compile("(?i)(?<=.)\\.(gz|xz|zst|bz2)$");
    private static final Pattern EXTENSION = Pattern.compile("(?i)(?<=.)\\.[a-z][a-z0-9]*$");
    private static final Pattern WORD = Pattern.compile("(?<![a-z])(?<peer>(?:peer|player|client|bot|node|host|guest"
            + "|server|slot|machine|instance|user|pc|p)[-_ ]?[0-9]+)"
            + "|(?<![a-z0-9])(?:match|round|seed|m)[-_ ]?(?<match>[0-9]+)(?![a-z0-9])"
            + "|(?<TAG>(?<![a-z])run[-_]?[0-9]{1,3}|(?<=(?:run|game|session|test)[-_]?)[0-9]{1,3}"
            + "|(?<![a-z0-9])(?=[0-9]{0,31}[a-f])(?=[a-f]{0,31}[0-9])[0-9a-f]{8,64}(?:-[0-9a-f]{4,12})*"
            + "|[0-9]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?![a-z0-9])"
            + "|(?<![0-9])(?<![0-9][-_.:])(?<COUNTER>0[0-9]{2,4})(?![a-z0-9])"
            + "|(?<NUMBER>[0-9]+)"
            + "|[^-_ .:0-9()]+");
    private static final Pattern IN_A_TIME = Pattern.compile("(?<=[0-9]{2})(t(?=[0-9]{2})|z(?![a-z0-9]))");
    private static final Set<String> EARLIER = Set.of("prev", "previous", "old", "last", "bak", "backup", "copy");
    private static final Set<String> CURRENT = Set.of("latest", "current");

    public enum Kind {
        /** "ann", or "peer-2". */
        NAME,
        /** The 42 of "m42" or "match-42". */
        MATCH_NUMBER,
        /** "0042". */
        COUNTER,
        /** "run3", "game-2" or a UUID. It names a match if several logs share it. */
        TAG,
        /** Any other number, which may name a peer, a process or a match, or be part of a date. */
        NUMBER,
        EARLIER,
        CURRENT
    }

    public record Word(String text, Kind kind) {
        public boolean isNumber() {
            return kind == Kind.MATCH_NUMBER || kind == Kind.COUNTER || kind == Kind.TAG || kind == Kind.NUMBER;
        }
    }

    private LogFileNameTokenizer() {}

    /** Without ".gz" and the like. */
    public static String unpacked(String name) {
        return PACKING.matcher(name).replaceFirst("");
    }

    public static String stem(String name) {
        return EXTENSION.matcher(unpacked(name)).replaceFirst("");
    }

    /** In lower case, with its dot. For "a.log.gz" it is ".log". */
    public static String extension(String name) {
        return unpacked(name).substring(stem(name).length()).toLowerCase(Locale.ROOT);
    }

    public static boolean isArchive(String name) {
        return Set.of(".zip", ".tar", ".tgz").contains(extension(name));
    }

    public static List<String> folder(List<String> location) {
        return location.subList(0, location.size() - 1);
    }

    public static List<Word> words(String name) {
        String plain = IN_A_TIME.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("-");
        return WORD.matcher(plain).results().map(LogFileNameTokenizer::word).toList();
    }

    private static Word word(MatchResult found) {
        String text = found.group();
        if (found.group("match") != null) {
            return new Word(found.group("match"), Kind.MATCH_NUMBER);
        }
        for (Kind kind : List.of(Kind.TAG, Kind.COUNTER, Kind.NUMBER)) {
            if (found.group(kind.name()) != null) {
                return new Word(text, kind);
            }
        }
        return new Word(
                text, EARLIER.contains(text) ? Kind.EARLIER : CURRENT.contains(text) ? Kind.CURRENT : Kind.NAME);
    }

    /** Whether a name is numbered as only matches are: "m42", "seed-7" or "0042". */
    public static boolean hasMatchNumber(String name) {
        return words(name).stream().anyMatch(word -> word.kind == Kind.MATCH_NUMBER || word.kind == Kind.COUNTER);
    }

    /** Whether it holds a number that is not marked as a peer's. */
    public static boolean isNumbered(String name) {
        return words(name).stream().anyMatch(Word::isNumber);
    }

    /** How many leading folders all the paths have in common. */
    public static int sharedFolders(List<List<String>> paths) {
        List<String> first = paths.getFirst();
        int shared = first.size() - 1;
        for (List<String> path : paths) {
            int limit = Math.min(shared, path.size() - 1);
            shared = 0;
            while (shared < limit && path.get(shared).equals(first.get(shared))) {
                shared++;
            }
        }
        return shared;
    }
}
