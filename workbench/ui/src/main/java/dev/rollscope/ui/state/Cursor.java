package dev.rollscope.ui.state;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.trace.PeerTimelineData;
import dev.rollscope.model.PluginApi;
import java.util.Locale;
import java.util.OptionalInt;

/**
 * The position that every view follows: a frame, a peer, and that peer's pass of the frame, if it simulated it. It
 * carries its document, so that background work never mixes two readings of a growing log.
 */
@PluginApi
public record Cursor(MatchTimelineData document, long frame, int peerIndex, OptionalInt pass) {

    /** On the frame's settled pass, or else its last. A frame outside the match is moved to its nearer end. */
    public static Cursor at(MatchTimelineData document, long frame, int peerIndex) {
        long inside = Math.clamp(frame, document.span().first(), document.span().last());
        int peer = Math.min(peerIndex, document.tracks().size() - 1);
        return new Cursor(
                document, inside, peer, document.match().peers().get(peer).standingPass(inside));
    }

    public PeerTimelineData tracks() {
        return document.tracks().get(peerIndex);
    }

    public Peer peer() {
        return tracks().peer();
    }

    /** The pass to show for a peer: the cursor's own for its peer, and the settled or last one for the others. */
    public OptionalInt passOf(Peer other) {
        return other.equals(peer()) ? pass : other.standingPass(frame);
    }

    /** "frame 412 · pass 2/2 · 0:13.73". */
    public String describe() {
        StringBuilder text = new StringBuilder("frame " + frame);
        pass.ifPresent(index -> text.append(
                " · pass " + peer().ordinal(index) + "/" + peer().index().rowsOf(frame).length));
        document.match().tickRate().ifPresent(rate -> {
            long hundredths = Math.round(100.0 * (frame - document.span().first()) / rate);
            text.append(String.format(
                    Locale.ROOT, " · %d:%02d.%02d", hundredths / 6000, hundredths / 100 % 60, hundredths % 100));
        });
        return text.toString();
    }
}
