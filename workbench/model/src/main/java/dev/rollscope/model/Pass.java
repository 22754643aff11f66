package dev.rollscope.model;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One simulation of one frame. Everything but the frame is optional; an unknown time or cost is NaN.
 *
 * @param confirmed the frame up to which the peer held every real input at the time of this pass
 */
@PluginApi
public record Pass(
        long frame,
        double timeMs,
        double costMicros,
        OptionalLong confirmed,
        Inputs inputs,
        @Nullable Hash hash,
        @Nullable StateRef state,
        PassDetails.@Nullable Ref details) {

    /** Frames lie within plus or minus this, so that no arithmetic on them overflows or rounds. */
    public static final long MAX_FRAME = 1L << 52;

    Pass with(Inputs named) {
        return new Pass(frame, timeMs, costMicros, confirmed, named, hash, state, details);
    }

    public static Pass bare(long frame) {
        return new Pass(frame, Double.NaN, Double.NaN, OptionalLong.empty(), Inputs.NONE, null, null, null);
    }

    public Pass confirmedTo(long upTo) {
        return new Pass(frame, timeMs, costMicros, OptionalLong.of(upTo), inputs, hash, state, details);
    }

    public Pass withResult(@Nullable Hash newHash, @Nullable StateRef newState) {
        return new Pass(frame, timeMs, costMicros, confirmed, inputs, newHash, newState, details);
    }
}
