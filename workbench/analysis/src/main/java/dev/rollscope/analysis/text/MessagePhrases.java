package dev.rollscope.analysis.text;

import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Phrases that many messages share. */
@PluginApi
public final class MessagePhrases {
    private static final Pattern WORD = Pattern.compile("\\p{Lu}?[\\p{L}&&\\P{Lu}]+|\\p{Lu}+(?!\\p{Ll})");

    private MessagePhrases() {}

    /** The lower-case words of a name in any style: {@code sharedRNG_state} is shared, rng and state. */
    public static List<String> wordsOf(String name) {
        return WORD.matcher(name)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .toList();
    }

    /** "ann", "ann and bob", "ann, bob and cho". */
    public static String list(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** The first few items in words, followed by "12 more" if any are left. */
    public static <T> List<String> first(int limit, List<T> items, Function<T, String> words) {
        Stream<String> rest = items.size() > limit
                ? Stream.of(NumberFormatter.whole((long) items.size() - limit) + " more")
                : Stream.empty();
        return Stream.concat(items.stream().limit(limit).map(words), rest).toList();
    }

    /** "1 frame", "5,400 frames". */
    public static String count(long count, String noun) {
        String plural = noun.endsWith("s") || noun.endsWith("ch") ? "es" : "s";
        return NumberFormatter.whole(count) + " " + noun + (count == 1 ? "" : plural);
    }

    /** "frame 7", "frames 7 to 9". */
    public static String frames(FrameRange range) {
        return range.length() == 1 ? "frame " + range.first() : "frames " + range.first() + " to " + range.last();
    }

    /** "bob", or "peer 2" for a name that is a number. */
    public static String peer(String name) {
        return name.chars().allMatch(Character::isDigit) ? "peer " + name : name;
    }
}
