package dev.rollscope.model;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides whether two printed hashes are one value: hex or decimal, signed or unsigned, widened or byte-swapped. */
final class PrintedHashEquivalence {
    private static final int[] WIDTHS = {Short.SIZE, Integer.SIZE, Long.SIZE, 2 * Long.SIZE};
    private static final Pattern DECIMAL = Pattern.compile("[-+]?[0-9]{1,100}");
    private static final Pattern HEX = Pattern.compile("(-?)(?:0[xX]|#|\\$)?(\\p{XDigit}{1,256})");
    private static final Pattern GROUPED = Pattern.compile("\\p{XDigit}{2,16}([-: ]\\p{XDigit}{2,16}){1,127}");

    /** Smaller numbers are not matched across bases: they may be counters, and "10" must not equal "16". */
    private static final int FEWEST_BITS_ACROSS_BASES = 17;

    /** One way to parse a hash. {@code certain} is false for a string of digits, which may be decimal or hex. */
    private record ParsedHash(BigInteger value, int radix, boolean certain) {}

    private PrintedHashEquivalence() {}

    static boolean sameValue(Hash a, Hash b) {
        if (a instanceof Hash.Partial(Hash value)) {
            return value.sameAs(b);
        }
        if (b instanceof Hash.Partial(Hash value)) {
            return a.sameAs(value);
        }
        if (a instanceof Hash.Int(long x) && b instanceof Hash.Int(long y)) {
            return (short) x == (short) y && sameBits(BigInteger.valueOf(x), BigInteger.valueOf(y));
        }
        if (a instanceof Hash.Hex x && b instanceof Hash.Hex y && hasLetter(x.bits()) && hasLetter(y.bits())) {
            // Fast path without parsing: after a desync, nearly every frame comes here.
            return widens(x.bits(), y.bits()) || widens(y.bits(), x.bits()) || reversed(x, y.bits());
        }
        for (ParsedHash x : interpretations(a)) {
            for (ParsedHash y : interpretations(b)) {
                boolean credible =
                        x.radix == y.radix || x.certain || y.certain || x.value.bitLength() >= FEWEST_BITS_ACROSS_BASES;
                if (credible && sameBits(x.value, y.value)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean hasLetter(long bits) {
        return (bits & (bits << 1 | bits << 2) & 0x8888_8888_8888_8888L) != 0;
    }

    private static boolean widens(long narrow, long wide) {
        return (narrow >>> Integer.SIZE == 0 && (int) narrow == wide)
                || (narrow >>> Short.SIZE == 0
                        && ((short) narrow == wide || Integer.toUnsignedLong((short) narrow) == wide));
    }

    private static boolean reversed(Hash.Hex hash, long other) {
        return hash.digits() > 8
                ? Long.reverseBytes(hash.bits()) == other
                : Long.reverseBytes(hash.bits()) >>> Integer.SIZE == other;
    }

    private static List<ParsedHash> interpretations(Hash hash) {
        String text = hash.text().strip();
        if (hash instanceof Hash.Int || (hash instanceof Hash.Other other && other.integer())) {
            return List.of(new ParsedHash(new BigInteger(text), 10, true));
        }
        List<ParsedHash> parsed = new ArrayList<>();
        boolean decimal = DECIMAL.matcher(text).matches();
        if (decimal) {
            parsed.add(new ParsedHash(new BigInteger(text), 10, false));
        }
        Matcher hex = HEX.matcher(GROUPED.matcher(text).matches() ? text.replaceAll("[-: ]", "") : text);
        if (hex.matches()) {
            String digits = hex.group(2);
            parsed.add(new ParsedHash(new BigInteger(hex.group(1) + digits, 16), 16, !decimal));
            if (digits.length() == 8 || digits.length() == 16) {
                long swapped =
                        Long.reverseBytes(HexFormat.fromHexDigitsToLong(digits)) >>> (Long.SIZE - 4 * digits.length());
                parsed.add(new ParsedHash(new BigInteger(Long.toUnsignedString(swapped)), 16, !decimal));
            }
        }
        return parsed;
    }

    /** Whether they are equal, or are the same negative number in two integer types, such as -1 and 0xFFFF. */
    private static boolean sameBits(BigInteger a, BigInteger b) {
        return a.equals(b) || signed(a).equals(signed(b));
    }

    /** Reads an unsigned number whose top bit is set as negative. Other numbers are unchanged. */
    private static BigInteger signed(BigInteger number) {
        for (int width : WIDTHS) {
            if (number.signum() > 0 && number.bitLength() == width) {
                return number.subtract(BigInteger.ONE.shiftLeft(width));
            }
        }
        return number;
    }
}
