package dev.rollscope.plugins.match.scene;

import dev.rollscope.analysis.index.FrameIndex;
import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Feature;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.cache.BoundedCache;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.match.entities.CustomPositionPaths;
import dev.rollscope.plugins.match.entities.EntityFinder;
import dev.rollscope.plugins.match.entities.FrameEntities;
import dev.rollscope.plugins.match.entities.PlayerRoster;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A match as one peer, the viewer, saw it. States are read on demand and cached. Thread-safe. */
public record MatchAsSeenByPeer(
        Match match, Peer viewer, EntityFinder finder, BoundedCache<StateRef, FrameEntities> cache) {
    /** Two logged states further apart than this many frames are not treated as consecutive. */
    static final int WIDEST_GAP = 1_200;
    /** In bytes as logged. Decoded, with their entities, states take about ten times as much. */
    private static final long CACHE_BYTES = 4 << 20;

    private static final int MIN_CACHED_STATES = 8;
    private static final int BYTES_PER_ENTITY = 64;

    /** What happened on a frame, according to {@code source}. */
    public record FinalState(FrameEntities entities, Peer source, boolean settled) {}

    /** Reuses the cache of an {@code earlier} view, if that finds the same entities. */
    public static MatchAsSeenByPeer of(
            Match match,
            Peer viewer,
            List<CustomPositionPaths> customPositions,
            Map<AttributePath, String> assigned,
            @Nullable MatchAsSeenByPeer earlier) {
        EntityFinder finder = new EntityFinder(customPositions, PlayerRoster.of(match, assigned));
        boolean reuse = earlier != null && earlier.finder.equals(finder);
        BoundedCache<StateRef, FrameEntities> cache =
                earlier != null && reuse ? earlier.cache : new BoundedCache<>(CACHE_BYTES, MIN_CACHED_STATES);
        return new MatchAsSeenByPeer(match, viewer, finder, cache);
    }

    public PlayerRoster players() {
        return finder.players();
    }

    public List<Rollback> rollbacks() {
        return viewer.rollbacks().all();
    }

    /** Whether the log holds what the viewer saw before each rollback. */
    public boolean hasPredictedStates() {
        return viewer.recording().holds(Feature.PREDICTED_STATES);
    }

    /** The entities after one of the viewer's passes; null where its state is not logged or is damaged. */
    public @Nullable FrameEntities entitiesAfter(int pass) {
        return read(viewer, pass);
    }

    /** The viewer's latest pass of an earlier frame that precedes this pass and has a logged state. */
    public OptionalInt previousPassWithState(int pass) {
        FrameIndex index = viewer.index();
        int slot = index.frames().slotOf(viewer.passes().frame(pass));
        for (int earlier = slot - 1; earlier >= Math.max(0, slot - WIDEST_GAP); earlier--) {
            OptionalInt base = index.newestBefore(index.frames().at(earlier), pass);
            if (base.isPresent() && viewer.state(base.getAsInt()) != null) {
                return base;
            }
        }
        return OptionalInt.empty();
    }

    /** From the viewer's own log or, where that has no state of the frame, from another peer's settled one. */
    public Optional<FinalState> finalState(long frame) {
        OptionalInt own = viewer.standingPass(frame);
        FrameEntities ours = own.isPresent() ? entitiesAfter(own.getAsInt()) : null;
        if (ours != null) {
            return Optional.of(
                    new FinalState(ours, viewer, viewer.settledPass(frame).isPresent()));
        }
        for (Peer other : match.peers()) {
            OptionalInt pass = other.settledPass(frame);
            FrameEntities theirs = pass.isPresent() ? read(other, pass.getAsInt()) : null;
            if (theirs != null) {
                return Optional.of(new FinalState(theirs, other, true));
            }
        }
        return Optional.empty();
    }

    private @Nullable FrameEntities read(Peer peer, int pass) {
        StateRef state = peer.state(pass);
        if (state == null || state.isLost()) {
            return null;
        }
        try {
            FrameEntities entities = cache.find(state);
            if (entities == null) {
                entities = finder.find(match.states().get(state));
                long bytes =
                        state.byteLength() + BYTES_PER_ENTITY * (entities.all().size() + 1L);
                cache.add(state, entities, bytes);
            }
            return entities;
        } catch (UnreadableException _) {
            // The analysis reports the damage. Here the frame simply has no state.
            return null;
        }
    }
}
