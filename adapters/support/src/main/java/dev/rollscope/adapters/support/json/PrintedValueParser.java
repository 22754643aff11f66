package dev.rollscope.adapters.support.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Pass;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses values as print statements write them, without losing digits. */
public final class PrintedValueParser {
    /** Lists are aligned as those of the native log are. */
    public static final JsonValueDecoder JSON =
            new JsonValueDecoder(ListAlignment.BY_ID).withoutSizeLimit().replacingBadBytes();

    /** A longer exponent is a hex number that happens to have one e. */
    private static final Pattern NUMBER =
            Pattern.compile("(?:\\+|(-))?(?=\\.?[0-9])0*+([0-9]*+)(?:\\.([0-9]*+))?([eE][-+]?[0-9]{1,3})?");

    private PrintedValueParser() {}

    /** A number, a truth value in any case, or else the text itself. */
    public static Value parse(String text) {
        Value.Numeric number = number(text);
        if (number != null) {
            return number;
        }
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return Value.of(text.length() == "true".length());
        }
        return new Value.Text(text);
    }

    /** Also takes what JSON does not: {@code +1}, {@code 007}, {@code .5}, {@code nan}. */
    public static Value.@Nullable Numeric number(String text) {
        if (text.isEmpty() || "+-.0123456789".indexOf(text.charAt(0)) < 0) {
            return NonFiniteParser.parse(text);
        }
        byte[] bytes = text.getBytes(UTF_8);
        if (JsonScalarFastPath.read(bytes, 0, bytes.length) instanceof Value.Numeric plain) {
            return plain;
        }
        Matcher parts = NUMBER.matcher(text);
        if (!parts.matches()) {
            return NonFiniteParser.parse(text);
        }
        String fraction = parts.group(3);
        String json = Objects.toString(parts.group(1), "")
                + (parts.group(2).isEmpty() ? "0" : parts.group(2))
                + (fraction == null || fraction.isEmpty() ? "" : "." + fraction)
                + Objects.toString(parts.group(4), "");
        return json(json) instanceof Value.Numeric number ? number : null;
    }

    /** Null if the text is not JSON. */
    public static @Nullable Value json(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        try {
            return JSON.read(bytes, 0, bytes.length);
        } catch (MalformedTextException _) {
            return null;
        }
    }

    /** Two or three numbers separated by commas, as x, y and z; otherwise null. */
    public static @Nullable StructValue vector(String text) {
        // Where a space follows each separator, any other comma is a decimal one.
        String[] parts = text.split(text.contains(", ") ? ", " : ",", 4);
        if (parts.length < 2 || parts.length > 3) {
            return null;
        }
        StructValue.Builder vector = StructValue.builder();
        for (int axis = 0; axis < parts.length; axis++) {
            Value number = number(parts[axis].strip().replace(',', '.'));
            if (number == null) {
                return null;
            }
            vector.put(axis == 0 ? "x" : axis == 1 ? "y" : "z", number);
        }
        return vector.build();
    }

    /** A printed hash. Digits alone may be hex, so only a negative number is taken as an integer. */
    public static Hash hash(String text) {
        return text.startsWith("-") && number(text) instanceof Value.Int(long number)
                ? new Hash.Int(number)
                : Hash.ofText(text);
    }

    /** A whole number that can be a frame. */
    public static OptionalLong frame(@Nullable Value value) {
        double number = value instanceof Value.Numeric numeric ? numeric.approximate() : Double.NaN;
        return number == Math.rint(number) && Math.abs(number) <= Pass.MAX_FRAME
                ? OptionalLong.of((long) number)
                : OptionalLong.empty();
    }
}
