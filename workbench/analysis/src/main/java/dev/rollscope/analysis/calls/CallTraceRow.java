package dev.rollscope.analysis.calls;

import dev.rollscope.model.Hash;
import dev.rollscope.model.PluginApi;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of aligned traces: a call with each side's value, or a folded stretch of calls.
 *
 * @param position among the unfolded rows, from 0
 * @param number in the trace of the side that the difference names, from 1; 0 if that side did not make the call
 * @param label the site, or for a fold what it holds
 * @param values null where a side did not make the call
 */
@PluginApi
public record CallTraceRow(int position, int number, String label, List<@Nullable Hash> values, Status status) {

    public enum Status {
        EQUAL,
        /** The first difference. */
        DIFFERS,
        /** All sides made the call, with different values, which is expected after the first difference. */
        SHIFTED,
        /** Another call that some side did not make. */
        UNPAIRED,
        FOLDED
    }

    public String numberText() {
        return number == 0 ? "" : Integer.toString(number);
    }

    public String valueText(int side) {
        Hash value = side < values.size() ? values.get(side) : null;
        return value != null ? value.text() : status == Status.FOLDED ? "" : "–";
    }
}
