package dev.rollscope.model;

import dev.rollscope.model.value.StructValue;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** The parts of a pass that are decoded on demand. Zones are in microseconds. */
@PluginApi
public record PassDetails(
        List<Probe> probes, List<StructValue> events, Map<String, Double> zones, OptionalLong snapshotBytes) {
    public static final PassDetails NONE = new PassDetails(List.of(), List.of(), Map.of(), OptionalLong.empty());

    /** A hash taken inside the frame. */
    public record Probe(String name, Hash hash) {}

    /** Thread-safe. */
    public interface Ref {
        PassDetails readDetails() throws UnreadableException;
    }
}
