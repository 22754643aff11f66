package dev.rollscope.adapters.support.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rollscope.adapters.support.text.FastByteSearch;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberInput;

/** Reads short numbers and simple strings directly, since setting up a parser would cost far more. */
final class JsonScalarFastPath {
    private static final int LONGEST_LIST = 40;

    private JsonScalarFastPath() {}

    /** The value, or null if it takes a parser to tell. */
    static @Nullable Value read(byte[] bytes, int from, int to) {
        if (from == to) {
            return null;
        }
        return bytes[from] == '"' ? string(bytes, from + 1, to - 1) : number(bytes, from, to);
    }

    /** A short list of plain numbers with no spaces, as each packet's `frames` is; else null. */
    static @Nullable List<Value> numbers(byte[] bytes, int from, int to) {
        if (to - from < 3 || to - from > LONGEST_LIST || bytes[from] != '[' || bytes[to - 1] != ']') {
            return null;
        }
        List<Value> numbers = new ArrayList<>(2);
        for (int start = from + 1, end; start < to; start = end + 1) {
            int comma = FastByteSearch.indexOf(bytes, start, to, ',');
            end = comma < 0 ? to - 1 : comma;
            Value number = end > start ? number(bytes, start, end) : null;
            if (number == null) {
                return null;
            }
            numbers.add(number);
        }
        return Collections.unmodifiableList(numbers);
    }

    private static @Nullable Value string(byte[] bytes, int from, int closingQuote) {
        if (closingQuote < from || bytes[closingQuote] != '"') {
            return null;
        }
        for (int at = from; at < closingQuote; at++) {
            if (bytes[at] < ' ' || bytes[at] == '"' || bytes[at] == '\\') {
                return null;
            }
        }
        return new Value.Text(new String(bytes, from, closingQuote - from, ISO_8859_1));
    }

    private static @Nullable Value number(byte[] bytes, int from, int to) {
        boolean negative = bytes[from] == '-';
        int start = negative ? from + 1 : from;
        if (start == to || to - start > ExactNumberReader.DOUBLE_DIGITS + 1) {
            return null;
        }
        long digits = 0;
        int point = to;
        for (int at = start; at < to; at++) {
            if (bytes[at] >= '0' && bytes[at] <= '9') {
                digits = digits * 10 + (bytes[at] - '0');
            } else if (bytes[at] == '.' && point == to && at > start && at < to - 1) {
                point = at;
            } else {
                return null;
            }
        }
        if ((bytes[start] == '0' && point > start + 1) || (negative && digits == 0)) {
            return null;
        }
        if (point == to) {
            return new Value.Int(negative ? -digits : digits);
        }
        double number = NumberInput.parseDouble(new String(bytes, from, to - from, ISO_8859_1), true);
        return Math.abs(number) < ExactNumberReader.EXACT_INTEGERS ? new Value.Real(number) : null;
    }
}
