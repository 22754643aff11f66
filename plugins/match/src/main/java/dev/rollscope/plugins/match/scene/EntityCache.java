package dev.rollscope.plugins.match.scene;

import dev.rollscope.analysis.peer.StateCache;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.cache.BoundedCache;
import dev.rollscope.plugins.match.entities.EntityFinder;
import dev.rollscope.plugins.match.entities.FrameEntities;

/** Remembers the entities of the most recent states, within a budget. Thread-safe. */
final class EntityCache {
    /** In bytes as logged. Decoded, with their entities, they take about ten times as much. */
    private static final long BUDGET = 4 << 20;

    private static final int ALWAYS_KEPT = 8;
    private static final int BYTES_PER_THING = 64;

    private final EntityFinder finder;
    private final BoundedCache<StateRef, FrameEntities> recent = new BoundedCache<>(BUDGET, ALWAYS_KEPT);

    EntityCache(EntityFinder entityFinder) {
        this.finder = entityFinder;
    }

    EntityFinder finder() {
        return finder;
    }

    FrameEntities of(StateRef state, StateCache states) throws UnreadableException {
        FrameEntities known = recent.find(state);
        if (known != null) {
            return known;
        }
        FrameEntities entities = finder.find(states.get(state));
        return recent.add(
                state,
                entities,
                state.byteLength() + BYTES_PER_THING * (entities.all().size() + 1L));
    }
}
