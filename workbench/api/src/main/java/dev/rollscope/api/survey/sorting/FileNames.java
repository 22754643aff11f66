package dev.rollscope.api.survey.sorting;

import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the names of files and folders give away. */
public final class FileNames {
    /** One word, or one such as "peer-2". */
    static final String PEER = "(?:(?:peer|player|client|bot|node|host|guest|server|slot|p)[-_ ]?[0-9]+|[^-_. ]+)";

    private static final Pattern EXTENSION = Pattern.compile("(?i)(?<=.)(\\.[a-z][a-z0-9]*)?(\\.gz)?$");
    private static final Pattern PEER_ALONE = Pattern.compile(
            "(?i)[^0-9]+|(?:[^0-9]*[-_. ])?(?:peer|player|client|bot|node|host|guest|server|slot|p)[-_ ]?[0-9]+");
    private static final Pattern PEER_WITHIN = Pattern.compile("(?i)peer|player|client|host|guest|server");
    private static final Pattern MATCH_NUMBER = Pattern.compile("(?i)(?<![a-z])(?:match|round|seed|m)[-_ ]?[0-9]+");
    private static final Pattern SERIAL = Pattern.compile("(?i)[0-9]{3}|(?:game|session)[-_ ]?[0-9]");

    /** What a part of a path most likely names. */
    enum Meaning {
        PEER,
        UNCLEAR,
        SERIAL,
        MATCH
    }

    private FileNames() {}

    static Meaning meaning(String part) {
        if (PEER_ALONE.matcher(part).matches()) {
            return Meaning.PEER;
        }
        if (MATCH_NUMBER.matcher(part).find()) {
            return PEER_WITHIN.matcher(part).find() ? Meaning.SERIAL : Meaning.MATCH;
        }
        return SERIAL.matcher(part).find() && !PEER_WITHIN.matcher(part).find() ? Meaning.SERIAL : Meaning.UNCLEAR;
    }

    static Stream<String> matchNumbers(String name) {
        return MATCH_NUMBER.matcher(name).results().map(MatchResult::group);
    }

    /** The empty path for a bare name. */
    public static Path folder(Path file) {
        return Objects.requireNonNullElse(file.getParent(), Path.of(""));
    }

    /** The last name without its extension. */
    public static String stem(Path file) {
        return EXTENSION.matcher(Objects.toString(file.getFileName(), "")).replaceFirst("");
    }

    /** Without ".gz", so that a log and a packed one are of a kind. */
    static String extension(Path file) {
        Matcher found = EXTENSION.matcher(Objects.toString(file.getFileName(), ""));
        return found.find() ? Objects.toString(found.group(1), "") : "";
    }

    /** A name with a word taken out wherever it stands apart. A number stays, since it may also be the match's. */
    static String without(String word, String name) {
        return word.matches("[0-9]*")
                ? name
                : name.replaceAll("(?i)(?<![\\p{L}0-9])" + Pattern.quote(word) + "(?![\\p{L}0-9])", "");
    }
}
