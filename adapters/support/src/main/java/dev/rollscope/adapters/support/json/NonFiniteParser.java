package dev.rollscope.adapters.support.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rollscope.model.value.Value;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses NaN and the infinities as various languages print them, since JSON has no syntax for them. */
final class NonFiniteParser {
    private static final Value.Real NAN = new Value.Real(Double.NaN);
    private static final Value.Real POSITIVE = new Value.Real(Double.POSITIVE_INFINITY);
    private static final Value.Real NEGATIVE = new Value.Real(Double.NEGATIVE_INFINITY);

    private NonFiniteParser() {}

    static Value.@Nullable Real parse(String word) {
        return switch (word) {
            case "NaN", "nan", "-nan", "nan(ind)", "-nan(ind)" -> NAN;
            case "Infinity", "inf" -> POSITIVE;
            case "-Infinity", "-inf" -> NEGATIVE;
            default -> null;
        };
    }

    /** JSON text with its unquoted non-finite numbers rewritten in the form that Jackson accepts. */
    static final class Respelled {
        private record Shift(int from, int added) {}

        private final ByteArrayOutputStream out = new ByteArrayOutputStream();
        private final List<Shift> shifts = new ArrayList<>();

        Respelled(byte[] bytes, int from, int to) {
            int copied = from;
            int at = from;
            while (at < to) {
                int end = endOfToken(bytes, at, to);
                Value.Real number = bytes[at] == '"' ? null : parse(new String(bytes, at, end - at, ISO_8859_1));
                if (number != null) {
                    out.write(bytes, copied, at - copied);
                    out.writeBytes(Double.toString(number.value()).getBytes(ISO_8859_1));
                    shifts.add(new Shift(out.size(), out.size() - (end - from)));
                    copied = end;
                }
                at = end;
            }
            out.write(bytes, copied, to - copied);
        }

        boolean changed() {
            return !shifts.isEmpty();
        }

        byte[] bytes() {
            return out.toByteArray();
        }

        /** Where a position in the respelled text lies, counted from the start of the original. */
        int original(int position) {
            int added = 0;
            for (Shift shift : shifts) {
                added = shift.from <= position ? shift.added : added;
            }
            return position - added;
        }

        private static int endOfToken(byte[] bytes, int start, int to) {
            int at = start + 1;
            if (bytes[start] == '"') {
                while (at < to && bytes[at] != '"') {
                    at += bytes[at] == '\\' ? 2 : 1;
                }
                return Math.min(at + 1, to);
            }
            while (isWord(bytes[start]) && at < to && isWord(bytes[at])) {
                at++;
            }
            return at;
        }

        private static boolean isWord(byte character) {
            return character > ' ' && "\"{}[],:".indexOf(character) < 0;
        }
    }
}
