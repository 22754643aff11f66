package dev.rollscope.analysis.statediff;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.AttributePath;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * One row of a state diff: an attribute, the hash or an input.
 *
 * @param path of the attribute, if the row shows one
 * @param note the size of the difference, or a word such as "local"
 */
@PluginApi
public record StateDiffRow(
        String label, Optional<AttributePath> path, List<StateDiffValue> cells, Status status, String note) {
    public enum Status {
        PLAIN,
        /** Settled values differ: a desync. */
        DIFFERS,
        /** The values differ, but they may: one is predicted, or belongs to another pass or frame. */
        CHANGED,
        LOCAL,
        /** A heading, with no cells. */
        SECTION;

        static Status of(boolean differs, boolean desync) {
            return !differs ? PLAIN : desync ? DIFFERS : CHANGED;
        }
    }

    /**
     * A cell as text.
     *
     * @param shared how many characters all the row's values start with; 0 unless the row differs
     * @param marked whether the rest is highlighted. The majority's value is not; without a majority, all are.
     */
    public record CellText(String text, boolean isValue, int shared, boolean marked) {}

    public static StateDiffRow section(String title) {
        return new StateDiffRow(title, Optional.empty(), List.of(), Status.SECTION, "");
    }

    public boolean differs() {
        return status == Status.DIFFERS || status == Status.CHANGED;
    }

    public boolean hasValues() {
        return !cells.stream().allMatch(StateDiffValue.Remark.class::isInstance);
    }

    /** Values are cut to about {@code limit} characters. */
    public List<CellText> texts(int limit) {
        List<String> values = cells.stream()
                .filter(cell -> differs() && !(cell instanceof StateDiffValue.Remark))
                .map(cell -> cell.text(limit))
                .toList();
        int shared = values.stream()
                .mapToInt(text -> sharedStart(text, values.getFirst()))
                .min()
                .orElse(0);
        return cells.stream()
                .map(cell -> {
                    String text = cell.text(limit);
                    boolean majority = 2 * Collections.frequency(values, text) > values.size();
                    return cell instanceof StateDiffValue.Remark
                            ? new CellText(text, false, 0, false)
                            : new CellText(text, true, shared, differs() && !majority && shared < text.length());
                })
                .toList();
    }

    /** Never ends inside a surrogate pair. */
    private static int sharedStart(String a, String b) {
        int length = Arrays.mismatch(a.toCharArray(), b.toCharArray());
        if (length < 0) {
            return a.length();
        }
        return length > 0 && Character.isHighSurrogate(a.charAt(length - 1)) ? length - 1 : length;
    }
}
