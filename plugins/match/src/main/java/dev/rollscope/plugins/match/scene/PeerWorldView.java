package dev.rollscope.plugins.match.scene;

import dev.rollscope.analysis.index.FrameIndex;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Feature;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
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

/** A match as one peer lived it. Making one reads nothing; asking it for a snapshot does. Thread-safe. */
public final class PeerWorldView {
    /** How far apart two logged states may be and still be taken as neighbours. */
    static final int WIDEST_GAP = 1_200;

    /** What happened on a frame, according to {@code source}. */
    public record FinalState(FrameEntities entities, Peer source, boolean settled) {}

    private final Match match;
    private final Peer viewer;
    private final EntityCache cache;

    private PeerWorldView(Match match, Peer viewer, EntityCache cache) {
        this.match = match;
        this.viewer = viewer;
        this.cache = cache;
    }

    /** Keeps what an {@code earlier} one has read, where that still holds. */
    public static PeerWorldView of(
            Match match,
            Peer viewer,
            List<CustomPositionPaths> picks,
            Map<AttributePath, String> assigned,
            @Nullable PeerWorldView earlier) {
        EntityFinder finder = new EntityFinder(picks, PlayerRoster.of(match, assigned));
        boolean alike = earlier != null && earlier.cache.finder().equals(finder);
        return new PeerWorldView(match, viewer, earlier != null && alike ? earlier.cache : new EntityCache(finder));
    }

    public Match match() {
        return match;
    }

    public Peer viewer() {
        return viewer;
    }

    public PlayerRoster players() {
        return cache.finder().players();
    }

    /** Whether both find the same entities in a state. */
    public boolean findsSameEntitiesAs(PeerWorldView other) {
        return cache.finder().equals(other.cache.finder());
    }

    /** Whether the log holds what the viewer saw before a correction. */
    public boolean hasPredictedStates() {
        return viewer.recording().holds(Feature.PREDICTED_STATES);
    }

    /** The entities after one of the viewer's passes; null where its state is not logged or is damaged. */
    public @Nullable FrameEntities entitiesAfter(int pass) {
        return read(viewer, pass);
    }

    /** The viewer's pass that left the logged state on which this one built. */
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
        FrameEntities frameEntities = own.isPresent() ? entitiesAfter(own.getAsInt()) : null;
        if (frameEntities != null) {
            return Optional.of(new FinalState(
                    frameEntities, viewer, viewer.settledPass(frame).isPresent()));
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
        try {
            return state == null || state.isLost() ? null : cache.of(state, match.states());
        } catch (UnreadableException _) {
            // The analysis reports the damage; here it is one more frame without a state.
            return null;
        }
    }
}
