package dev.rollscope.analysis.prediction;

import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.model.value.Value;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What one peer used for one player's input on one frame, and whether it was right.
 *
 * @param used what the first pass ran on
 * @param real the real input, if the log tells
 * @param lateMs from the first pass to the arrival of the real input; NaN if not known
 * @param lateFrames how many frames the peer had run from this one on when the real input came
 * @param correction for a misprediction, the rollback that corrected it
 */
public record InputPredictionOutcome(
        long frame,
        Result result,
        @Nullable Value used,
        @Nullable Value real,
        double lateMs,
        OptionalLong lateFrames,
        Optional<Rollback> correction) {

    public enum Result {
        /** The real input arrived before it was needed, so nothing was predicted. */
        IN_TIME,
        RIGHT,
        WRONG,
        /** The log ends, or lacks the values, before the prediction can be checked. */
        UNKNOWN
    }
}
