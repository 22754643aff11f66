package dev.rollscope.analysis.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.FrameRange;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FrameSeriesTest {

    @Property(tries = 100)
    void rangesGiveWhatAScanGives(@ForAll long seed) {
        Random random = new Random(seed);
        FrameSet frames =
                FrameSet.of(random.longs(random.nextInt(1_500), -1_000, 1_000).toArray());
        double[] values = random.doubles(frames.size(), -5, 5)
                .map(value -> value > 3 ? Double.NaN : value)
                .toArray();
        List<FrameAgreement> agreements = random.ints(frames.size(), 0, FrameAgreement.values().length)
                .mapToObj(List.of(FrameAgreement.values())::get)
                .toList();
        FrameSeries series = new FrameSeries(frames, slot -> values[slot]);
        FrameAgreementIndex strip = new FrameAgreementIndex(frames, agreements::get);
        for (int query = 0; query < 30; query++) {
            long first = random.nextInt(-1_100, 1_100);
            FrameRange range = new FrameRange(first, first + random.nextInt(1 << random.nextInt(12)));
            List<Integer> slots = IntStream.range(0, frames.size())
                    .filter(slot -> range.contains(frames.at(slot)))
                    .boxed()
                    .toList();
            List<Double> present = slots.stream()
                    .map(slot -> values[slot])
                    .filter(value -> !value.isNaN())
                    .sorted()
                    .toList();
            assertThat(List.of(series.min(first, range.last()), series.max(first, range.last())))
                    .isEqualTo(
                            present.isEmpty()
                                    ? List.of(Double.NaN, Double.NaN)
                                    : List.of(present.getFirst(), present.getLast()));
            assertThat(strip.worst(first, range.last()))
                    .isEqualTo(slots.stream()
                            .map(agreements::get)
                            .reduce(FrameAgreement.NOT_LOGGED, FrameAgreement::worst));
        }
    }
}
