package dev.rollscope.plugins.report.html;

import dev.rollscope.analysis.text.NumberFormatter;
import java.util.List;
import java.util.stream.Stream;

/** What the sections of the page share. */
public final class HtmlBlocks {
    private static final int LONGEST_SENTENCE = 1_000;

    private HtmlBlocks() {}

    public static HtmlElement section(String title, String aside, Stream<HtmlElement> body) {
        return HtmlElement.element(
                        "section",
                        HtmlElement.element(
                                "header", HtmlElement.element("h2", title), HtmlElement.element("span.muted", aside)))
                .add(body);
    }

    public static HtmlElement table(Stream<HtmlElement> heading, Stream<HtmlElement> rows) {
        return HtmlElement.element(
                "div.scroll",
                HtmlElement.element(
                        "table",
                        HtmlElement.element("thead", HtmlElement.element("tr", heading)),
                        HtmlElement.element("tbody", rows)));
    }

    public static Stream<HtmlElement> heading(String... titles) {
        return Stream.of(titles).map(title -> HtmlElement.element("th", title));
    }

    /** A log can make any text as long as it likes. */
    public static HtmlElement boundedText(String selector, String text) {
        return HtmlElement.element(selector, cut(text, LONGEST_SENTENCE));
    }

    public static String cut(String text, int limit) {
        return text.codePointCount(0, text.length()) <= limit
                ? text
                : text.substring(0, text.offsetByCodePoints(0, limit - 1)) + "…";
    }

    /** Says how many of the items are left out, if any is. */
    public static Stream<HtmlElement> omittedNote(int shown, List<?> items, String where) {
        return items.size() <= shown
                ? Stream.empty()
                : Stream.of(HtmlElement.element(
                        "p.muted.pad", NumberFormatter.whole((long) items.size() - shown) + " more; " + where + "."));
    }
}
