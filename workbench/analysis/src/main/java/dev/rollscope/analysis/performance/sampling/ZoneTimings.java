package dev.rollscope.analysis.performance.sampling;

import dev.rollscope.model.PassDetails;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.UnreadableException;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The zone timings and snapshot sizes of every pass. They are not in the index, so the file is read again. */
final class ZoneTimings {
    /** Any further zones count as time outside a zone. */
    private static final int MAX_ZONES = 64;

    private final RecordedPasses passes;

    /** By name, the microseconds of each pass. */
    final Map<String, float[]> zones = new LinkedHashMap<>();

    /** By pass; negative if not logged. */
    final LongArrayList snapshotBytes = new LongArrayList();

    boolean anyUnreadable;

    /** Reuses what {@code earlier} has read, if this log is the same one grown longer. */
    ZoneTimings(RecordedPasses passes, @Nullable ZoneTimings earlier, Runnable checkCancelled) {
        this.passes = passes;
        if (earlier != null && continues(earlier.passes)) {
            earlier.zones.forEach((name, micros) -> zones.put(name, Arrays.copyOf(micros, passes.size())));
            snapshotBytes.addAll(earlier.snapshotBytes);
            anyUnreadable = earlier.anyUnreadable;
        }
        for (int pass = snapshotBytes.size(); pass < passes.size(); pass++) {
            checkCancelled.run();
            take(pass, read(pass));
        }
    }

    private boolean continues(RecordedPasses shorter) {
        int last = shorter.size() - 1;
        if (last < 0 || last >= passes.size()) {
            return false;
        }
        PassDetails.Ref details = shorter.get(last).details();
        return details != null && details.equals(passes.get(last).details());
    }

    private PassDetails read(int pass) {
        try {
            return passes.details(pass);
        } catch (UnreadableException _) {
            anyUnreadable = true;
            return PassDetails.NONE;
        }
    }

    private void take(int pass, PassDetails details) {
        snapshotBytes.add(details.snapshotBytes().orElse(-1));
        details.zones().forEach((name, micros) -> {
            if (PerformanceSamplesByFrame.isPlausible(micros)
                    && (zones.size() < MAX_ZONES || zones.containsKey(name))) {
                zones.computeIfAbsent(name, _ -> new float[passes.size()])[pass] = micros.floatValue();
            }
        });
    }
}
