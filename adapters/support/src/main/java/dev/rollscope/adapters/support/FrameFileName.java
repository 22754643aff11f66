package dev.rollscope.adapters.support;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A dump's path, split into its frame number and the rest, which identifies the peer.
 *
 * @param rest the folders and the name without its extension, less the frame number
 * @param whole the same with the number left in
 */
public record FrameFileName(OptionalLong frame, List<String> rest, List<String> whole) {
    private static final String FRAME_WORD = "(?:frame|tick|turn|step|帧|(?<![a-z])[ft])[-_ .#=]?";
    private static final String DIGITS = "(?<![0-9])([0-9]{1,15})(?![0-9])";
    private static final Pattern LABELLED = Pattern.compile("(?i)" + FRAME_WORD + DIGITS);
    private static final Pattern EXTENSION = Pattern.compile("(?i)(?<=.)(\\.(?![0-9]+(\\.gz)?$)[^.]+)?(\\.gz)?$");
    private static final Pattern LOOSE_PUNCTUATION = Pattern.compile("^[-_ .]+|[-_ .]+$|(?<=[-_ .])[-_ .]+");
    private static final Pattern NUMBER = Pattern.compile(DIGITS);
    private static final Pattern FRAME_FOLDER = Pattern.compile("(?i)(?:.*" + FRAME_WORD + ")" + DIGITS);

    /** A date, a time, seconds since 1970, a copy's number, or a number with another label, such as "peer2". */
    private static final Pattern OTHER_NUMBER = Pattern.compile(
            "(?i)"
                    + "(?<![0-9])20[0-9]{2}-?[01][0-9]-?[0-3][0-9](?:[-_T ][0-9]{2}[-_.h]?[0-9]{2}(?:[-_.m]?[0-9]{2})?)?(?![0-9])"
                    + "|(?<![0-9])[12][0-9]{9,}|\\([0-9]+\\)"
                    + "|(?:peer|player|client|user|machine|node|slot|pid|match|run|seed|玩家|客户端|(?<![a-z])(?:pc|[pcv]))[-_ #]?[0-9]+");

    /**
     * The frame is the number after a word such as "frame" or "tick", else the largest that is not marked as something
     * else, else that of a folder such as {@code frame_120}.
     */
    public static FrameFileName of(List<String> location) {
        List<String> whole = new ArrayList<>(location);
        String stem = stem(whole.removeLast());
        whole.add(stem);
        Optional<MatchResult> inName =
                LABELLED.matcher(stem).results().findFirst().or(() -> largest(stem));
        if (inName.isPresent()) {
            return without(whole, whole.size() - 1, inName.get());
        }
        Matcher folder = FRAME_FOLDER.matcher(whole.size() > 1 ? whole.get(whole.size() - 2) : "");
        return folder.matches()
                ? without(whole, whole.size() - 2, folder)
                : new FrameFileName(OptionalLong.empty(), whole, whole);
    }

    /** A file's name without ".gz" and its extension. A number is no extension. */
    public static String stem(String name) {
        return EXTENSION.matcher(name).replaceFirst("");
    }

    private static Optional<MatchResult> largest(String stem) {
        String masked = OTHER_NUMBER
                .matcher(stem)
                .replaceAll(other -> "_".repeat(other.group().length()));
        return NUMBER.matcher(masked)
                .results()
                .max(Comparator.comparingLong(number -> Long.parseLong(number.group(1))));
    }

    private static FrameFileName without(List<String> whole, int element, MatchResult number) {
        List<String> rest = new ArrayList<>(whole);
        String name = whole.get(element);
        String around = name.substring(0, number.start()) + name.substring(number.end());
        rest.set(element, LOOSE_PUNCTUATION.matcher(around).replaceAll(""));
        return new FrameFileName(OptionalLong.of(Long.parseLong(number.group(1))), rest, whole);
    }
}
