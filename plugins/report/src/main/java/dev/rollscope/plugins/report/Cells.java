package dev.rollscope.plugins.report;

import dev.rollscope.analysis.text.Marking;
import dev.rollscope.model.Hash;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One value on several sides, with the characters marked from which they part. */
final class Cells {
    /** Far enough into a long value to find where it differs. */
    private static final int SEARCHED = 100_000;

    private static final int SHOWN_BEFORE_MARK = 40;
    private static final int SHOWN_OF_MARK = 120;

    private Cells() {}

    /** A side has a value, or else a word for why it has none. */
    record Entry(String text, boolean isValue) {
        static Entry of(@Nullable Value value, String otherwise) {
            return value == null ? new Entry(otherwise, false) : new Entry(Json.brief(value, SEARCHED), true);
        }

        static Entry of(@Nullable Hash hash) {
            return hash == null ? new Entry("–", false) : new Entry(hash.text(), true);
        }
    }

    static Stream<Tag> of(List<Entry> entries, boolean differ) {
        Marking marking = new Marking(
                entries.stream().filter(Entry::isValue).map(Entry::text).toList());
        return entries.stream().map(entry -> {
            if (!entry.isValue) {
                return Tag.of("td.muted", entry.text);
            }
            return differ ? marked(entry.text, marking) : Tag.of("td.code", Parts.cut(entry.text, SHOWN_OF_MARK));
        });
    }

    private static Tag marked(String text, Marking marking) {
        int shared = marking.sharedStart();
        int start = text.length() <= SHOWN_OF_MARK ? 0 : Math.max(0, shared - SHOWN_BEFORE_MARK);
        Tag cell = Tag.of("td.code", (start > 0 ? "…" : "") + text.substring(start, shared));
        String rest = Parts.cut(text.substring(shared), SHOWN_OF_MARK);
        return marking.from(text) < text.length() ? cell.add(Tag.of("mark", rest)) : cell.text(rest);
    }
}
