package dev.rollscope.session.io;

import dev.rollscope.analysis.text.NumberFormatter;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

public final class TruncatedList {
    private TruncatedList() {}

    /** The first few items in words, and then "12 more" if there are. */
    public static <T> List<String> first(int limit, List<T> items, Function<T, String> words) {
        Stream<String> rest = items.size() > limit
                ? Stream.of(NumberFormatter.whole((long) items.size() - limit) + " more")
                : Stream.empty();
        return Stream.concat(items.stream().limit(limit).map(words), rest).toList();
    }
}
