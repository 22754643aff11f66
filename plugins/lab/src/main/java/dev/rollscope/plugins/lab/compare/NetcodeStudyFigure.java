package dev.rollscope.plugins.lab.compare;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.plugins.lab.match.LabMatchResult;
import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters.Count;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** A column of a study, and how it is computed from a match. Rates are for the average client. */
@SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
public enum NetcodeStudyFigure {
    DELAY(
            "Delay felt",
            "ms",
            0,
            match -> netcode(match).inputDelay() * netcode(match).tickMicros() / 1000.0),
    ROLLBACKS("Rollbacks", "/s", 2, match -> perSecond(match, Count.ROLLBACKS)),
    DEPTH("Mean depth", "frames", 1, match -> ratio(match, Count.RERUN_PASSES, Count.ROLLBACKS)),
    RESIMULATED("Resimulated", "frames/s", 1, match -> perSecond(match, Count.RERUN_PASSES)),
    LATE_INPUTS("Late inputs", "%", 2, match -> percentOfFrames(match, Count.LATE_INPUTS)),
    LATE_FRAMES("Late frames", "%", 2, match -> percentOfFrames(match, Count.LATE_FRAMES)),
    WIFI("Wi-Fi", "B/s", 0, match -> bothWays(match, Count.WIFI_BYTES_SENT)),
    MOBILE("Mobile", "B/s", 0, match -> bothWays(match, Count.MOBILE_BYTES_SENT)),
    REJOIN_TIME("Time", "s", 2, match -> ratio(match, Count.RECONNECT_MICROS, Count.RECONNECTS) / 1e6),
    REJOIN_BYTES("Received", "kB", 1, match -> ratio(match, Count.RECONNECT_BYTES, Count.RECONNECTS) / 1e3),
    CAUGHT_UP("Frames run", "", 0, match -> match.sumOverClients(Count.CATCH_UP_FRAMES)),
    CATCH_UP_COST("Catch-up cost", "µs/frame", 2, match -> micros(match, Count.CATCH_UP_NANOS, Count.CATCH_UP_FRAMES)),
    SNAPSHOT("Snapshot", "B", 0, match -> ratio(match, Count.SAVED_BYTES, Count.SAVES)),
    LIVE("Most live", "", 0, match -> match.largest(Count.MOST_LIVE_SNAPSHOTS)),
    SAVE("Save", "µs", 2, match -> micros(match, Count.SAVE_NANOS, Count.SAVES)),
    RESTORE("Restore", "µs", 2, match -> micros(match, Count.RESTORE_NANOS, Count.ROLLBACKS)),
    MEAN_COST("Mean", "µs", 0, match -> frameNanos(match).average().orElseThrow() / 1000),
    MEDIAN_COST("Median", "µs", 0, match -> costPercentile(match, 50)),
    P95_COST("p95", "µs", 0, match -> costPercentile(match, 95)),
    WORST_COST("Worst", "µs", 0, match -> costPercentile(match, 100)),
    SPIKES("Spikes", "", 0, NetcodeStudyFigure::spikes),
    LEAST_AHEAD("Least ahead", "frames", 1, match -> framesAhead(match).min().orElseThrow()),
    MOST_AHEAD("Most ahead", "frames", 1, match -> framesAhead(match).max().orElseThrow());

    public final String title;

    /** Empty for a plain count. */
    public final String unit;

    private final int decimals;
    final ToDoubleFunction<LabMatchResult> formula;

    NetcodeStudyFigure(String title, String unit, int decimals, ToDoubleFunction<LabMatchResult> formula) {
        this.title = title;
        this.unit = unit;
        this.decimals = decimals;
        this.formula = formula;
    }

    /** Whether it is timed on this computer, and so differs from run to run. */
    public boolean measured() {
        return this == CATCH_UP_COST || this == SAVE || this == RESTORE;
    }

    public String format(double value) {
        return NumberFormatter.fixed(value, decimals);
    }

    private static NetcodeSettings netcode(LabMatchResult match) {
        return match.settings().netcode();
    }

    private static LongStream frameNanos(LabMatchResult match) {
        return LongStream.of(match.server().frameNanos()).sorted();
    }

    /** By nearest rank. */
    private static double costPercentile(LabMatchResult match, int percentile) {
        long[] nanos = frameNanos(match).toArray();
        return nanos[Math.ceilDiv(percentile * nanos.length, 100) - 1] / 1000.0;
    }

    private static double spikes(LabMatchResult match) {
        long median = frameNanos(match).toArray()[match.settings().frames() / 2];
        return frameNanos(match).filter(cost -> cost > 2 * median).count();
    }

    /** How far each client runs past its confirmed frame, on average. */
    private static DoubleStream framesAhead(LabMatchResult match) {
        return match.clients().stream()
                .mapToDouble(peer -> (double) peer.count(Count.FRAMES_AHEAD) / Math.max(1, peer.count(Count.UPDATES)));
    }

    private static double clientSeconds(LabMatchResult match) {
        LabMatchSettings settings = match.settings();
        return (double) settings.players() * settings.frames() / netcode(match).tickRate();
    }

    private static double perSecond(LabMatchResult match, Count count) {
        return match.sumOverClients(count) / clientSeconds(match);
    }

    private static double bothWays(LabMatchResult match, Count count) {
        return perSecond(match, count) + match.server().count(count) / clientSeconds(match);
    }

    private static double percentOfFrames(LabMatchResult match, Count count) {
        return 100 * perSecond(match, count) / netcode(match).tickRate();
    }

    private static double micros(LabMatchResult match, Count nanos, Count times) {
        return ratio(match, nanos, times) / 1000;
    }

    private static double ratio(LabMatchResult match, Count amount, Count times) {
        return (double) match.sumOverClients(amount) / Math.max(1, match.sumOverClients(times));
    }
}
