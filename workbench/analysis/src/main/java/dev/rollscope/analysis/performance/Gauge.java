package dev.rollscope.analysis.performance;

import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/** Works out one peer's figures over some frames, as docs/command-line.md defines them. */
record Gauge(Profile profile, List<Profile> clients, FrameRange range) {
    /** Sums of decimals are a few last bits off, which must not tip a value over a limit that it only meets. */
    private static final double PRECISION = 1e9;

    Amount read(Figure figure) {
        if (profile.frames().size() == 0) {
            return new Amount.Missing("Log a pass for each run of the simulation.");
        }
        Amount amount = measure(figure);
        return amount instanceof Amount.Missing && figure.isAskedOfClientsOnly() && !profile.isClient()
                ? new Amount.Moot("Only clients have this.")
                : amount;
    }

    private Amount measure(Figure figure) {
        return switch (figure) {
            case FRAME_COST_P50 -> frameCost(50);
            case FRAME_COST_P95 -> frameCost(95);
            case FRAME_COST_P99 -> frameCost(99);
            case FRAME_COST_MAX -> frameCost(100);
            case SPIKE_SHARE ->
                from(
                        Measure.OWN_COST,
                        Feature.COSTS,
                        costs -> (double) in(Measure.SPIKES).size() / costs.size());
            case RERUN_SHARE -> rerunShare();
            case ROLLBACK_RATE -> perSecond(in(Measure.ROLLBACKS).size());
            case MEAN_DEPTH -> known(in(Measure.ROLLBACKS).mean(), "No rollback.");
            case MAX_DEPTH ->
                known(
                        in(Measure.ROLLBACKS).isEmpty()
                                ? 0
                                : in(Measure.ROLLBACKS).max());
            case MISS_RATE -> missRate();
            case STALLS -> tellsStalls() ? known(in(Measure.STALLS).size()) : noStallMarks();
            case STALL_RATE ->
                tellsStalls() ? perSecond(60.0 * in(Measure.STALLS).size()) : noStallMarks();
            case LONGEST_PAUSE -> from(Measure.PAUSE, Feature.TIMES, Samples::max);
            case RING_HEADROOM ->
                from(
                        Measure.HEADROOM,
                        holds(Feature.RING_SIZE) ? Feature.CONFIRMATIONS : Feature.RING_SIZE,
                        Samples::min);
            case SNAPSHOT_SIZE -> from(Measure.SNAPSHOT_BYTES, log("`bytes` on each pass"), Samples::max);
            case SNAPSHOTS_LIVE -> from(Measure.SNAPSHOTS_LIVE, log("the metric `snapshotsLive`"), Samples::max);
            case ALLOCATION -> from(Measure.ALLOCATION, log("the metric `allocBytes`"), Samples::mean);
            case RECREATION_SHARE ->
                profile.has(Measure.REBINDS) && profile.has(Measure.RECREATIONS)
                        ? known(share(Measure.RECREATIONS, Measure.REBINDS), "No rollback touched a view.")
                        : new Amount.Missing(log("the metrics `rebinds` and `recreations`"));
            case CATCH_UP_SPEED ->
                profile.has(Measure.CAUGHT_UP_FRAMES)
                        ? known(
                                1000 * sum(Measure.CAUGHT_UP_FRAMES) / sum(Measure.CATCH_UP_MILLIS),
                                "No time went into catching up.")
                        : new Amount.Missing(log("a `catch-up` mark with `frames` and `ms` after each"));
            case ROUND_TRIP_P50 -> roundTrip(50);
            case ROUND_TRIP_P95 -> roundTrip(95);
            case LOSS ->
                profile.has(Measure.DELIVERED) || profile.has(Measure.LOST)
                        ? known(share(Measure.LOST, Measure.DELIVERED), "No packet on these frames.")
                        : new Amount.Missing(log("`seq` on each `packet` that comes in, or its `fate`"));
            case SENT -> traffic(Measure.BYTES_SENT);
            case RECEIVED -> traffic(Measure.BYTES_RECEIVED);
            case RERUN_BURDEN -> burden();
        };
    }

