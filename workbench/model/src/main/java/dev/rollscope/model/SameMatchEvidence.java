package dev.rollscope.model;

import java.util.List;
import java.util.Set;

/**
 * Tells which logs belong to one match in a format with no reliable match id, for example from the packets that each
 * peer sent and received. It outlives the log, for thousands of logs, so it must be small and must not refer to the
 * recording.
 */
@PluginApi
public interface SameMatchEvidence {

    /** Whether two logs are of the same match. */
    sealed interface Link {}

    /** Where links compete, the lowest {@code rank} wins, and then the lowest {@code doubt}. */
    record SameMatch(int rank, double doubt) implements Link {}

    /** Nothing links the two directly, but both may link to a third log. */
    record Unproven(String why) implements Link {}

    record OtherMatch(String why) implements Link {}

    /** {@code other} is of the same class, and from another file. */
    Link linkTo(SameMatchEvidence other);

    /** A name for the match. The title of the log that started first is used. */
    String title();

    /** The peers that this one talked to. */
    default Set<String> contacts() {
        return Set.of();
    }

    /** By the peer's own clock; NaN if the log does not say. */
    default double startMs() {
        return Double.NaN;
    }

    /**
     * The last frame before a disconnect, after which each peer plays on alone. {@code match} has the evidence of this
     * class from all the match's logs.
     */
    default long lastSharedFrame(List<SameMatchEvidence> match) {
        return Pass.MAX_FRAME;
    }
}
