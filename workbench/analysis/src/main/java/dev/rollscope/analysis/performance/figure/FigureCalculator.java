package dev.rollscope.analysis.performance.figure;

import dev.rollscope.analysis.performance.figure.FigureValue.Known;
import dev.rollscope.analysis.performance.figure.FigureValue.Missing;
import dev.rollscope.analysis.performance.figure.FigureValue.NotApplicable;
import dev.rollscope.analysis.performance.sampling.FrameSamples;
import dev.rollscope.analysis.performance.sampling.PeerProfile;
import dev.rollscope.analysis.performance.sampling.SampleKind;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/** Computes one peer's figures over some frames, as docs/command-line.md defines them. */
public record FigureCalculator(PeerProfile profile, List<PeerProfile> clients, FrameRange range) {
    /** Values are rounded to nine decimals, so that rounding errors in a sum cannot tip one over its limit. */
    private static final double PRECISION = 1e9;

    public FigureValue valueOf(PerformanceFigure figure) {
        if (profile.frames().size() == 0) {
            return new Missing("Log a pass each time a frame is simulated.");
        }
        FigureValue figureValue = calculate(figure);
        return figureValue instanceof Missing && figure.isAskedOfClientsOnly() && !profile.isClient()
                ? new NotApplicable("Only clients have this.")
                : figureValue;
    }

    private FigureValue calculate(PerformanceFigure figure) {
        return switch (figure) {
            case FRAME_COST_P50 -> frameCost(50);
            case FRAME_COST_P95 -> frameCost(95);
            case FRAME_COST_P99 -> frameCost(99);
            case FRAME_COST_MAX -> frameCost(100);
            case SPIKE_SHARE ->
                from(SampleKind.FIRST_PASS_COST, Feature.COSTS, all -> count(SampleKind.SPIKES) / all.size());
            case RESIMULATION_SHARE -> resimulationShare();
            case ROLLBACK_RATE -> perSecond(count(SampleKind.ROLLBACKS));
            case MEAN_DEPTH -> known(in(SampleKind.ROLLBACKS).mean(), "No rollback.");
            case MAX_DEPTH ->
                count(SampleKind.ROLLBACKS) == 0
                        ? known(0)
                        : known(in(SampleKind.ROLLBACKS).max());
            case MISS_RATE -> missRate();
            case STALLS -> tellsStalls() ? known(count(SampleKind.STALLS)) : noStallMarks();
            case STALL_RATE -> tellsStalls() ? perSecond(60 * count(SampleKind.STALLS)) : noStallMarks();
            case LONGEST_PAUSE -> from(SampleKind.PAUSE, Feature.TIMES, FrameSamples::max);
            case RING_HEADROOM -> from(SampleKind.HEADROOM, headroomNeeds(), FrameSamples::min);
            case SNAPSHOT_SIZE -> from(SampleKind.SNAPSHOT_BYTES, log("`bytes` on each pass"), FrameSamples::max);
            case SNAPSHOTS_LIVE ->
                from(SampleKind.SNAPSHOTS_LIVE, log("the metric `snapshotsLive`"), FrameSamples::max);
            case ALLOCATION -> from(SampleKind.ALLOCATION, log("the metric `allocBytes`"), FrameSamples::mean);
            case RECREATION_SHARE ->
                profile.has(SampleKind.REBINDS) && profile.has(SampleKind.RECREATIONS)
                        ? known(share(SampleKind.RECREATIONS, SampleKind.REBINDS), "No rollback touched a view.")
                        : new Missing(log("the metrics `rebinds` and `recreations`"));
            case CATCH_UP_SPEED ->
                profile.has(SampleKind.CAUGHT_UP_FRAMES)
                        ? known(
                                1000 * sum(SampleKind.CAUGHT_UP_FRAMES) / sum(SampleKind.CATCH_UP_MILLIS),
                                "No time went into catching up.")
                        : new Missing(log("a `catch-up` mark with `frames` and `ms` after each"));
            case ROUND_TRIP_P50 -> roundTrip(50);
            case ROUND_TRIP_P95 -> roundTrip(95);
            case LOSS ->
                profile.has(SampleKind.DELIVERED) || profile.has(SampleKind.LOST)
                        ? known(share(SampleKind.LOST, SampleKind.DELIVERED), "No packet on these frames.")
                        : new Missing(log("`seq` on each `packet` that comes in, or its `fate`"));
            case SENT -> traffic(SampleKind.BYTES_SENT);
            case RECEIVED -> traffic(SampleKind.BYTES_RECEIVED);
            case RESIMULATION_LOAD -> resimulationLoad();
        };
    }