    private Amount frameCost(int percent) {
        return from(Measure.FRAME_COST, Feature.COSTS, costs -> costs.percentile(percent) / 1000);
    }

    private Amount roundTrip(int percent) {
        return from(Measure.ROUND_TRIP, log("the metric `rttMs`"), times -> times.percentile(percent));
    }

    private Amount rerunShare() {
        return profile.has(Measure.OWN_COST) && profile.has(Measure.RERUN_COST) == profile.has(Measure.RERUNS)
                ? known(share(Measure.RERUN_COST, Measure.OWN_COST), "Nothing cost any time.")
                : lacking(Feature.COSTS);
    }

    private Amount missRate() {
        return profile.predictions()
                .lacking()
                .map(this::lacking)
                .orElseGet(() -> known(sum(Measure.MISSES) / sum(Measure.GUESSES), "No input was guessed."));
    }

    private boolean tellsStalls() {
        return profile.has(Measure.STALLS) || profile.infersStalls();
    }

    private Amount noStallMarks() {
        return new Amount.Missing(log("a `stall` mark for each, or `t` and `tickRate`"));
    }

    private Amount traffic(Measure bytes) {
        return profile.has(bytes) ? perSecond(sum(bytes)) : lacking(Feature.PACKETS);
    }

    private Amount burden() {
        if (clients.size() < 2 || !profile.isClient()) {
            return new Amount.Missing("Open the logs of two or more clients.");
        }
        double fair = clients.stream()
                .mapToDouble(this::rerunsPerFrame)
                .filter(Double::isFinite)
                .average()
                .orElse(Double.NaN);
        return known(rerunsPerFrame(profile) / fair, "No client ran a frame again.");
    }

    private double rerunsPerFrame(Profile client) {
        return client.samples(Measure.RERUNS).within(range).sum()
                / client.frames().countIn(range.first(), range.last());
    }

    Amount perSecond(double count) {
        if (profile.time().millis().isEmpty()) {
            return lacking(Feature.TIMES);
        }
        OptionalDouble rate = profile.time().perSecond(count, range);
        return rate.isPresent()
                ? known(rate.getAsDouble())
                : new Amount.Missing("No time is logged as passing on these frames.");
    }

    private Amount from(Measure measure, Feature needed, ToDoubleFunction<Samples> statistic) {
        return from(measure, advice(needed), statistic);
    }

    private Amount from(Measure measure, String advice, ToDoubleFunction<Samples> statistic) {
        if (!profile.has(measure)) {
            return new Amount.Missing(advice);
        }
        return in(measure).isEmpty()
                ? new Amount.Missing("None is logged on these frames.")
                : known(statistic.applyAsDouble(in(measure)));
    }

    private Amount known(double value) {
        return known(value, "Nothing to measure on these frames.");
    }

    private Amount known(double value, String ifUndefined) {
        if (profile.frames().countIn(range.first(), range.last()) == 0) {
            return new Amount.Missing("The log has none of these frames.");
        }
        double rounded = Math.rint(value * PRECISION) / PRECISION;
        return Double.isFinite(rounded) ? new Amount.Known(rounded) : new Amount.Moot(ifUndefined);
    }

    private double share(Measure part, Measure rest) {
        return sum(part) / (sum(part) + sum(rest));
    }

    private double sum(Measure measure) {
        return in(measure).sum();
    }

    private Samples in(Measure measure) {
        return profile.samples(measure).within(range);
    }

    private boolean holds(Feature feature) {
        return profile.peer().recording().holds(feature);
    }

    private Amount lacking(Feature feature) {
        return new Amount.Missing(advice(feature));
    }

    private String log(String what) {
        return profile.peer().recording().format().ifNative("Log " + what + ".");
    }

    private String advice(Feature feature) {
        return profile.peer().recording().format().adviceFor(feature);
    }
}
