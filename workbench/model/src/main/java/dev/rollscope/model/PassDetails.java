package dev.rollscope.model;

import dev.rollscope.model.value.StructValue;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * The parts of a pass that are decoded on demand. Zones are in microseconds.
 *
 * @param traced whether probes were logged. If not, an empty list says nothing about the calls that were made
 */
@PluginApi
public record PassDetails(
        List<Probe> probes,
        List<StructValue> events,
        Map<String, Double> zones,
        OptionalLong snapshotBytes,
        boolean traced) {
    public static final PassDetails NONE = new PassDetails(List.of(), List.of(), Map.of(), OptionalLong.empty());

    /** Of a pass that was traced, and made no call. */
    public static final PassDetails NO_CALLS =
            new PassDetails(List.of(), List.of(), Map.of(), OptionalLong.empty(), true);

    public PassDetails(
            List<Probe> probes, List<StructValue> events, Map<String, Double> zones, OptionalLong snapshotBytes) {
        this(probes, events, zones, snapshotBytes, !probes.isEmpty());
    }

    /** A value taken inside the frame: a hash after a system, or a traced call's site and result. */
    public record Probe(String name, Hash hash) {}

    /** Thread-safe. */
    public interface Ref {
        PassDetails readDetails() throws UnreadableException;
    }
}
