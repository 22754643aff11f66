package dev.rollscope.plugins.replay.script;

import dev.rollscope.model.FrameRange;
import java.util.Collections;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeSet;

/**
 * How far a run goes, and on which frames it logs more than the hash.
 *
 * @param sampled the frames whose last pass logs its state
 * @param traced the frames on which every pass logs its state and its calls
 */
public record ReplayLoggingPlan(long lastFrame, NavigableSet<Long> sampled, Optional<FrameRange> traced) {

    /** States on {@code count} frames that divide the range evenly, and on its first. */
    public static ReplayLoggingPlan sampling(FrameRange frames, long count, long lastFrame) {
        NavigableSet<Long> sampled = new TreeSet<>();
        for (long at = 0; at <= count; at++) {
            sampled.add(frames.first() + (frames.length() - 1) * at / count);
        }
        return new ReplayLoggingPlan(lastFrame, Collections.unmodifiableNavigableSet(sampled), Optional.empty());
    }

    public ReplayLoggingPlan tracing(FrameRange frames) {
        return new ReplayLoggingPlan(lastFrame, sampled, Optional.of(frames));
    }

    public ReplayLoggingPlan alsoSampling(long frame) {
        NavigableSet<Long> more = new TreeSet<>(sampled);
        more.add(frame);
        return new ReplayLoggingPlan(lastFrame, Collections.unmodifiableNavigableSet(more), traced);
    }

    public ReplayLoggingPlan until(long frame) {
        return new ReplayLoggingPlan(frame, sampled, traced);
    }

    public boolean traces(long frame) {
        return traced.isPresent() && traced.get().contains(frame);
    }

    public OptionalLong lastStateBefore(long frame) {
        Long sample = traces(frame - 1) ? Long.valueOf(frame - 1) : sampled.lower(frame);
        return sample == null ? OptionalLong.empty() : OptionalLong.of(sample);
    }
}
