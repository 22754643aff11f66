package dev.rollscope.analysis.simulation;

import java.util.Random;

/**
 * Ways of logging that the format's page does not ask for, and that teams have all the same.
 *
 * @param counterStart where a 16-bit frame counter starts, so that it wraps during the match; 0 if it does not
 * @param plainResyncs a resync is logged as any other restore
 * @param confirmsEarly inputs are logged as confirmed one frame before the rollback that they call for
 * @param rematchSkipsAFrame the second match is logged from its second frame
 * @param shortMatches a match that is restarted without a header may be shorter than the ring
 */
record SharedLoggingHabits(
        int counterStart,
        boolean plainResyncs,
        boolean confirmsEarly,
        boolean rematchSkipsAFrame,
        boolean shortMatches) {
    static final SharedLoggingHabits NONE = new SharedLoggingHabits(0, false, false, false, false);
    private static final int PERIOD = 1 << 16;

    static SharedLoggingHabits draw(Random random) {
        return new SharedLoggingHabits(
                random.nextBoolean() ? PERIOD - 5 - random.nextInt(20) : 0,
                random.nextBoolean(),
                random.nextBoolean(),
                random.nextBoolean(),
                random.nextBoolean());
    }

    Integer logged(Integer frame) {
        return frame == null || counterStart == 0 ? frame : Integer.valueOf((counterStart + frame) % PERIOD);
    }
}
