package dev.rollscope.ui.track;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.state.FrameViewport;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FrameAxisTest {
    /** No frame may fall between two columns, or a desync on it would be invisible at that zoom. */
    @Property(tries = 200)
    void everyFrameInViewIsInExactlyOneColumn(@ForAll long seed) {
        Random random = new Random(seed);
        FrameViewport view = new FrameViewport(random.nextDouble(-1e6, 1e6), Math.pow(10, random.nextDouble(1, 7)));
        FrameAxis axis = new FrameAxis(view, 120, 120 + random.nextInt(10, 2_000));
        List<FrameRange> columns = new ArrayList<>();
        axis.columns((_, _, first, last) -> columns.add(new FrameRange(first, last)));

        assertThat(columns).hasSizeLessThanOrEqualTo((int) (axis.right() - axis.left()) + 2);
        long next = view.frames().first();
        for (FrameRange column : columns) {
            assertThat(column.first()).isEqualTo(next);
            next = column.last() + 1;
        }
        assertThat(next).isEqualTo(view.frames().last() + 1);
    }

    @Test
    void equalNeighboursArePaintedAsOneAndASingleFrameGetsAPixel() {
        FrameAxis axis = new FrameAxis(new FrameViewport(0, 100_000), 0, 100);
        List<String> painted = new ArrayList<>();
        axis.stretches(
                (first, last) -> first <= 40_500 && 40_500 <= last,
                (x, width, marked) -> painted.add((int) x + "+" + (int) width + " " + marked));

        assertThat(painted).containsExactly("0+40 false", "40+1 true", "41+59 false");
    }

    @Test
    void markersThatWouldOverlapAreLeftOut() {
        List<Double> markers = new ArrayList<>();
        new FrameAxis(new FrameViewport(0, 50), 0, 100)
                .markers(FrameSet.of(new long[] {10, 11, 14, 70}), 7, markers::add);

        assertThat(markers).containsExactly(21.0, 29.0);
    }
}
