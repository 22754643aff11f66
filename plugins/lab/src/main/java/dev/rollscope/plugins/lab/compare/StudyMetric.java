package dev.rollscope.plugins.lab.compare;

import dev.rollscope.plugins.lab.match.LabMatchResult;
import dev.rollscope.plugins.lab.match.setup.MatchSettings;
import dev.rollscope.plugins.lab.netcode.config.Tuning;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters.Count;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;

/** A column of a comparison, and how it is read off a match. Rates are for the average client. */
record StudyMetric(StudyResultTable.Column column, ToDoubleFunction<LabMatchResult> reading) {
    static final StudyMetric DELAY = exact("Delay felt", "ms", 0, match -> {
        Tuning netcode = match.settings().netcode();
        return netcode.inputDelay() * netcode.tickMicros() / 1000.0;
    });
    static final StudyMetric ROLLBACKS = exact("Rollbacks", "/s", 2, match -> perSecond(match, Count.ROLLBACKS));
    static final StudyMetric DEPTH =
            exact("Mean depth", "frames", 1, match -> ratio(match, Count.RERUN_PASSES, Count.ROLLBACKS));
    static final StudyMetric RESIMULATED =
            exact("Re-run", "frames/s", 1, match -> perSecond(match, Count.RERUN_PASSES));
    static final StudyMetric LATE_INPUTS =
            exact("Late inputs", "%", 2, match -> percentOfFrames(match, Count.LATE_INPUTS));
    static final StudyMetric LATE_FRAMES =
            exact("Late frames", "%", 2, match -> percentOfFrames(match, Count.LATE_FRAMES));
    static final StudyMetric WIFI = exact("Wi-Fi", "B/s", 0, match -> bothWays(match, Count.WIFI_BYTES_SENT));
    static final StudyMetric MOBILE = exact("Mobile", "B/s", 0, match -> bothWays(match, Count.MOBILE_BYTES_SENT));
    static final StudyMetric REJOIN_TIME =
            exact("Time", "s", 2, match -> ratio(match, Count.RECONNECT_MICROS, Count.RECONNECTS) / 1e6);
    static final StudyMetric REJOIN_BYTES =
            exact("Received", "kB", 1, match -> ratio(match, Count.RECONNECT_BYTES, Count.RECONNECTS) / 1e3);
    static final StudyMetric CAUGHT_UP =
            exact("Frames run", "", 0, match -> match.sumOverClients(Count.CATCH_UP_FRAMES));
    static final StudyMetric CATCH_UP_COST =
            micros("Catch-up cost", "µs/frame", Count.CATCH_UP_NANOS, Count.CATCH_UP_FRAMES);
    static final StudyMetric SNAPSHOT =
            exact("Snapshot", "B", 0, match -> ratio(match, Count.SAVED_BYTES, Count.SAVES));
    static final StudyMetric LIVE = exact("Most live", "", 0, match -> match.largest(Count.MOST_LIVE_SNAPSHOTS));
    static final StudyMetric SAVE = micros("Save", "µs", Count.SAVE_NANOS, Count.SAVES);
    static final StudyMetric RESTORE = micros("Restore", "µs", Count.RESTORE_NANOS, Count.ROLLBACKS);
    static final StudyMetric MEAN_COST = exact(
            "Mean", "µs", 0, match -> match.server().frameNanos().average().orElseThrow() / 1000);

    static final StudyMetric SPIKES = exact("Spikes", "", 0, match -> {
        long[] nanos = match.server().frameNanos().sorted().toArray();
        return LongStream.of(nanos)
                .filter(cost -> cost > 2 * nanos[nanos.length / 2])
                .count();
    });

    /** A percentile of a frame's cost on the server, by nearest rank. */
    static StudyMetric cost(String name, int percentile) {
        return exact(name, "µs", 0, match -> {
            long[] nanos = match.server().frameNanos().sorted().toArray();
            return nanos[Math.ceilDiv(percentile * nanos.length, 100) - 1] / 1000.0;
        });
    }

    /** How far past its confirmed frame the client that is least, or most, ahead runs on average. */
    static StudyMetric ahead(String name, boolean most) {
        return exact(name, "frames", 1, match -> {
            double[] ahead = match.clients().stream()
                    .mapToDouble(client ->
                            (double) client.count(Count.FRAMES_AHEAD) / Math.max(1, client.count(Count.UPDATES)))
                    .sorted()
                    .toArray();
            return ahead[most ? ahead.length - 1 : 0];
        });
    }

    private static StudyMetric exact(String name, String unit, int decimals, ToDoubleFunction<LabMatchResult> reading) {
        return new StudyMetric(new StudyResultTable.Column(name, unit, decimals, false), reading);
    }

    private static StudyMetric micros(String name, String unit, Count nanos, Count times) {
        return new StudyMetric(
                new StudyResultTable.Column(name, unit, 2, true), match -> ratio(match, nanos, times) / 1000);
    }

    private static double clientSeconds(LabMatchResult match) {
        MatchSettings settings = match.settings();
        return (double) settings.players()
                * settings.frames()
                / settings.netcode().tickRate();
    }

    private static double perSecond(LabMatchResult match, Count count) {
        return match.sumOverClients(count) / clientSeconds(match);
    }

    private static double bothWays(LabMatchResult match, Count count) {
        return perSecond(match, count) + match.server().count(count) / clientSeconds(match);
    }

    private static double percentOfFrames(LabMatchResult match, Count count) {
        return 100 * perSecond(match, count) / match.settings().netcode().tickRate();
    }

    private static double ratio(LabMatchResult match, Count amount, Count times) {
        return (double) match.sumOverClients(amount) / Math.max(1, match.sumOverClients(times));
    }
}
