package dev.rollscope.analysis.peer;

import dev.rollscope.model.Event;
import dev.rollscope.model.Events;
import dev.rollscope.model.Hash;
import dev.rollscope.model.StateRef;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives each snapshot and outcome, which are written after the fact, to the pass that it describes. */
final class LateResults {
    private final Int2ObjectMap<StateRef> states = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectMap<Hash> hashes = new Int2ObjectOpenHashMap<>();
    private int orphans;

    LateResults(Events events, FrameIndex index) {
        Set<Long> miscounted = miscountedFrames(events, index);
        for (int event = 0; event < events.size(); event++) {
            switch (events.get(event)) {
                case Event.Outcome outcome ->
                    attach(index.newestBefore(outcome.frame(), Integer.MAX_VALUE), outcome.hash(), outcome.state());
                case Event.Snapshot snapshot
                when snapshot.pass().isEmpty() ->
                    attach(index.newestBefore(snapshot.frame(), events.passesBefore(event)), null, snapshot.state());
                case Event.Snapshot snapshot when miscounted.contains(snapshot.frame()) -> orphans++;
                case Event.Snapshot snapshot ->
                    states.put(index.rowsOf(snapshot.frame())[snapshot.pass().getAsInt() - 1], snapshot.state());
                default -> {}
            }
        }
    }

    /** Frames where a snapshot names a pass that the log lacks, so that no pass number of theirs can be relied on. */
    private static Set<Long> miscountedFrames(Events events, FrameIndex index) {
        return events.ofType(Event.Snapshot.class)
                .filter(snapshot -> snapshot.pass().orElse(0) > index.rowsOf(snapshot.frame()).length)
                .map(Event.Snapshot::frame)
                .collect(Collectors.toSet());
    }

    private void attach(OptionalInt pass, @Nullable Hash hash, StateRef state) {
        if (pass.isEmpty()) {
            orphans++;
            return;
        }
        states.put(pass.getAsInt(), state);
        if (hash != null) {
            hashes.put(pass.getAsInt(), hash);
        }
    }

    @Nullable
    StateRef state(int pass) {
        return states.get(pass);
    }

    @Nullable
    Hash hash(int pass) {
        return hashes.get(pass);
    }

    int orphans() {
        return orphans;
    }
}
