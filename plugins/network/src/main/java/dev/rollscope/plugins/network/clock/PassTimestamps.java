package dev.rollscope.plugins.network.clock;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.plugins.network.PacketFrameLocator;
import java.util.BitSet;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Gives each pass and record of one log a time that never runs backwards, and groups the passes into updates. */
final class PassTimestamps {
    private static final double DEFAULT_TICK_MS = 1000 / 60.0;
    /** A pause longer than this share of a frame starts a new update. */
    private static final double PAUSE = 0.25;

    /** A clock that starts later than this is a date, so times are counted from the first pass instead. */
    private static final double DAY_MS = 86_400_000;

    private final RecordedPasses passes;
    private final PacketFrameLocator progress;
    final boolean timed;
    final double tickMs;
    private final double[] times;
    private final BitSet startsUpdate = new BitSet();

    PassTimestamps(Peer peer, OptionalDouble tickRate) {
        passes = peer.passes();
        progress = new PacketFrameLocator(peer.recording());
        double first = IntStream.range(0, passes.size())
                .mapToDouble(passes::timeMs)
                .filter(Double::isFinite)
                .findFirst()
                .orElse(Double.NaN);
        timed = !Double.isNaN(first);
        tickMs = tickRate.isPresent() ? 1000 / tickRate.getAsDouble() : measuredTick();
        times = new double[passes.size()];
        double offset = Math.abs(first) > DAY_MS ? -first : 0;
        for (int pass = 0; pass < times.length; pass++) {
            double logged = passes.timeMs(pass);
            boolean afterNew = pass == 0 || !isResimulation(pass - 1) || passes.frame(pass) <= passes.frame(pass - 1);
            double before = pass == 0 ? (timed ? first + offset : 0) - tickMs : times[pass - 1];
            if (Double.isFinite(logged)) {
                // If the clock was set back, as by a restart, carry on from where it was.
                offset = logged + offset < before - tickMs ? before + tickMs - logged : offset;
                times[pass] = Math.max(before, logged + offset);
                boolean paused = pass == 0
                        || times[pass] - before - Math.max(0, zeroIfUnknown(costMs(pass - 1))) > PAUSE * tickMs;
                startsUpdate.set(pass, paused || passes.frame(pass) <= passes.frame(pass - 1));
            } else {
                times[pass] = before + (afterNew ? tickMs : 0);
                startsUpdate.set(pass, afterNew);
            }
        }
    }

    private double measuredTick() {
        double[] news = IntStream.range(0, passes.size())
                .filter(pass -> !isResimulation(pass))
                .mapToDouble(passes::timeMs)
                .filter(Double::isFinite)
                .toArray();
        double[] steps = IntStream.range(1, news.length)
                .mapToDouble(at -> news[at] - news[at - 1])
                .filter(step -> step > 0)
                .sorted()
                .toArray();
        return steps.length == 0 ? DEFAULT_TICK_MS : steps[steps.length / 2];
    }

    static double zeroIfUnknown(double cost) {
        return Double.isFinite(cost) ? cost : 0;
    }

    boolean isResimulation(int pass) {
        return pass > 0 && passes.frame(pass) <= progress.beforePass(pass);
    }

    PeerWallClockSpan.TimedPass timedPass(int pass) {
        return new PeerWallClockSpan.TimedPass(
                pass, passes.frame(pass), times[pass], costMs(pass), isResimulation(pass));
    }

    private double costMs(int pass) {
        return passes.costMicros(pass) / 1000;
    }

    double ofPass(int pass) {
        return times[pass];
    }

    /** The time of a record, clamped between the passes that were logged before and after it. */
    double ofRecord(int passesBefore, double logged) {
        int last = times.length - 1;
        int neighbour = Math.min(passesBefore, last);
        double earliest = passesBefore == 0 ? Double.NEGATIVE_INFINITY : times[passesBefore - 1];
        double latest = passesBefore > last ? Double.POSITIVE_INFINITY : times[passesBefore];
        double shifted = logged + zeroIfUnknown(times[neighbour] - passes.timeMs(neighbour));
        double estimated = times[neighbour] + (passesBefore > last ? tickMs : -tickMs) * PAUSE;
        return Math.clamp(timed && Double.isFinite(shifted) ? shifted : estimated, earliest, latest);
    }

    int passesBefore(double time) {
        return BinarySearch.countWhile(times.length, pass -> times[pass] < time);
    }

    int updateStart(int pass) {
        return startsUpdate.previousSetBit(pass);
    }

    /** The first pass of the next update. */
    int updateEnd(int pass) {
        int next = startsUpdate.nextSetBit(pass + 1);
        return next < 0 ? times.length : next;
    }
}
