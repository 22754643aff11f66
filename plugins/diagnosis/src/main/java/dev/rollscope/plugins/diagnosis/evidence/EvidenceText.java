package dev.rollscope.plugins.diagnosis.evidence;

import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The words that several rules use. */
public final class EvidenceText {
    private static final int NAMED_PATHS = 3;
    private static final int VALUE_WIDTH = 48;
    private static final Pattern WORD = Pattern.compile("\\p{Lu}?[\\p{L}&&\\P{Lu}]+|\\p{Lu}+(?!\\p{Ll})");

    private EvidenceText() {}

    /** "a, b, c and 4 more". */
    public static String paths(List<AttributePath> paths) {
        return named(paths, NAMED_PATHS);
    }

    /** "a and 4 more", where there is little room. */
    public static String firstPath(List<AttributePath> paths) {
        return named(paths, 1);
    }

    private static String named(List<AttributePath> paths, int limit) {
        List<String> named = new ArrayList<>(paths.stream()
                .limit(limit)
                .map(path -> path.steps().isEmpty() ? "the top level" : path.toString())
                .toList());
        if (paths.size() > limit) {
            named.add(NumberFormatter.whole((long) paths.size() - limit) + " more");
        }
        return Wording.list(named);
    }

    public static String value(@Nullable Value value) {
        return value == null ? "absent" : JsonPrinter.brief(value, VALUE_WIDTH);
    }

    public static String hash(ComparisonSide side) {
        return side.hash() == null
                ? "not logged"
                : JsonPrinter.brief(new Value.Text(side.hash().text()), VALUE_WIDTH);
    }

    /** The lower-case words of a name in any style: {@code sharedRNG_state} is shared, rng and state. */
    public static List<String> wordsOf(String name) {
        List<String> words = new ArrayList<>();
        for (Matcher word = WORD.matcher(name); word.find(); ) {
            words.add(word.group().toLowerCase(Locale.ROOT));
        }
        return words;
    }
}
