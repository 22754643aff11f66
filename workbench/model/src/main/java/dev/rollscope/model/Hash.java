package dev.rollscope.model;

import java.math.BigInteger;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The game's own hash of a state. Compare with {@link #sameAs}, since one value can be printed in many ways. */
@PluginApi
public sealed interface Hash {

    /** A hash that was logged as a string. */
    static Hash ofText(String text) {
        String digits = hexDigits(text);
        return digits != null && digits.length() <= 16
                ? new Hex(HexFormat.fromHexDigitsToLong(digits), digits.length(), digits.length() < text.length())
                : new Other(text, false);
    }

    /** A hash that was logged as an integer of any width. */
    static Hash ofInteger(BigInteger value) {
        return value.bitLength() < Long.SIZE ? new Int(value.longValue()) : new Other(value.toString(), true);
    }

    String text();

    record Hex(long bits, int digits, boolean prefixed) implements Hash {
        @Override
        public String text() {
            return (prefixed ? "0x" : "") + HexFormat.of().toHexDigits(bits, digits);
        }
    }

    record Int(long value) implements Hash {
        @Override
        public String text() {
            return Long.toString(value);
        }
    }

    /** A hash that is wider than 64 bits, or is not a number. */
    record Other(String text, boolean integer) implements Hash {}

    /** Covers only part of the state. A difference proves a desync, but agreement does not prove the peers in sync. */
    record Partial(Hash value) implements Hash {
        @Override
        public String text() {
            return value.text();
        }
    }

    default boolean sameAs(Hash other) {
        if ((this instanceof Hex a && other instanceof Hex b && a.bits == b.bits)
                || (this instanceof Int x && other instanceof Int y && x.value == y.value)) {
            return true;
        }
        return equals(other) || PrintedHashEquivalence.sameValue(this, other);
    }

    private static @Nullable String hexDigits(String text) {
        String digits = text.regionMatches(true, 0, "0x", 0, 2) ? text.substring(2) : text;
        for (int i = 0; i < digits.length(); i++) {
            if (!HexFormat.isHexDigit(digits.charAt(i))) {
                return null;
            }
        }
        return digits.isEmpty() ? null : digits;
    }
}
