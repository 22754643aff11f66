package dev.rollscope.adapters.support.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonValueDecoderTest {
    private static final JsonValueDecoder JSON = new JsonValueDecoder(ListAlignment.BY_ID);

    private static Value read(String text) throws MalformedTextException {
        byte[] bytes = ("##" + text + "##").getBytes(UTF_8);
        return JSON.read(bytes, 2, bytes.length - 2);
    }

    @Test
    void integersKeepEveryDigit() throws Exception {
        assertThat(read("-9223372036854775808")).isEqualTo(new Value.Int(Long.MIN_VALUE));
        assertThat(read("0")).isEqualTo(new Value.Int(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"18446744073709551615", "0.1000000000000000000001", "1e400", "-1e-400"})
    void whatNoDoubleHoldsIsWide(String text) throws Exception {
        assertThat(read(text)).isEqualTo(new Value.Wide(new BigDecimal(text)));
    }

    @ParameterizedTest
    @CsvSource({
        "-0,-0.0",
        "-0.0,-0.0",
        "0e99,0.0",
        "0.10000000000000000000,0.1",
        "0.10000000000000000555,0.1",
        "-0.00012345678901234567,-0.00012345678901234567"
    })
    void decimalsAreDoubles(String text, double expected) throws Exception {
        assertThat(read(text)).isEqualTo(new Value.Real(expected));
    }

    /** A space sends it to the parser, past the short cut for plain numbers. */
    @Property
    void aShortListReadsAsTheParserReadsIt(
            @ForAll @StringLength(max = 9) @Chars({'0', '7', '7', '-', '.', ',', ']', 'e'}) String items) {
        assertThat(outcome("[" + items + "]")).isEqualTo(outcome("[ " + items + "]"));
    }

    private String outcome(String json) {
        try {
            return read(json).toString();
        } catch (MalformedTextException _) {
            return "malformed";
        }
    }

    @Property
    void aDoublePrintedAtAnyPrecisionReadsBack(@ForAll long bits, @ForAll @IntRange(min = 17, max = 60) int digits)
            throws Exception {
        double number = Double.longBitsToDouble(bits);
        if (Double.isFinite(number) && number != 0) {
            BigDecimal printed = new BigDecimal(number).round(new MathContext(digits));
            assertThat(read(printed.unscaledValue() + "e" + -printed.scale())).isEqualTo(new Value.Real(number));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "NaN,NaN",
        "nan,NaN",
        "-nan,NaN",
        "-nan(ind),NaN",
        "Infinity,Infinity",
        "inf,Infinity",
        "-Infinity,-Infinity",
        "-inf,-Infinity"
    })
    void nonFiniteNumbersAreReadBareOrQuoted(String word, double expected) throws Exception {
        Value.Seq both = (Value.Seq) read("[" + word + ", \"" + word + "\", \"a \\\" nan\"]");
        assertThat(both.items())
                .containsExactly(new Value.Real(expected), new Value.Real(expected), new Value.Text("a \" nan"));
    }

    @Test
    void namesAndHashesStayStrings() throws Exception {
        assertThat(JSON.keepingStrings().read("\"nan\"".getBytes(UTF_8), 0, 5)).isEqualTo(new Value.Text("nan"));
    }

    @Test
    void aRepeatedKeyKeepsEveryValue() throws Exception {
        assertThat(JsonPrinter.text(read("{\"a\":1,\"b\":null,\"\\u0061\":true}")))
                .isEqualTo("{\"a\":1,\"b\":null,\"a#2\":true}");
    }

    @Test
    void nestingHasALimit() throws Exception {
        assertThat(read("[".repeat(1_000) + "]".repeat(1_000))).isInstanceOf(Value.Seq.class);
        assertThatThrownBy(() -> read("[".repeat(1_001) + "]".repeat(1_001)))
                .hasMessageStartingWith(JsonValueDecoder.TOO_DEEP);
        assertThatThrownBy(() -> read("[".repeat(1_000) + "1".repeat(2_000) + "]".repeat(1_000)))
                .hasMessageStartingWith("a number is longer");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"é":1,,"b":2}  | the JSON is not valid near column 8
            [inf,inf,}      | the JSON is not valid near column 10
            {"a":[1,2       | the JSON stops short near column 9
            {"a":1}{"a":2}  | more text follows the JSON value near column 8
            [1e99999999999] | a number's exponent is too large near column 14
            """)
    void errorsArePlainSentences(String text, String message) {
        assertThatThrownBy(() -> read(text)).hasMessage(message);
    }

    @Test
    void zerosAndForeignEncodingsAreNamed() {
        assertThatThrownBy(() -> read("\0\0\0{}")).hasMessage("the text is overwritten with zeros near column 1");
        assertThatThrownBy(() -> JSON.read("\"é ab\"".getBytes(ISO_8859_1), 0, 6))
                .hasMessageStartingWith("the text is not UTF-8");
        assertThatThrownBy(() -> JSON.read("[3e\u00FF]".getBytes(ISO_8859_1), 0, 5))
                .hasMessageStartingWith("the text is not UTF-8");
    }
}
