package dev.rollscope.adapters.rollscope;

import dev.rollscope.model.Arrival;
import dev.rollscope.model.Header;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Notices a match that starts over without a header: a return to the first frame from further than a rollback goes. */
final class Restarts {
    private static final class Course {
        final long first;
        long last;

        Course(long first) {
            this.first = first;
            last = first;
        }
    }

    /** By player, since a log of inputs alone may list one player after another. */
    private final Map<String, Course> inputs = new HashMap<>();

    private @Nullable Course passes;
    private int ringSize = Header.DEFAULT_RING_SIZE;
    private boolean restored;
    private boolean afterGap;

    void allowRollbacksOf(int ringSize) {
        this.ringSize = ringSize;
    }

    void ran(long frame) {
        if (passes == null) {
            passes = new Course(frame);
        }
        passes.last = frame;
        restored = false;
        afterGap = false;
    }

    void received(Arrival arrival) {
        if (passes == null) {
            inputs.computeIfAbsent(arrival.player(), _ -> new Course(arrival.frame())).last = arrival.frame();
        }
    }

    void restored() {
        restored = true;
    }

    void lostRecords() {
        afterGap = true;
    }

    boolean ranAny() {
        return passes != null;
    }

    /** After a gap the first frames of the next match may be lost, so it is enough to land nearer to the start. */
    boolean restartsAt(long frame) {
        return returns(passes, frame)
                || (afterGap
                        && !restored
                        && passes != null
                        && nearerToStart(passes, frame)
                        && passes.last - frame > ringSize);
    }

    private static boolean nearerToStart(Course course, long frame) {
        return frame - course.first < course.last - frame;
    }

    /** Inputs decide only in a log that has no passes. */
    boolean restartsAt(Arrival arrival) {
        return passes == null && returns(inputs.get(arrival.player()), arrival.frame());
    }

    /** Whether the next pass could start a match, and this input lies nearer to that start than to the present. */
    boolean mayBeNextMatch(Arrival arrival) {
        long frame = arrival.frame();
        return passes != null && nearerToStart(passes, frame) && returns(passes, Math.min(frame, passes.first));
    }

    private boolean returns(@Nullable Course course, long frame) {
        return course != null && !restored && frame <= course.first && course.last - frame > ringSize;
    }
}
