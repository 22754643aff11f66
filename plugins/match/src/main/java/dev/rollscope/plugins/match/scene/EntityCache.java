package dev.rollscope.plugins.match.scene;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.peer.StateCache;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.plugins.match.entities.EntityFinder;
import dev.rollscope.plugins.match.entities.FrameEntities;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** Remembers the entities of the most recent states, within a budget. Thread-safe. */
final class EntityCache {
    /** In bytes as logged. Decoded, with their entities, they take about ten times as much. */
    private static final long BUDGET = 4 << 20;

    private static final int ALWAYS_KEPT = 8;
    private static final int BYTES_PER_THING = 64;

    private record Kept(FrameEntities snapshot, long bytes) {}

    private final EntityFinder finder;
    private final LinkedHashMap<StateRef, Kept> kept = new LinkedHashMap<>(16, 0.75f, true);
    private long used;

    EntityCache(EntityFinder entityFinder) {
        this.finder = entityFinder;
    }

    EntityFinder finder() {
        return finder;
    }

    FrameEntities of(StateRef state, StateCache states) throws UnreadableException {
        Kept known = find(state);
        if (known != null) {
            return known.snapshot;
        }
        FrameEntities entities = finder.find(states.get(state));
        keep(
                state,
                new Kept(
                        entities,
                        state.byteLength() + BYTES_PER_THING * (entities.all().size() + 1L)));
        return entities;
    }

    private synchronized @Nullable Kept find(StateRef state) {
        return kept.get(state);
    }

    private synchronized void keep(StateRef state, Kept entry) {
        used += kept.put(state, entry) == null ? entry.bytes : 0;
        while (used > BUDGET && kept.size() > ALWAYS_KEPT) {
            used -= requireNonNull(kept.pollFirstEntry()).getValue().bytes();
        }
    }
}