    private FigureValue frameCost(int percent) {
        return from(SampleKind.FRAME_COST, Feature.COSTS, costs -> costs.percentile(percent) / 1000);
    }

    private FigureValue roundTrip(int percent) {
        return from(SampleKind.ROUND_TRIP, log("the metric `rttMs`"), times -> times.percentile(percent));
    }

    private FigureValue resimulationShare() {
        return profile.has(SampleKind.FIRST_PASS_COST)
                        && profile.has(SampleKind.RESIMULATION_COST) == profile.has(SampleKind.RESIMULATED)
                ? known(share(SampleKind.RESIMULATION_COST, SampleKind.FIRST_PASS_COST), "Nothing cost any time.")
                : lacking(Feature.COSTS);
    }

    private FigureValue missRate() {
        double rate = sum(SampleKind.MISSES) / sum(SampleKind.PREDICTIONS);
        Optional<Feature> missing = profile.predictions().missingFeature();
        return missing.isPresent() ? lacking(missing.get()) : known(rate, "No input was predicted.");
    }

    private boolean tellsStalls() {
        return profile.has(SampleKind.STALLS) || profile.infersStalls();
    }

    private FigureValue noStallMarks() {
        return new Missing(log("a `stall` mark for each, or `t` and `tickRate`"));
    }

    private FigureValue traffic(SampleKind bytes) {
        return profile.has(bytes) ? perSecond(sum(bytes)) : lacking(Feature.PACKETS);
    }

    private FigureValue resimulationLoad() {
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

    private double resimulatedPerFrame(PeerProfile client) {
        return client.samples(SampleKind.RESIMULATED).within(range).sum()
                / client.frames().countIn(range.first(), range.last());
    }

    public FigureValue perSecond(double count) {
        if (profile.time().millis().isEmpty()) {
            return lacking(Feature.TIMES);
        }
        OptionalDouble rate = profile.time().perSecond(count, range);
        return rate.isPresent()
                ? known(rate.getAsDouble())
                : new Missing("No time is logged as passing on these frames.");
    }

    private FigureValue from(SampleKind kind, Feature needed, ToDoubleFunction<FrameSamples> statistic) {
        return from(kind, advice(needed), statistic);
    }

    private FigureValue from(SampleKind kind, String advice, ToDoubleFunction<FrameSamples> statistic) {
        if (!profile.has(kind)) {
            return new Missing(advice);
        }
        return in(kind).isEmpty()
                ? new Missing("None is logged on these frames.")
                : known(statistic.applyAsDouble(in(kind)));
    }

    private FigureValue known(double value) {
        return known(value, "Nothing to measure on these frames.");
    }

    private FigureValue known(double value, String ifUndefined) {
        if (profile.frames().countIn(range.first(), range.last()) == 0) {
            return new Missing("The log has none of these frames.");
        }
        double rounded = Math.rint(value * PRECISION) / PRECISION;
        return Double.isFinite(rounded) ? new Known(rounded) : new NotApplicable(ifUndefined);
    }

    private double share(SampleKind part, SampleKind rest) {
        return sum(part) / (sum(part) + sum(rest));
    }

    private double sum(SampleKind kind) {
        return in(kind).sum();
    }

    private FrameSamples in(SampleKind kind) {
        return profile.samples(kind).within(range);
    }

    private double count(SampleKind kind) {
        return in(kind).size();
    }

    private Feature headroomNeeds() {
        return profile.peer().recording().holds(Feature.RING_SIZE) ? Feature.CONFIRMATIONS : Feature.RING_SIZE;
    }

    private FigureValue lacking(Feature feature) {
        return new Missing(advice(feature));
    }

    private String log(String what) {
        return profile.peer().recording().format().ifExtensible("Log " + what + ".");
    }

    private String advice(Feature feature) {
        return profile.peer().recording().format().adviceFor(feature);
    }
}
