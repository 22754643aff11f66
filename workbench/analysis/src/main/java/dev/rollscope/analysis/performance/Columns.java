package dev.rollscope.analysis.performance;

import java.util.EnumMap;
import java.util.Map;

/** The samples of a profile while they are gathered. */
final class Columns {
    private final Map<Measure, Samples.Builder> builders = new EnumMap<>(Measure.class);

    Samples.Builder of(Measure measure) {
        return builders.computeIfAbsent(measure, _ -> new Samples.Builder());
    }

    boolean has(Measure measure) {
        return builders.containsKey(measure);
    }

    Map<Measure, Samples> build() {
        Map<Measure, Samples> built = new EnumMap<>(Measure.class);
        builders.forEach((measure, builder) -> built.put(measure, builder.build()));
        return built;
    }
}
