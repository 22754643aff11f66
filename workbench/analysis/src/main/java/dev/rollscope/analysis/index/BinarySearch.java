package dev.rollscope.analysis.index;

import dev.rollscope.model.PluginApi;
import java.util.function.IntPredicate;

/** Binary search over anything that has indexes. */
@PluginApi
public final class BinarySearch {
    private BinarySearch() {}

    /** How many indexes from 0 meet a condition that, once false, stays false. */
    public static int countWhile(int size, IntPredicate holds) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (holds.test(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
