package dev.rollscope.plugins.report.html;

import static dev.rollscope.plugins.report.html.HtmlElement.element;

import dev.rollscope.analysis.text.NumberFormatter;
import java.util.List;
import java.util.stream.Stream;

/** The sections, tables and shortened texts that the report is made of. */
public final class HtmlBlocks {
    private static final int MAX_TEXT_LENGTH = 1_000;

    private HtmlBlocks() {}

    public static HtmlElement section(String title, String aside, Stream<HtmlElement> body) {
        return element("section", element("header", element("h2", title), element("span.muted", aside)))
                .add(body);
    }

    /** A section about a list of items, or nothing if the list is empty. */
    public static Stream<HtmlElement> sectionIfAny(
            List<?> items, String title, String aside, Stream<HtmlElement> body) {
        return items.isEmpty() ? Stream.empty() : Stream.of(section(title, aside, body));
    }

    public static HtmlElement masthead(String subject) {
        return element("div.masthead", element("b", "Rollscope"), boundedText("span.muted", subject));
    }

    public static HtmlElement table(Stream<HtmlElement> heading, Stream<HtmlElement> rows) {
        return element(
                "div.scroll", element("table", element("thead", element("tr", heading)), element("tbody", rows)));
    }

    public static Stream<HtmlElement> heading(String... titles) {
        return Stream.of(titles).map(title -> element("th", title));
    }

    /** For any text that may come from a log, and so be of any length. */
    public static HtmlElement boundedText(String selector, String text) {
        return element(selector, cut(text, MAX_TEXT_LENGTH));
    }

    public static String cut(String text, int limit) {
        return text.codePointCount(0, text.length()) <= limit
                ? text
                : text.substring(0, text.offsetByCodePoints(0, limit - 1)) + "…";
    }

    /** Says how many of the items are left out, if any is. */
    public static Stream<HtmlElement> omittedNote(int shown, List<?> items, String where) {
        String note = NumberFormatter.whole((long) items.size() - shown) + " more; " + where + ".";
        return items.size() <= shown ? Stream.empty() : Stream.of(element("p.muted.pad", note));
    }
}
