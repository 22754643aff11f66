package dev.rollscope.analysis.performance.sampling;

import java.util.EnumMap;
import java.util.Map;

/** The samples of a profile while they are gathered. */
final class SampleColumns {
    private final Map<SampleKind, FrameSamples.Builder> builders = new EnumMap<>(SampleKind.class);

    FrameSamples.Builder of(SampleKind kind) {
        return builders.computeIfAbsent(kind, _ -> new FrameSamples.Builder());
    }

    boolean has(SampleKind kind) {
        return builders.containsKey(kind);
    }

    Map<SampleKind, FrameSamples> build() {
        Map<SampleKind, FrameSamples> built = new EnumMap<>(SampleKind.class);
        builders.forEach((kind, builder) -> built.put(kind, builder.build()));
        return built;
    }
}
