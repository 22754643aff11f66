package dev.rollscope.plugins.report.html;

import dev.rollscope.analysis.text.DifferenceHighlight;
import dev.rollscope.model.Hash;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One value on several sides, with the characters marked from which they part. */
public final class HtmlValueCells {
    /** Far enough into a long value to find where it differs. */
    private static final int SEARCHED = 100_000;

    private static final int SHOWN_BEFORE_MARK = 40;
    private static final int SHOWN_OF_MARK = 120;

    private HtmlValueCells() {}

    /** A side has a value, or else a word for why it has none. */
    public record Entry(String text, boolean isValue) {
        public static Entry of(@Nullable Value value, String otherwise) {
            return value == null ? new Entry(otherwise, false) : new Entry(JsonPrinter.brief(value, SEARCHED), true);
        }

        public static Entry of(@Nullable Hash hash) {
            return hash == null ? new Entry("–", false) : new Entry(hash.text(), true);
        }
    }

    public static Stream<HtmlElement> of(List<Entry> entries, boolean differ) {
        DifferenceHighlight marking = new DifferenceHighlight(
                entries.stream().filter(Entry::isValue).map(Entry::text).toList());
        return entries.stream().map(entry -> {
            if (!entry.isValue) {
                return HtmlElement.of("td.muted", entry.text);
            }
            return differ
                    ? marked(entry.text, marking)
                    : HtmlElement.of("td.code", HtmlBlocks.cut(entry.text, SHOWN_OF_MARK));
        });
    }

    private static HtmlElement marked(String text, DifferenceHighlight marking) {
        int shared = marking.sharedStart();
        int start = text.length() <= SHOWN_OF_MARK ? 0 : Math.max(0, shared - SHOWN_BEFORE_MARK);
        HtmlElement cell = HtmlElement.of("td.code", (start > 0 ? "…" : "") + text.substring(start, shared));
        String rest = HtmlBlocks.cut(text.substring(shared), SHOWN_OF_MARK);
        return marking.from(text) < text.length() ? cell.add(HtmlElement.of("mark", rest)) : cell.text(rest);
    }
}
