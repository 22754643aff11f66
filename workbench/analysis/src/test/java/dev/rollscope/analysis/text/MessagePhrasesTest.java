package dev.rollscope.analysis.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessagePhrasesTest {
    @ParameterizedTest
    @CsvSource({
        "983040, 4, 983040",
        "-4294967297, 4, -4294967297",
        "64, 1, 64",
        "12345.6, 4, 12346",
        "99999.7, 3, 100000",
        "1.23456, 4, 1.235",
        "0.000004123, 1, 4e-6",
        "9223372036854775807, 4, 9.223e18",
        "0, 3, 0"
    })
    void roundingNeverPutsZerosInPlaceOfDigits(BigDecimal number, int digits, String text) {
        assertThat(NumberFormatter.significant(number, digits)).isEqualTo(text);
    }

    @Test
    void aSpreadsheetGetsEveryDigitOfAWholeNumber() {
        assertThat(CsvFormatter.number(12_345_678_901.0)).isEqualTo("12345678901");
    }

    @Test
    void onlyNothingIsZeroPercentAndOnlyAllIsAHundred() {
        assertThat(List.of(0, 1, 999, 1000))
                .map(part -> NumberFormatter.percent(part, 1000))
                .containsExactly("0%", "<1%", ">99%", "100%");
    }

    @Test
    void inputsThatDifferDoNotReadAlike() {
        assertThat(InputFormatter.beside(new Value.Real(0.500012), new Value.Real(0.5), List.of()))
                .isEqualTo("0.50001");
    }
}
