package dev.rollscope.analysis.index;

import java.util.function.IntPredicate;

public final class BinarySearch {
    private BinarySearch() {}

    /** The length of the prefix of 0 to {@code size} in which a condition holds. */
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
