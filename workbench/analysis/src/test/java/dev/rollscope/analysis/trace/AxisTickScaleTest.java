package dev.rollscope.analysis.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.rollscope.model.FrameRange;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class AxisTickScaleTest {
    @Test
    void stepsAndAxisEndsAreTheNextRoundNumber() {
        assertThat(DoubleStream.of(0.3, 1, 1.01, 20, 501).map(AxisTickScale::step))
                .containsExactly(0.5, 1.0, 2.0, 20.0, 1000.0);
        assertThat(DoubleStream.of(6.28, 11, 100, 0, Double.NaN).map(AxisTickScale::axisEnd))
                .containsExactly(8.0, 12.0, 100.0, 1.0, 1.0);
    }

    @Test
    void ticksAreMultiplesOfAWholeStepWithinTheRange() {
        assertThat(AxisTickScale.ticks(-25, 40, 11)).containsExactly(-20L, 0L, 20L, 40L);
        assertThat(AxisTickScale.ticks(3, 5, 0.01)).containsExactly(3L, 4L, 5L);
    }

    @Test
    void longerFrameNumbersGetMoreRoom() {
        assertThat(AxisTickScale.frameTicks(new FrameRange(0, 20), 6)).containsExactly(0L, 10L, 20L);
        assertThat(AxisTickScale.frameTicks(new FrameRange(1_000_000, 1_000_020), 6))
                .containsExactly(1_000_000L, 1_000_020L);
    }

    @Test
    void aValueAxisSurvivesHugeConstantAndNearlyEqualValues() {
        assertThat(new ValueAxisRange(-Double.MAX_VALUE, Double.MAX_VALUE).share(Double.MAX_VALUE / 2))
                .isCloseTo(0.75, within(1e-9));
        assertThat(new ValueAxisRange(3, 3).share(3)).isEqualTo(0.5);
        assertThat(new ValueAxisRange(3, 3).share(Double.NaN)).isNaN();
        assertThat(new ValueAxisRange(1, Math.nextUp(1.0)).label(Math.nextUp(1.0), 6))
                .isEqualTo("1.0000000000000002");
    }
}
