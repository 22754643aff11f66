package dev.rollscope.adapters.godot;

import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordedInputArrivals;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A recording's rollback depths, resimulated frames and mispredictions. A misprediction is "tick player". */
public record GodotRollbackSummary(List<Integer> depths, int resimulated, Set<String> misses) {
    public static GodotRollbackSummary of(Recording recording) {
        Map<String, Value> real = new HashMap<>();
        RecordedInputArrivals arrivals = recording.arrivals();
        for (int i = 0; i < arrivals.size(); i++) {
            real.put(arrivals.frame(i) + " " + arrivals.player(i), arrivals.value(i));
        }
        RecordedPasses passes = recording.passes();
        List<Integer> depths = new ArrayList<>();
        Set<Long> frames = new HashSet<>();
        Set<String> misses = new TreeSet<>();
        for (int pass = 0; pass < passes.size(); pass++) {
            long frame = passes.frame(pass);
            if (pass > 0 && frame <= passes.frame(pass - 1)) {
                depths.add((int) (passes.frame(pass - 1) - frame + 1));
            }
            if (frames.add(frame)) {
                for (Inputs.Used used : passes.inputs(pass).players()) {
                    Value actual = real.get(frame + " " + used.player());
                    if (used.guessed() && actual != null && !actual.equals(used.value())) {
                        misses.add(frame + " " + used.player());
                    }
                }
            }
        }
        return new GodotRollbackSummary(depths, passes.size() - frames.size(), misses);
    }
}
