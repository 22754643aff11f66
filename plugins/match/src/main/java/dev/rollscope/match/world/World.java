package dev.rollscope.match.world;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.FrameIndex;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Feature;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A match as one peer lived it. Making one reads nothing; asking it for a snapshot does. Thread-safe. */
public final class World {
    /** How far apart two logged states may be and still be taken as neighbours. */
    static final int WIDEST_GAP = 1_200;

    /** What happened on a frame, according to {@code source}. */
    public record Outcome(Snapshot snapshot, Peer source, boolean settled) {}

    private final Match match;
    private final Peer viewer;
    private final Snapshots snapshots;

    private World(Match match, Peer viewer, Snapshots snapshots) {
        this.match = match;
        this.viewer = viewer;
        this.snapshots = snapshots;
    }

    /** Keeps what an {@code earlier} one has read, where that still holds. */
    public static World of(
            Match match,
            Peer viewer,
            List<Picked> picks,
            Map<AttributePath, String> assigned,
            @Nullable World earlier) {
        Census census = new Census(picks, Players.of(match, assigned));
        boolean alike = earlier != null && earlier.snapshots.census().equals(census);
        return new World(match, viewer, earlier != null && alike ? earlier.snapshots : new Snapshots(census));
    }

    public Match match() {
        return match;
    }

    public Peer viewer() {
        return viewer;
    }

    public Players players() {
        return snapshots.census().players();
    }

    /** Whether both find the same entities in a state. */
    public boolean readsLike(World other) {
        return snapshots.census().equals(other.snapshots.census());
    }

    /** Whether the log holds what the viewer saw before a correction. */
    public boolean hasGhosts() {
        return viewer.recording().holds(Feature.PREDICTED_STATES);
    }

    /** The entities after one of the viewer's passes; null where its state is not logged or is damaged. */
    public @Nullable Snapshot after(int pass) {
        return read(viewer, pass);
    }

    /** The viewer's pass that left the logged state on which this one built. */
    public OptionalInt baseOf(int pass) {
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
    public Optional<Outcome> outcome(long frame) {
        OptionalInt own = viewer.standingPass(frame);
        Snapshot snapshot = own.isPresent() ? after(own.getAsInt()) : null;
        if (snapshot != null) {
            return Optional.of(
                    new Outcome(snapshot, viewer, viewer.settledPass(frame).isPresent()));
        }
        for (Peer other : match.peers()) {
            OptionalInt pass = other.settledPass(frame);
            Snapshot theirs = pass.isPresent() ? read(other, pass.getAsInt()) : null;
            if (theirs != null) {
                return Optional.of(new Outcome(theirs, other, true));
            }
        }
        return Optional.empty();
    }

    private @Nullable Snapshot read(Peer peer, int pass) {
        StateRef state = peer.state(pass);
        try {
            return state == null || state.isLost() ? null : snapshots.of(state, match.states());
        } catch (UnreadableException _) {
            // The analysis reports the damage; here it is one more frame without a state.
            return null;
        }
    }
}
