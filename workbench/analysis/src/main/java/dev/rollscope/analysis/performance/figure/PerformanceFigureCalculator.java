package dev.rollscope.analysis.performance.figure;

import dev.rollscope.analysis.performance.figure.PerformanceFigureValue.Known;
import dev.rollscope.analysis.performance.figure.PerformanceFigureValue.Missing;
import dev.rollscope.analysis.performance.figure.PerformanceFigureValue.NotApplicable;
import dev.rollscope.analysis.performance.sampling.PeerPerformanceSamples;
import dev.rollscope.analysis.performance.sampling.PerformanceSampleKind;
import dev.rollscope.analysis.performance.sampling.PerformanceSamplesByFrame;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/** Computes one peer's figures over some frames, as docs/command-line.md defines them. */
public record PerformanceFigureCalculator(
        PeerPerformanceSamples profile, List<PeerPerformanceSamples> clients, FrameRange range) {
    /** Values are rounded to nine decimals, so that rounding errors in a sum cannot tip one over its limit. */
    private static final double PRECISION = 1e9;

    public PerformanceFigureValue valueOf(PerformanceFigure figure) {
        if (profile.frames().size() == 0) {
            return new Missing("Log a pass each time a frame is simulated.");
        }
        PerformanceFigureValue figureValue = calculate(figure);
        return figureValue instanceof Missing && figure.isAskedOfClientsOnly() && !profile.isClient()
                ? new NotApplicable("Only clients have this.")
                : figureValue;
    }

    private PerformanceFigureValue calculate(PerformanceFigure figure) {
        return switch (figure) {
            case FRAME_COST_P50 -> frameCost(50);
            case FRAME_COST_P95 -> frameCost(95);
            case FRAME_COST_P99 -> frameCost(99);
            case FRAME_COST_MAX -> frameCost(100);
            case SPIKE_SHARE ->
                from(
                        PerformanceSampleKind.FIRST_PASS_COST,
                        Feature.COSTS,
                        all -> count(PerformanceSampleKind.SPIKES) / all.size());
            case RESIMULATION_SHARE -> resimulationShare();
            case ROLLBACK_RATE -> perSecond(count(PerformanceSampleKind.ROLLBACKS));
            case MEAN_DEPTH -> known(in(PerformanceSampleKind.ROLLBACKS).mean(), "No rollback.");
            case MAX_DEPTH ->
                count(PerformanceSampleKind.ROLLBACKS) == 0
                        ? known(0)
                        : known(in(PerformanceSampleKind.ROLLBACKS).max());
            case MISS_RATE -> missRate();
            case STALLS -> tellsStalls() ? known(count(PerformanceSampleKind.STALLS)) : noStallMarks();
            case STALL_RATE -> tellsStalls() ? perSecond(60 * count(PerformanceSampleKind.STALLS)) : noStallMarks();
            case LONGEST_PAUSE -> from(PerformanceSampleKind.PAUSE, Feature.TIMES, PerformanceSamplesByFrame::max);
            case RING_HEADROOM -> from(PerformanceSampleKind.HEADROOM, headroomNeeds(), PerformanceSamplesByFrame::min);
            case SNAPSHOT_SIZE ->
                from(PerformanceSampleKind.SNAPSHOT_BYTES, log("`bytes` on each pass"), PerformanceSamplesByFrame::max);
            case SNAPSHOTS_LIVE ->
                from(
                        PerformanceSampleKind.SNAPSHOTS_LIVE,
                        log("the metric `snapshotsLive`"),
                        PerformanceSamplesByFrame::max);
            case ALLOCATION ->
                from(PerformanceSampleKind.ALLOCATION, log("the metric `allocBytes`"), PerformanceSamplesByFrame::mean);
            case RECREATION_SHARE ->
                profile.has(PerformanceSampleKind.REBINDS) && profile.has(PerformanceSampleKind.RECREATIONS)
                        ? known(
                                share(PerformanceSampleKind.RECREATIONS, PerformanceSampleKind.REBINDS),
                                "No rollback touched a view.")
                        : new Missing(log("the metrics `rebinds` and `recreations`"));
            case CATCH_UP_SPEED ->
                profile.has(PerformanceSampleKind.CAUGHT_UP_FRAMES)
                        ? known(
                                1000
                                        * sum(PerformanceSampleKind.CAUGHT_UP_FRAMES)
                                        / sum(PerformanceSampleKind.CATCH_UP_MILLIS),
                                "No time went into catching up.")
                        : new Missing(log("a `catch-up` mark with `frames` and `ms` after each"));
            case ROUND_TRIP_P50 -> roundTrip(50);
            case ROUND_TRIP_P95 -> roundTrip(95);
            case LOSS ->
                profile.has(PerformanceSampleKind.DELIVERED) || profile.has(PerformanceSampleKind.LOST)
                        ? known(
                                share(PerformanceSampleKind.LOST, PerformanceSampleKind.DELIVERED),
                                "No packet on these frames.")
                        : new Missing(log("`seq` on each `packet` that comes in, or its `fate`"));
            case SENT -> traffic(PerformanceSampleKind.BYTES_SENT);
            case RECEIVED -> traffic(PerformanceSampleKind.BYTES_RECEIVED);
            case RESIMULATION_LOAD -> resimulationLoad();
        };
    }

    private PerformanceFigureValue frameCost(int percent) {
        return from(PerformanceSampleKind.FRAME_COST, Feature.COSTS, costs -> costs.percentile(percent) / 1000);
    }

    private PerformanceFigureValue roundTrip(int percent) {
        return from(PerformanceSampleKind.ROUND_TRIP, log("the metric `rttMs`"), times -> times.percentile(percent));
    }

    private PerformanceFigureValue resimulationShare() {
        return profile.has(PerformanceSampleKind.FIRST_PASS_COST)
                        && profile.has(PerformanceSampleKind.RESIMULATION_COST)
                                == profile.has(PerformanceSampleKind.RESIMULATED)
                ? known(
                        share(PerformanceSampleKind.RESIMULATION_COST, PerformanceSampleKind.FIRST_PASS_COST),
                        "Nothing cost any time.")
                : lacking(Feature.COSTS);
    }

    private PerformanceFigureValue missRate() {
        double rate = sum(PerformanceSampleKind.MISSES) / sum(PerformanceSampleKind.PREDICTIONS);
        Optional<Feature> missing = profile.predictions().missingFeature();
        return missing.isPresent() ? lacking(missing.get()) : known(rate, "No input was predicted.");
    }

    private boolean tellsStalls() {
        return profile.has(PerformanceSampleKind.STALLS) || profile.infersStalls();
    }

    private PerformanceFigureValue noStallMarks() {
        return new Missing(log("a `stall` mark for each, or `t` and `tickRate`"));
    }

    private PerformanceFigureValue traffic(PerformanceSampleKind bytes) {
        return profile.has(bytes) ? perSecond(sum(bytes)) : lacking(Feature.PACKETS);
    }

    private PerformanceFigureValue resimulationLoad() {
        if (clients.size() < 2 || !profile.isClient()) {
            return new Missing("Open the logs of two or more clients.");
        }
        double mean = clients.stream()
                .mapToDouble(this::resimulatedPerFrame)
                .filter(Double::isFinite)
                .average()
                .orElse(Double.NaN);
        return known(resimulatedPerFrame(profile) / mean, "No client resimulated a frame.");
    }

    private double resimulatedPerFrame(PeerPerformanceSamples client) {
        return client.samples(PerformanceSampleKind.RESIMULATED).within(range).sum()
                / client.frames().countIn(range.first(), range.last());
    }

    public PerformanceFigureValue perSecond(double count) {
        if (profile.time().millis().isEmpty()) {
            return lacking(Feature.TIMES);
        }
        OptionalDouble rate = profile.time().perSecond(count, range);
        return rate.isPresent()
                ? known(rate.getAsDouble())
                : new Missing("No time is logged as passing on these frames.");
    }

    private PerformanceFigureValue from(
            PerformanceSampleKind kind, Feature needed, ToDoubleFunction<PerformanceSamplesByFrame> statistic) {
        return from(kind, advice(needed), statistic);
    }

    private PerformanceFigureValue from(
            PerformanceSampleKind kind, String advice, ToDoubleFunction<PerformanceSamplesByFrame> statistic) {
        if (!profile.has(kind)) {
            return new Missing(advice);
        }
        return in(kind).isEmpty()
                ? new Missing("None is logged on these frames.")
                : known(statistic.applyAsDouble(in(kind)));
    }

    private PerformanceFigureValue known(double value) {
        return known(value, "Nothing to measure on these frames.");
    }

    private PerformanceFigureValue known(double value, String ifUndefined) {
        if (profile.frames().countIn(range.first(), range.last()) == 0) {
            return new Missing("The log has none of these frames.");
        }
        double rounded = Math.rint(value * PRECISION) / PRECISION;
        return Double.isFinite(rounded) ? new Known(rounded) : new NotApplicable(ifUndefined);
    }

    private double share(PerformanceSampleKind part, PerformanceSampleKind rest) {
        return sum(part) / (sum(part) + sum(rest));
    }

    private double sum(PerformanceSampleKind kind) {
        return in(kind).sum();
    }

    private PerformanceSamplesByFrame in(PerformanceSampleKind kind) {
        return profile.samples(kind).within(range);
    }

    private double count(PerformanceSampleKind kind) {
        return in(kind).size();
    }

    private Feature headroomNeeds() {
        return profile.peer().recording().holds(Feature.RING_SIZE) ? Feature.CONFIRMATIONS : Feature.RING_SIZE;
    }

    private PerformanceFigureValue lacking(Feature feature) {
        return new Missing(advice(feature));
    }

    private String log(String what) {
        return profile.peer().recording().format().ifExtensible("Log " + what + ".");
    }

    private String advice(Feature feature) {
        return profile.peer().recording().format().adviceFor(feature);
    }
}
