package dev.rollscope.ui.debug;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import dev.rollscope.ui.widget.ValueText;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One row of the state diff.
 *
 * @param note the size of the difference, or a word on the row
 */
record DiffRow(String label, Optional<AttributePath> path, List<Cell> cells, Tone tone, String note) {

    /** A value in two parts, the second of which is marked; {@code source} is what copying gives. */
    record Cell(String same, String marked, @Nullable Value source) {
        static Cell plain(String text) {
            return new Cell(text, "", null);
        }

        String text() {
            return same + marked;
        }

        String whole() {
            return source == null ? text() : ValueText.whole(source);
        }
    }

    static DiffRow section(String title) {
        return new DiffRow(title, Optional.empty(), List.of(), Tone.SECTION, "");
    }

    /** Marks each text from where it leaves the commonest one. Without a commonest, all are marked. */
    static List<Cell> marked(List<Cell> cells) {
        List<String> texts = values(cells);
        Optional<String> usual = texts.stream()
                .filter(text -> 2 * Collections.frequency(texts, text) > texts.size())
                .findFirst();
        int shared = sharedStart(cells);
        return cells.stream()
                .map(cell -> {
                    String text = cell.text();
                    int from = cell.source == null || usual.equals(Optional.of(text)) ? text.length() : shared;
                    return new Cell(text.substring(0, from), text.substring(from), cell.source);
                })
                .toList();
    }

    /** How many characters all the values start with. */
    static int sharedStart(List<Cell> cells) {
        List<String> texts = values(cells);
        return texts.stream()
                .mapToInt(text -> sharedStart(text, texts.getFirst()))
                .min()
                .orElse(0);
    }

    private static List<String> values(List<Cell> cells) {
        return cells.stream()
                .filter(cell -> cell.source != null)
                .map(Cell::text)
                .toList();
    }

    private static int sharedStart(String a, String b) {
        int length = Arrays.mismatch(a.toCharArray(), b.toCharArray());
        return length < 0
                ? a.length()
                : length > 0 && Character.isHighSurrogate(a.charAt(length - 1)) ? length - 1 : length;
    }
}
