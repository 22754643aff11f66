package dev.rollscope.plugins.dashboard.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.session.io.UserException;
import java.util.List;
import org.junit.jupiter.api.Test;

class BudgetAndPathFieldParserTest {
    @Test
    void aShareIsTypedAsAPercentage() throws UserException {
        assertThat(BudgetAndPathFieldParser.limit(PerformanceFigure.LOSS, " 2.9 "))
                .hasValue(0.029);
        assertThat(BudgetAndPathFieldParser.limitText(PerformanceFigure.LOSS, 0.029))
                .isEqualTo("2.9");
        assertThat(BudgetAndPathFieldParser.limit(PerformanceFigure.MAX_DEPTH, "250"))
                .hasValue(250);
        assertThat(BudgetAndPathFieldParser.limitText(PerformanceFigure.MAX_DEPTH, 250))
                .isEqualTo("250");
        assertThat(BudgetAndPathFieldParser.limit(PerformanceFigure.LOSS, " ")).isEmpty();
    }

    @Test
    void aBadLimitIsRefusedWithTheNameOfItsFigure() {
        for (String text : List.of("250", "-1", "2,5", "NaN", "1e2")) {
            assertThatThrownBy(() -> BudgetAndPathFieldParser.limit(PerformanceFigure.LOSS, text))
                    .isInstanceOf(UserException.class)
                    .hasMessageContaining(PerformanceFigure.LOSS.title());
        }
    }

    @Test
    void aBlankOrImpossiblePathIsRefused() {
        for (String text : List.of(" ", "a\0b")) {
            assertThatThrownBy(() -> BudgetAndPathFieldParser.path(text)).isInstanceOf(UserException.class);
        }
    }
}
