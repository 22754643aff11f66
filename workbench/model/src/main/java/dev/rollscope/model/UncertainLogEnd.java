package dev.rollscope.model;

import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A place where a log may be cut short or unconfirmed, which the file alone cannot settle. Adapters only report it; the
 * analysis decides once it has the other peers' logs.
 */
@PluginApi
public sealed interface UncertainLogEnd {
    /** A copy with its frames moved, for a log that was renumbered after its frame counter wrapped. */
    default UncertainLogEnd shifted(long by) {
        return switch (this) {
            case UnclosedText(List<Long> suspects, LongFunction<@Nullable LoggedFrameLines> texts, Extent extent) ->
                new UnclosedText(
                        suspects.stream().map(frame -> frame + by).toList(), frame -> texts.apply(frame - by), extent);
            case BrokenRollback(FrameRange frames, long line) ->
                new BrokenRollback(new FrameRange(frames.first() + by, frames.last() + by), line);
            case UnmarkedPredictions(FrameRange frames) ->
                new UnmarkedPredictions(new FrameRange(frames.first() + by, frames.last() + by));
        };
    }

    /**
     * Frames that were printed as text with no closing mark.
     *
     * @param suspects the frames whose text ends a file
     * @param texts gives the text of any frame's last pass, or null. For other peers, {@link StateRef#text} is tried
     *     first
     */
    record UnclosedText(List<Long> suspects, LongFunction<@Nullable LoggedFrameLines> texts, Extent extent)
            implements UncertainLogEnd {}

    /** What is lost if a frame's text is cut. */
    enum Extent {
        /** Each frame has a file of its own. */
        FRAME,
        /** The log ends there. */
        REST_OF_LOG,
        /** The rows of a frame lie all over the file, so any frame may lack some. */
        EVERY_FRAME
    }

    /** The log broke off, at this line, in a record that may have begun to resimulate these frames. */
    record BrokenRollback(FrameRange frames, long line) implements UncertainLogEnd {}

    /** These frames may have used predicted inputs, and the log does not mark predictions. */
    record UnmarkedPredictions(FrameRange frames) implements UncertainLogEnd {}
}
