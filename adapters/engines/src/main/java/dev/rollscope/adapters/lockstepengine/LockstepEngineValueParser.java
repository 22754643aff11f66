package dev.rollscope.adapters.lockstepengine;

import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.json.PrintedValueParser;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Pattern;

/** Parses values as C# printed them.
 *
 * @param decimalCommas whether any peer's locale has them; {@code (1,5,2)} is then ambiguous, so vectors stay text
 */
record LockstepEngineValueParser(boolean decimalCommas) {
    private static final Pattern DECIMAL_COMMA = Pattern.compile("-?[0-9]+,[0-9]+");

    /** No integer coordinate has this many digits, so the comma before them is a decimal comma. */
    private static final Pattern LONG_FRACTION = Pattern.compile("([0-9]++),([0-9]{6,20}+)(?![0-9E])");
    /** The engine counts in thousandths but prints through a 32-bit float, so further digits are noise. */
    private static final int PLACES = 3;

    static boolean usesDecimalCommas(byte[] head) {
        return DumpLineReader.first(head, Integer.MAX_VALUE).stream()
                .filter(line -> LockstepEngineStateParser.startOfField(line) >= 0)
                .anyMatch(line -> DECIMAL_COMMA
                        .matcher(line.substring(line.lastIndexOf(':') + 1))
                        .matches());
    }

    Value parse(String text) {
        if (!text.startsWith("(") || !text.endsWith(")")) {
            boolean comma = text.indexOf(',') > 0 && DECIMAL_COMMA.matcher(text).matches();
            return rounded(PrintedValueParser.parse(comma ? text.replace(',', '.') : text));
        }
        StructValue vector = decimalCommas ? null : PrintedValueParser.vector(text.substring(1, text.length() - 1));
        if (vector == null) {
            return new Value.Text(decimalCommas ? withoutFloatNoise(text.replace('.', ',')) : text);
        }
        StructValue.Builder axes = StructValue.builder();
        for (int axis = 0; axis < vector.size(); axis++) {
            axes.put(vector.key(axis), rounded(vector.value(axis)));
        }
        return axes.build();
    }

    private static String withoutFloatNoise(String vector) {
        return LONG_FRACTION
                .matcher(vector)
                .replaceAll(number -> new BigDecimal(number.group(1) + "." + number.group(2))
                        .setScale(PLACES, RoundingMode.HALF_EVEN)
                        .stripTrailingZeros()
                        .toPlainString()
                        .replace('.', ','));
    }

    private static Value rounded(Value value) {
        return value instanceof Value.Real(double number) && Double.isFinite(number)
                ? new Value.Real(BigDecimal.valueOf(number)
                        .setScale(PLACES, RoundingMode.HALF_EVEN)
                        .doubleValue())
                : value;
    }
}
