package dev.rollscope.model;

import java.math.BigInteger;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A game's checksum. Use {@link #sameAs}: one checksum has many spellings. */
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

    /** Whatever does not fit 64 bits. */
    record Other(String text, boolean integer) implements Hash {}

    default boolean sameAs(Hash other) {
        if (this instanceof Hex a && other instanceof Hex b) {
            return a.bits == b.bits;
        }
        if ((this instanceof Int a && other instanceof Int b && a.value == b.value) || equals(other)) {
            return true;
        }
        if (isInteger(this)) {
            return spells(other, new BigInteger(text()));
        }
        if (isInteger(other)) {
            return spells(this, new BigInteger(other.text()));
        }
        BigInteger hex = hexValue(this);
        return hex != null && hex.equals(hexValue(other));
    }

    private static boolean isInteger(Hash hash) {
        return hash instanceof Int || (hash instanceof Other other && other.integer);
    }

    private static boolean spells(Hash hash, BigInteger number) {
        BigInteger hex = isInteger(hash) ? null : hexValue(hash);
        if (hex != null && sameBits(hex, number)) {
            return true;
        }
        boolean decimal = isInteger(hash) || hash.text().matches("-?[0-9]+");
        return decimal && sameBits(new BigInteger(hash.text()), number);
    }

    private static boolean sameBits(BigInteger a, BigInteger b) {
        BigInteger signed = a.min(b);
        BigInteger wrap = a.subtract(b).abs();
        return wrap.signum() == 0 || wrapsAt(Integer.SIZE, signed, wrap) || wrapsAt(Long.SIZE, signed, wrap);
    }

    private static boolean wrapsAt(int width, BigInteger signed, BigInteger wrap) {
        return signed.signum() < 0 && signed.bitLength() < width && wrap.equals(BigInteger.ONE.shiftLeft(width));
    }

    private static @Nullable BigInteger hexValue(Hash hash) {
        String digits = hexDigits(hash.text());
        return digits == null ? null : new BigInteger(digits, 16);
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
