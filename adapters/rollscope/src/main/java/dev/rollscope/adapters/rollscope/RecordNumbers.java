package dev.rollscope.adapters.rollscope;

import dev.rollscope.adapters.support.MalformedException;

/** Follows the numbers that a recorder gives its records, which show the lines that were dropped without a trace. */
final class RecordNumbers {
    private long expected;
    private boolean afterDamage;

    /** How many records are missing before the one just scanned. A lower number is a recorder that started again. */
    long missingBefore(Members members) throws MalformedException {
        Long number = members.has(Field.NUMBER) ? members.wholeNumber(Field.NUMBER) : null;
        if (number == null) {
            return 0;
        }
        long missing = afterDamage ? 0 : Math.max(0, number - expected);
        expected = number + 1;
        afterDamage = false;
        return missing;
    }

    /** A damaged line is reported already, and has taken its number with it. */
    void damaged() {
        afterDamage = true;
    }
}
