package dev.rollscope.analysis.prediction;

import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.model.value.Value;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One player's input for one frame, as one peer lived it.
 *
 * @param used what the first pass ran on
 * @param real what it turned out to be, if the log tells
 * @param lateMs from the first pass to the arrival of the real input; NaN if not known
 * @param lateFrames how many frames the peer had run from this one on when the real input came
 * @param correction the rollback that first re-ran the frame, for a miss
 */
public record InputPrediction(
        long frame,
        Result result,
        @Nullable Value used,
        @Nullable Value real,
        double lateMs,
        OptionalLong lateFrames,
        Optional<Rollback> correction) {

    public enum Result {
        /** The real input was there, so nothing was guessed. */
        IN_TIME,
        RIGHT,
        WRONG,
        /** The log ends, or lacks the values, before the guess can be judged. */
        UNKNOWN
    }
}
