package dev.rollscope.plugins.network.packets;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.trace.FrameSeries;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.model.Recording;
import dev.rollscope.plugins.network.PacketFrameLocator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A metric that a peer logged about its connection, such as the round trip. Each frame has the highest value logged at
 * it.
 */
public record ConnectionMetric(String title, DisplayUnit unit, FrameSeries series) {
    private record Known(String name, String title, DisplayUnit unit) {}

    private static final List<Known> KNOWN = List.of(
            new Known("rttMs", "round trip", DisplayUnit.MILLISECONDS),
            new Known("stepMs", "step length", DisplayUnit.MILLISECONDS),
            new Known("serverBuffer", "server buffer", DisplayUnit.FRAMES));

    /** Other metrics are shown too if their name suggests latency. */
    private static final Pattern LATENCY_NAME = Pattern.compile("(?i)^(rtt|ping|jitter)|(?-i)Lag\\b|^lag");

    private static final int MAX_OTHERS = 6;

    public static List<ConnectionMetric> of(Recording recording) {
        PacketFrameLocator progress = new PacketFrameLocator(recording);
        Map<String, NavigableMap<Long, Double>> byName = new TreeMap<>();
        RecordedEvents events = recording.events();
        for (int event = 0; event < events.size(); event++) {
            if (events.get(event) instanceof Event.Metric metric) {
                long frame = metric.frame().orElse(progress.atEvent(event));
                metric.values().forEach((name, value) -> {
                    if (Double.isFinite(value)) {
                        byName.computeIfAbsent(name, _ -> new TreeMap<>()).merge(frame, value, Math::max);
                    }
                });
            }
        }
        Stream<Known> others = byName.keySet().stream()
                .filter(name ->
                        LATENCY_NAME.matcher(name).find() && KNOWN.stream().noneMatch(known -> known.name.equals(name)))
                .limit(MAX_OTHERS)
                .map(name -> new Known(name, name, DisplayUnit.COUNT));
        return Stream.concat(KNOWN.stream(), others)
                .flatMap(known -> Stream.ofNullable(byName.get(known.name))
                        .map(samples -> new ConnectionMetric(known.title, known.unit, series(samples))))
                .toList();
    }

    private static FrameSeries series(NavigableMap<Long, Double> samples) {
        List<Double> values = List.copyOf(samples.values());
        return new FrameSeries(
                FrameSet.of(samples.keySet().stream().mapToLong(Long::longValue).toArray()), values::get);
    }

    /** The last sample is valid for the mean time between samples. */
    private long lastFrame() {
        FrameRange sampled = series.frames().span().orElseThrow();
        return sampled.last() + sampled.length() / series.frames().size();
    }

    /** The newest sample at or before a frame; NaN before the first, and after {@link #lastFrame}. */
    public double at(long frame) {
        OptionalLong sampled =
                frame > lastFrame() ? OptionalLong.empty() : series.frames().before(frame + 1);
        return sampled.isPresent() ? series.at(sampled.getAsLong()) : Double.NaN;
    }

    /** The lowest value in force during these frames, which may have been logged before them. */
    public double min(long first, long last) {
        double logged = series.min(first, last);
        double carried = at(first);
        return Double.isNaN(logged) || carried < logged ? carried : logged;
    }

    public double max(long first, long last) {
        double logged = series.max(first, last);
        double carried = at(first);
        return Double.isNaN(logged) || carried > logged ? carried : logged;
    }
}
