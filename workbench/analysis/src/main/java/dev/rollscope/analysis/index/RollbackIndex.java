package dev.rollscope.analysis.index;

import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A peer's rollbacks in recorded order. */
@PluginApi
public final class RollbackIndex {
    private final List<Rollback> all = new ArrayList<>();
    private long deepest;
    private long furthestRestore;

    public RollbackIndex(Recording recording) {
        RecordedPasses passes = recording.passes();
        BitSet resyncs = new BitSet();
        RecordedEvents events = recording.events();
        for (int event = 0; event < events.size(); event++) {
            int next = events.passesBefore(event);
            if (events.get(event) instanceof Event.Restore restore && next > 0) {
                if (restore.fromServer()) {
                    resyncs.set(next);
                } else if (!resyncs.get(next)) {
                    furthestRestore = Math.max(furthestRestore, passes.frame(next - 1) - restore.frame());
                }
            }
        }
        for (int pass = 1; pass < passes.size(); pass++) {
            if (passes.frame(pass) <= passes.frame(pass - 1)) {
                Rollback rollback = startingAt(passes, pass);
                all.add(rollback);
                deepest = Math.max(deepest, rollback.depth());
                furthestRestore = resyncs.get(pass) ? furthestRestore : Math.max(furthestRestore, rollback.depth());
            }
        }
    }

    private static Rollback startingAt(RecordedPasses passes, int first) {
        long head = passes.frame(first - 1);
        int end = first + 1;
        while (end < passes.size() && passes.frame(end) > passes.frame(end - 1) && passes.frame(end) <= head) {
            end++;
        }
        return new Rollback(first, end - first, new FrameRange(passes.frame(first), head));
    }

    public List<Rollback> all() {
        return Collections.unmodifiableList(all);
    }

    public long deepest() {
        return deepest;
    }

    /** The furthest that the peer went back in its own ring, including restores whose resimulation is not logged. */
    public long furthestRestore() {
        return furthestRestore;
    }

    /** The rollback in which this pass ran, if it is a resimulation. */
    public Optional<Rollback> during(int pass) {
        int begun = BinarySearch.countWhile(all.size(), index -> all.get(index).firstPass() <= pass);
        return begun == 0 ? Optional.empty() : Optional.of(all.get(begun - 1)).filter(last -> last.includes(pass));
    }
}
