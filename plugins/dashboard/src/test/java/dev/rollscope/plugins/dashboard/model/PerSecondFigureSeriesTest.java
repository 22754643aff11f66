package dev.rollscope.plugins.dashboard.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.FrameRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

class PerSecondFigureSeriesTest {
    @Property
    void everyFrameThatWasRunHasTheValueOfItsSecond(
            @ForAll Set<@LongRange(min = -40, max = 200) Long> ran,
            @ForAll @LongRange(min = 1, max = 30) long rate,
            @ForAll @LongRange(min = -50, max = 210) long first,
            @ForAll @LongRange(max = 80) long length) {
        ToDoubleFunction<FrameRange> figure = second -> Math.sin((double) second.first());
        List<FrameRange> seconds = new ArrayList<>();
        PerSecondFigureSeries perSecond = new PerSecondFigureSeries(
                FrameSet.of(ran.stream().mapToLong(Long::longValue).toArray()), rate, second -> {
                    seconds.add(second);
                    return figure.applyAsDouble(second);
                });

        assertThat(ran)
                .allSatisfy(frame -> assertThat(seconds)
                        .filteredOn(second -> second.contains(frame))
                        .hasSize(1));
        List<Double> values = ran.stream()
                .filter(new FrameRange(first, first + length)::contains)
                .flatMap(frame -> seconds.stream().filter(second -> second.contains(frame)))
                .map(figure::applyAsDouble)
                .sorted()
                .toList();
        assertThat(List.of(perSecond.min(first, first + length), perSecond.max(first, first + length)))
                .isEqualTo(
                        values.isEmpty()
                                ? List.of(Double.NaN, Double.NaN)
                                : List.of(values.getFirst(), values.getLast()));
    }
}
