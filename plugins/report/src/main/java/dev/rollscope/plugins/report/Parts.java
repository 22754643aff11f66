package dev.rollscope.plugins.report;

import dev.rollscope.analysis.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** What the sections of the page share. */
final class Parts {
    private static final int LONGEST_SENTENCE = 1_000;

    private Parts() {}

    static Tag section(String title, String aside, Stream<Tag> body) {
        return Tag.of("section", Tag.of("header", Tag.of("h2", title), Tag.of("span.muted", aside)))
                .add(body);
    }

    static Tag table(Stream<Tag> heading, Stream<Tag> rows) {
        return Tag.of("div.scroll", Tag.of("table", Tag.of("thead", Tag.of("tr", heading)), Tag.of("tbody", rows)));
    }

    static Stream<Tag> heading(String... titles) {
        return Stream.of(titles).map(title -> Tag.of("th", title));
    }

    /** A log can make any text as long as it likes. */
    static Tag prose(String selector, String text) {
        return Tag.of(selector, cut(text, LONGEST_SENTENCE));
    }

    static String cut(String text, int limit) {
        return text.codePointCount(0, text.length()) <= limit
                ? text
                : text.substring(0, text.offsetByCodePoints(0, limit - 1)) + "…";
    }

    /** Says how many of the items are left out, if any is. */
    static Stream<Tag> rest(int shown, List<?> items, String where) {
        return items.size() <= shown
                ? Stream.empty()
                : Stream.of(Tag.of("p.muted.pad", Words.number((long) items.size() - shown) + " more; " + where + "."));
    }
}
