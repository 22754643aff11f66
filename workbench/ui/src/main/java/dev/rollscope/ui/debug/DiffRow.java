package dev.rollscope.ui.debug;

import dev.rollscope.analysis.text.Marking;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import dev.rollscope.ui.widget.ValueText;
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

    static List<Cell> marked(List<Cell> cells) {
        Marking marking = marking(cells);
        return cells.stream()
                .map(cell -> {
                    String text = cell.text();
                    int from = cell.source == null ? text.length() : marking.from(text);
                    return new Cell(text.substring(0, from), text.substring(from), cell.source);
                })
                .toList();
    }

    /** How many characters all the values start with. */
    static int sharedStart(List<Cell> cells) {
        return cells.stream()
                                .filter(cell -> cell.source != null)
                                .map(Cell::text)
                                .distinct()
                                .count()
                        < 2
                ? 0
                : marking(cells).sharedStart();
    }

    private static Marking marking(List<Cell> cells) {
        return new Marking(cells.stream()
                .filter(cell -> cell.source != null)
                .map(Cell::text)
                .toList());
    }
}
