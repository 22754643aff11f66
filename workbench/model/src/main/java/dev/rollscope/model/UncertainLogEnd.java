package dev.rollscope.model;

import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Evidence that part of a log may be cut short or not final, where the file alone cannot tell. Adapters only report it.
 * The analysis decides, once it has the other peers' logs.
 */
public sealed interface UncertainLogEnd {
    /** The same evidence for a log whose last frames were renumbered, as after its counter wrapped. */
    default UncertainLogEnd shifted(long by) {
        return switch (this) {
            case UnclosedText(List<Long> suspects, LongFunction<@Nullable PrintedFrameText> texts, Extent extent) ->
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
     * @param texts gives the text of any frame's last pass, or null. Another peer's is taken from its state where it can be
     */
    record UnclosedText(List<Long> suspects, LongFunction<@Nullable PrintedFrameText> texts, Extent extent)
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

    /** The log broke off, at this line, in a record that may have begun to run these frames again. */
    record BrokenRollback(FrameRange frames, long line) implements UncertainLogEnd {}

    /** These frames may have run on predicted inputs, and the log does not mark predictions. */
    record UnmarkedPredictions(FrameRange frames) implements UncertainLogEnd {}
}
