package dev.rollscope.model.value;

import dev.rollscope.model.PluginApi;
import java.math.BigDecimal;
import java.util.HexFormat;

/** Prints a value as valid JSON, with non-finite numbers quoted and bytes in base64. */
@PluginApi
public final class JsonPrinter {
    /** An exponent that no printf writes. It marks a decimal, such as fixed point, that must not be read as a float. */
    public static final String EXACT = "E-000";

    private static final int LONGEST_MARKED = 100;

    private JsonPrinter() {}

    /** Marks exact decimals with {@link #EXACT}, for a log that will be read back. */
    public static String exactText(Value value) {
        return write(value, new StringBuilder(), Integer.MAX_VALUE, EXACT).toString();
    }

    public static String text(Value value) {
        return write(value, new StringBuilder(), Integer.MAX_VALUE, "").toString();
    }

    /** At most about {@code limit} characters, ending in an ellipsis where cut. For people, not parsers. */
    public static String brief(Value value, int limit) {
        if (value instanceof Value.Real(double number)) {
            return number(number);
        }
        StringBuilder out = write(value, new StringBuilder(), limit, "");
        if (out.length() <= limit) {
            return out.toString();
        }
        return out.substring(0, Character.isHighSurrogate(out.charAt(limit - 1)) ? limit - 1 : limit) + "…";
    }

    public static String quoted(String text) {
        StringBuilder out = new StringBuilder(text.length() + 2).append('"');
        text.codePoints().forEach(c -> {
            switch (c) {
                case '"' -> out.append("\\\"");
                case '\\' -> out.append("\\\\");
                case '\n' -> out.append("\\n");
                case '\t' -> out.append("\\t");
                default -> {
                    if (Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE) {
                        out.append("\\u").append(HexFormat.of().toHexDigits((char) c));
                    } else {
                        out.appendCodePoint(c);
                    }
                }
            }
        });
        return out.append('"').toString();
    }

    private static String number(double value) {
        String shortest = Double.toString(value);
        double size = Math.abs(value);
        if (!shortest.contains("E") || size < 1e-6 || size >= 1e15) {
            return shortest;
        }
        String plain = new BigDecimal(shortest).stripTrailingZeros().toPlainString();
        return plain.contains(".") ? plain : plain + ".0";
    }

    private static StringBuilder write(Value value, StringBuilder out, int limit, String mark) {
        return switch (value) {
            case Value.Null _ -> out.append("null");
            case Value.Bool(boolean flag) -> out.append(flag);
            case Value.Int(long number) -> out.append(number);
            case Value.Real(double number) ->
                out.append(Double.isFinite(number) ? number(number) : quoted(number(number)));
            case Value.Wide(BigDecimal number)
            when !mark.isEmpty() && number.scale() > 0 && number.scale() < LONGEST_MARKED ->
                out.append(number.toPlainString()).append(mark);
            case Value.Wide(BigDecimal number) -> out.append(number);
            case Value.Text(String text) -> out.append(quoted(text));
            case BytesValue bytes -> out.append(quoted(bytes.base64()));
            case Value.Seq seq -> {
                out.append('[');
                for (int i = 0; i < seq.items().size() && out.length() <= limit; i++) {
                    write(seq.items().get(i), i > 0 ? out.append(',') : out, limit, mark);
                }
                yield out.append(']');
            }
            case StructValue struct -> {
                out.append('{');
                for (int i = 0; i < struct.size() && out.length() <= limit; i++) {
                    out.append(i > 0 ? "," : "").append(quoted(struct.key(i))).append(':');
                    write(struct.value(i), out, limit, mark);
                }
                yield out.append('}');
            }
        };
    }
}
