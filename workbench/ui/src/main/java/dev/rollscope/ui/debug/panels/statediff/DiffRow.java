package dev.rollscope.ui.debug.panels.statediff;

import dev.rollscope.analysis.text.DifferenceHighlight;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import dev.rollscope.ui.debug.panels.RowHighlight;
import dev.rollscope.ui.widget.ValueText;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One row of the state diff.
 *
 * @param note the size of the difference, or a word on the row
 * @param shared how many characters all the values start with, where they differ
 */
record DiffRow(
        String label, Optional<AttributePath> path, List<Cell> cells, RowHighlight tone, String note, int shared) {

    /** A value in two parts, the second of which is marked; {@code source} is what copying gives. */
    record Cell(String same, String marked, @Nullable Value source) {
        static Cell plain(String text) {
            return new Cell(text, "", null);
        }

        static Cell verbatim(String text) {
            return new Cell(text, "", new Value.Text(text));
        }

        static Cell of(@Nullable Value value) {
            return new Cell(ValueText.of(value), "", value);
        }

        String text() {
            return same + marked;
        }

        String whole() {
            return source == null ? text() : ValueText.whole(source);
        }

        private Cell markedFrom(int from) {
            return source == null ? this : new Cell(same.substring(0, from), same.substring(from), source);
        }
    }

    static DiffRow section(String title) {
        return of(title, Optional.empty(), List.of(), RowHighlight.SECTION, "");
    }

    /** With the differing digits marked, if the tone says that there are any. */
    static DiffRow of(
            String label, Optional<AttributePath> path, List<Cell> cells, RowHighlight highlight, String note) {
        if (highlight != RowHighlight.DIFFERS && highlight != RowHighlight.CHANGED) {
            return new DiffRow(label, path, cells, highlight, note, 0);
        }
        List<String> texts = cells.stream()
                .filter(cell -> cell.source != null)
                .map(Cell::text)
                .toList();
        DifferenceHighlight marking = new DifferenceHighlight(texts);
        return new DiffRow(
                label,
                path,
                cells.stream()
                        .map(cell -> cell.markedFrom(marking.from(cell.text())))
                        .toList(),
                highlight,
                note,
                Set.copyOf(texts).size() < 2 ? 0 : marking.sharedStart());
    }

    /** With one cell for each group of sides. Only a local field can vary within one. */
    DiffRow merged(List<List<Integer>> groups) {
        if (cells.size() < 2) {
            return this;
        }
        List<Cell> merged = groups.stream()
                .map(group -> group.stream().map(cells::get).distinct().toList())
                .map(distinct -> distinct.size() == 1 ? distinct.getFirst() : Cell.plain("varies"))
                .toList();
        return new DiffRow(label, path, merged, tone, note, shared);
    }

    String fullName() {
        return path.map(AttributePath::toString).orElse(label);
    }
}
