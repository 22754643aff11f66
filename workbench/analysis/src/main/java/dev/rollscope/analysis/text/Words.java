package dev.rollscope.analysis.text;

import dev.rollscope.model.FrameRange;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

public final class Words {
    private Words() {}

    /** "ann", "ann and bob", "ann, bob and cho". */
    public static String list(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** "1 frame", "5,400 frames". */
    public static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : noun.endsWith("s") || noun.endsWith("ch") ? "es" : "s");
    }

    public static String number(long number) {
        StringBuilder digits = new StringBuilder(Long.toString(number));
        for (int at = digits.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** "frame 7", "frames 7 to 9". */
    public static String frames(FrameRange range) {
        return range.length() == 1 ? "frame " + range.first() : "frames " + range.first() + " to " + range.last();
    }

    /** "bob", or "peer 2" for a name that is a number. */
    public static String peer(String name) {
        return name.chars().allMatch(Character::isDigit) ? "peer " + name : name;
    }

    public static String percent(long part, long whole) {
        long rounded = Math.round(100.0 * part / whole);
        return rounded == 0 && part > 0 ? "<1%" : rounded + "%";
    }

    /** Plain where that is short, and with an exponent otherwise. */
    public static String rounded(BigDecimal number, int digits) {
        BigDecimal rounded = number.round(new MathContext(digits)).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        return exponent >= -4 && exponent < 7
                ? rounded.toPlainString()
                : rounded.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }
}
