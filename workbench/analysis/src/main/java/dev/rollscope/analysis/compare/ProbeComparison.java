package dev.rollscope.analysis.compare;

import dev.rollscope.model.Hash;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.UnreadableException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Compares the probes (hashes taken between a game's systems) of several sides. They are paired by name and, where a
 * name repeats in a frame, by order.
 */
public record ProbeComparison(List<Row> rows) {

    /** A hash is null where a side lacks the probe. */
    public record Row(String name, List<@Nullable Hash> hashes, boolean differs) {}

    private record Key(String name, int occurrence) {}

    public static ProbeComparison of(List<ComparisonSide> sides) {
        Map<Key, @Nullable Hash[]> table = new LinkedHashMap<>();
        for (int side = 0; side < sides.size(); side++) {
            Map<String, Integer> seen = new HashMap<>();
            for (PassDetails.Probe probe : read(sides.get(side))) {
                Key key = new Key(probe.name(), seen.merge(probe.name(), 1, Integer::sum));
                table.computeIfAbsent(key, _ -> new Hash[sides.size()])[side] = probe.hash();
            }
        }
        List<Row> rows = new ArrayList<>();
        table.forEach((key, hashes) -> rows.add(new Row(key.name, Arrays.asList(hashes), differ(hashes))));
        return new ProbeComparison(rows);
    }

    public Optional<Row> firstDiffering() {
        return rows.stream().filter(Row::differs).findFirst();
    }

    private static boolean differ(@Nullable Hash[] hashes) {
        Hash first = null;
        for (Hash hash : hashes) {
            if (first != null && hash != null && !first.sameAs(hash)) {
                return true;
            }
            first = first == null ? hash : first;
        }
        return false;
    }

    private static List<PassDetails.Probe> read(ComparisonSide side) {
        try {
            return side.pass().isEmpty()
                    ? List.of()
                    : side.peer().passes().details(side.pass().getAsInt()).probes();
        } catch (UnreadableException _) {
            // Probes only narrow a difference down, so it can be reported without them.
            return List.of();
        }
    }
}
