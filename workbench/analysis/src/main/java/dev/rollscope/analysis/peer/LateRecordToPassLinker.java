package dev.rollscope.analysis.peer;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.index.FrameIndex;
import dev.rollscope.analysis.index.RollbackIndex;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Hash;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Attaches each snapshot and outcome record, which is written later, to the pass that it describes. */
final class LateRecordToPassLinker {
    final Int2ObjectMap<StateRef> states = new Int2ObjectOpenHashMap<>();
    final Int2ObjectMap<Hash> hashes = new Int2ObjectOpenHashMap<>();
    final Int2ObjectMap<PassDetails.Ref> probes = new Int2ObjectOpenHashMap<>();
    int orphans;

    LateRecordToPassLinker(Recording recording, FrameIndex index, RollbackIndex rollbacks) {
        RecordedEvents events = recording.events();
        IntPredicate mayFollowLostPass = mayFollowLostPass(recording, rollbacks);
        Set<Long> miscounted = miscountedFrames(events, index);
        for (int event = 0; event < events.size(); event++) {
            Event row = events.get(event);
            if (row instanceof Event.Outcome outcome) {
                attach(index.newestBefore(outcome.frame(), Integer.MAX_VALUE), outcome.hash(), outcome.state(), null);
            } else if (row instanceof Event.Snapshot(long frame, OptionalInt number, StateRef state, var calls)) {
                if (number.isEmpty()) {
                    attach(index.newestBefore(frame, events.passesBefore(event)), null, state, calls);
                } else if (miscounted.contains(frame)) {
                    orphans++;
                } else {
                    int pass = index.rowsOf(frame)[number.getAsInt() - 1];
                    attach(
                            mayFollowLostPass.test(pass) ? OptionalInt.empty() : OptionalInt.of(pass),
                            null,
                            state,
                            calls);
                }
            }
        }
    }

    /** Frames for which a snapshot names a pass that the log lacks, so that their pass numbers are unreliable. */
    private static Set<Long> miscountedFrames(RecordedEvents events, FrameIndex index) {
        return events.ofType(Event.Snapshot.class)
                .filter(snapshot -> snapshot.pass().orElse(0) > index.rowsOf(snapshot.frame()).length)
                .map(Event.Snapshot::frame)
                .collect(Collectors.toSet());
    }

    /** Whether a gap may have taken an earlier pass of the same frame, which would shift this one's number. */
    private static IntPredicate mayFollowLostPass(Recording recording, RollbackIndex rollbacks) {
        RecordedPasses passes = recording.passes();
        int[] resumed = recording.events().passesAfter(Event.Gap.class::isInstance).stream()
                .toArray();
        boolean mayResimulate = rollbacks.furthestRestore() > 0
                || recording.holds(Feature.GUESSES)
                || recording.holds(Feature.CONFIRMATIONS);
        long ring = recording.header().ringSizeOrDefault();
        return pass -> {
            int gapsBefore = BinarySearch.countWhile(resumed.length, gap -> resumed[gap] <= pass);
            return mayResimulate && gapsBefore > 0 && passes.frame(pass) < passes.frame(resumed[gapsBefore - 1]) + ring;
        };
    }

    private void attach(OptionalInt pass, @Nullable Hash hash, StateRef state, PassDetails.@Nullable Ref calls) {
        if (pass.isEmpty()) {
            orphans++;
            return;
        }
        if (!state.isLost() || !states.containsKey(pass.getAsInt())) {
            states.put(pass.getAsInt(), state);
        }
        if (calls != null) {
            probes.put(pass.getAsInt(), calls);
        }
        if (hash != null) {
            hashes.put(pass.getAsInt(), hash);
        }
    }
}
