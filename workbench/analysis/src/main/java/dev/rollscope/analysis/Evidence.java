package dev.rollscope.analysis;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.AttributePath;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One sentence in support of a cause, and where to see it.
 *
 * @param pass which of the peer's passes of the frame, from 1
 */
@PluginApi
public record Evidence(
        String text,
        OptionalLong frame,
        @Nullable String peer,
        OptionalInt pass,
        @Nullable AttributePath path) {

    /** For evidence that belongs to no frame, such as a header. */
    public static Evidence of(String text) {
        return new Evidence(text, OptionalLong.empty(), null, OptionalInt.empty(), null);
    }

    public static Evidence at(long frame, String text) {
        return new Evidence(text, OptionalLong.of(frame), null, OptionalInt.empty(), null);
    }

    /** {@code pass} is an index into the peer's passes. */
    public static Evidence at(Peer peer, int pass, String text) {
        OptionalLong frame = OptionalLong.of(peer.passes().frame(pass));
        return new Evidence(text, frame, peer.name(), OptionalInt.of(peer.ordinal(pass)), null);
    }

    /** At the frame's settled pass on this peer, or else its last pass, if it ran the frame. */
    public static Evidence atFrame(Peer peer, long frame, String text) {
        OptionalInt pass = peer.standingPass(frame);
        return pass.isPresent()
                ? at(peer, pass.getAsInt(), text)
                : new Evidence(text, OptionalLong.of(frame), peer.name(), OptionalInt.empty(), null);
    }

    public Evidence about(@Nullable AttributePath attribute) {
        return new Evidence(text, frame, peer, pass, attribute);
    }
}
