package dev.rollscope.api.cli;

import dev.rollscope.analysis.text.Words;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

public final class Listing {
    private Listing() {}

    /** The first few items in words, and then "12 more" if there are. */
    public static <T> List<String> first(int limit, List<T> items, Function<T, String> words) {
        Stream<String> rest =
                items.size() > limit ? Stream.of(Words.number((long) items.size() - limit) + " more") : Stream.empty();
        return Stream.concat(items.stream().limit(limit).map(words), rest).toList();
    }
}
