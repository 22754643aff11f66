package dev.rollscope.analysis.compare;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Event;
import dev.rollscope.model.Hash;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.StateRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** One side of a comparison: a peer's pass, or what the peer read back after a restore. */
@PluginApi
public record ComparisonSide(
        String label,
        Peer peer,
        OptionalInt pass,
        @Nullable Hash hash,
        @Nullable StateRef state) {

    public static ComparisonSide of(Peer peer, int pass) {
        return labelled(peer.name(), peer, pass);
    }

    public static ComparisonSide labelled(String label, Peer peer, int pass) {
        return new ComparisonSide(label, peer, OptionalInt.of(pass), peer.hash(pass), peer.state(pass));
    }

    /** Labelled "ann, pass 2". */
    public static ComparisonSide numbered(Peer peer, int pass) {
        return labelled(peer.name() + ", pass " + peer.ordinal(pass), peer, pass);
    }

    public static ComparisonSide restored(String label, Peer peer, Event.Restore restore) {
        return new ComparisonSide(label, peer, OptionalInt.empty(), restore.hash(), restore.state());
    }

    /** Empty unless the peer has settled the frame. */
    public static Optional<ComparisonSide> settled(Peer peer, long frame) {
        OptionalInt pass = peer.settledPass(frame);
        return pass.isPresent() ? Optional.of(of(peer, pass.getAsInt())) : Optional.empty();
    }

    /** The peers that have settled a frame. */
    public static List<ComparisonSide> settled(Match match, long frame) {
        List<ComparisonSide> sides = new ArrayList<>(match.peers().size());
        for (Peer peer : match.peers()) {
            settled(peer, frame).ifPresent(sides::add);
        }
        return sides;
    }
}
