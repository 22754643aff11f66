package dev.rollscope.analysis.peer;

import dev.rollscope.model.Event;
import dev.rollscope.model.Events;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Passes;
import dev.rollscope.model.Recording;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A peer's rollbacks in recorded order. */
public final class Rollbacks {
    private final List<Rollback> all = new ArrayList<>();
    private long deepest;
    private long reach;

    Rollbacks(Recording recording) {
        Passes passes = recording.passes();
        BitSet resyncs = new BitSet();
        Events events = recording.events();
        for (int event = 0; event < events.size(); event++) {
            int next = events.passesBefore(event);
            if (events.get(event) instanceof Event.Restore restore && next > 0) {
                if (restore.fromServer()) {
                    resyncs.set(next);
                } else if (!resyncs.get(next)) {
                    reach = Math.max(reach, passes.frame(next - 1) - restore.frame());
                }
            }
        }
        for (int pass = 1; pass < passes.size(); pass++) {
            if (passes.frame(pass) <= passes.frame(pass - 1)) {
                Rollback rollback = startingAt(passes, pass);
                all.add(rollback);
                deepest = Math.max(deepest, rollback.depth());
                reach = resyncs.get(pass) ? reach : Math.max(reach, rollback.depth());
            }
        }
    }

    private static Rollback startingAt(Passes passes, int first) {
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

    /** How far back the peer was seen to go in its own ring, counting restores whose re-runs were not logged. */
    public long reach() {
        return reach;
    }

    /** The rollback during which this pass ran, if it is a re-run. */
    public Optional<Rollback> during(int pass) {
        int begun = Bisection.countWhile(all.size(), index -> all.get(index).firstPass() <= pass);
        return begun == 0 ? Optional.empty() : Optional.of(all.get(begun - 1)).filter(last -> last.includes(pass));
    }
}
