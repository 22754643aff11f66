package dev.rollscope.analysis.trace;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.peer.FrameSettledStatus;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** A trace as numbers to draw. Each distinct text, boolean or container gets its own height, in order of appearance. */
@PluginApi
public final class AttributePlotData {

    /**
     * One peer's line. Each series is NaN where it has nothing to draw.
     *
     * @param values the values of settled frames; {@code unsettled} has the others
     * @param drawn the frames that have a state
     * @param isolated the drawn frames whose neighbours have no state, so that no line reaches them
     * @param nonFinite the frames whose value is NaN or infinite
     */
    public record Curve(
            AttributeValueTrace.Line line,
            FrameSeries values,
            FrameSeries unsettled,
            FrameSeries mispredicted,
            FrameSet drawn,
            FrameSet isolated,
            FrameSet nonFinite,
            FrameSet changes) {
        /** Whether a line may join the previous frame to this one. It never crosses a frame that has no state. */
        public boolean continuesAt(long frame) {
            return drawn.countIn(frame - 1, frame) == 2;
        }
    }

    private final AttributeValueTrace trace;
    private final Map<Value, Integer> levels = new HashMap<>(Map.of(Value.FALSE, 0, Value.TRUE, 1));
    private final boolean numeric;
    private final boolean stepped;
    private final List<Curve> curves;
    private final FrameSet differing;

    public AttributePlotData(AttributeValueTrace trace) {
        this.trace = trace;
        numeric = values().allMatch(value -> value instanceof Value.Numeric || value instanceof Value.Null);
        stepped = !numeric || values().noneMatch(value -> value instanceof Value.Real);
        if (values().noneMatch(value -> value instanceof Value.Bool)) {
            levels.clear();
        }
        curves = trace.lines().stream().map(this::curve).toList();
        differing = trace.frames().where(trace::differs);
    }

    private Stream<Value> values() {
        return trace.lines().stream()
                .flatMap(line -> line.samples().stream())
                .flatMap(sample -> Stream.ofNullable(sample.valueOrNull()));
    }

    private Curve curve(AttributeValueTrace.Line line) {
        FrameSet frames = trace.frames();
        List<AttributeSample> samples = line.samples();
        IntPredicate settled = slot -> line.peer().status(frames.at(slot)) == FrameSettledStatus.SETTLED;
        FrameSet drawn = frames.where(slot -> samples.get(slot).isKnown());
        IntFunction<AttributeSample> drawnSample = index -> samples.get(frames.slotOf(drawn.at(index)));
        return new Curve(
                line,
                new FrameSeries(frames, slot -> settled.test(slot) ? level(samples.get(slot)) : Double.NaN),
                new FrameSeries(frames, slot -> settled.test(slot) ? Double.NaN : level(samples.get(slot))),
                new FrameSeries(frames, slot -> level(line.mispredicted().get(slot))),
                drawn,
                drawn.where(index -> drawn.countIn(drawn.at(index) - 1, drawn.at(index) + 1) == 1),
                frames.where(slot ->
                        samples.get(slot).valueOrNull() instanceof Value.Real(double value) && !Double.isFinite(value)),
                drawn.where(index -> index == 0 || !drawnSample.apply(index).equals(drawnSample.apply(index - 1))));
    }

    private double level(AttributeSample sample) {
        Value value = sample.valueOrNull();
        if (value == null) {
            return Double.NaN;
        }
        if (!numeric) {
            return levels.computeIfAbsent(value, _ -> levels.size());
        }
        return value instanceof Value.Numeric number && Double.isFinite(number.approximate())
                ? number.approximate()
                : Double.NaN;
    }

    public AttributeValueTrace trace() {
        return trace;
    }

    /** Whether the heights are the values themselves. */
    public boolean isNumeric() {
        return numeric;
    }

    /** Whether to draw steps, as for integers, and not slopes. */
    public boolean isStepped() {
        return stepped;
    }

    public List<Curve> curves() {
        return curves;
    }

    public FrameSet differing() {
        return differing;
    }
}
