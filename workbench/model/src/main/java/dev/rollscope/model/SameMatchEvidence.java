package dev.rollscope.model;

import java.util.List;
import java.util.Set;

/**
 * What a log shows about its match where its format has no reliable id, such as the packets that it sent and received.
 * It is kept after the log is closed, for thousands of logs, so it must be small and must not hold the recording.
 */
public interface SameMatchEvidence {

    /** What two logs say about each other. */
    sealed interface Link {}

    /** Where links compete, the lowest {@code rank} wins, and then the lowest {@code doubt}. */
    record SameMatch(int rank, double doubt) implements Link {}

    /** Nothing joins the two, but a third log may. */
    record Unproven(String why) implements Link {}

    record OtherMatch(String why) implements Link {}

    /** {@code other} is of the same class, and from another file. */
    Link linkTo(SameMatchEvidence other);

    /** A name for the match, which takes that of the log that started first. */
    String title();

    /** The peers that this one talked to. */
    default Set<String> contacts() {
        return Set.of();
    }

    /** By the peer's own clock; NaN if the log does not say. */
    default double startMs() {
        return Double.NaN;
    }

    /** After a disconnect each side plays on alone. {@code match} holds the evidence of this class for all its logs. */
    default long lastSharedFrame(List<SameMatchEvidence> match) {
        return Pass.MAX_FRAME;
    }
}
