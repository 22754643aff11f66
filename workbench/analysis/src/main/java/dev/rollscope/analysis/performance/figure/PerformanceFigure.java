package dev.rollscope.analysis.performance.figure;

import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.model.PluginApi;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Every performance figure. To add one, add a constant here and a case to {@link PerformanceFigureCalculator}. The keys are those
 * of {@code stats --json} and of budget files, and must not change.
 */
@PluginApi
public enum PerformanceFigure {
    FRAME_COST_P50("frameCostP50Ms", "Frame cost p50", DisplayUnit.MILLISECONDS),
    FRAME_COST_P95("frameCostP95Ms", "Frame cost p95", DisplayUnit.MILLISECONDS),
    FRAME_COST_P99("frameCostP99Ms", "Frame cost p99", DisplayUnit.MILLISECONDS),
    FRAME_COST_MAX("frameCostMaxMs", "Worst frame cost", DisplayUnit.MILLISECONDS),
    SPIKE_SHARE("spikeShare", "Frames that spike", DisplayUnit.SHARE),
    RESIMULATION_SHARE("rerunShare", "Resimulation cost", DisplayUnit.SHARE),
    ROLLBACK_RATE("rollbacksPerSecond", "Rollback rate", DisplayUnit.PER_SECOND),
    MEAN_DEPTH("meanDepth", "Mean rollback", DisplayUnit.FRAMES),
    MAX_DEPTH("maxDepth", "Deepest rollback", DisplayUnit.FRAMES),
    MISS_RATE("missRate", "Miss rate", DisplayUnit.SHARE),
    STALLS("stalls", "Stalls", DisplayUnit.COUNT),
    STALL_RATE("stallsPerMinute", "Stall rate", DisplayUnit.PER_MINUTE),
    LONGEST_PAUSE("longestPauseMs", "Longest wait", DisplayUnit.MILLISECONDS),
    RING_HEADROOM("ringHeadroom", "Ring headroom", DisplayUnit.SLOTS),
    SNAPSHOT_SIZE("snapshotBytes", "Largest snapshot", DisplayUnit.BYTES),
    SNAPSHOTS_LIVE("snapshotsLive", "Snapshots in use", DisplayUnit.COUNT),
    ALLOCATION("allocBytesPerFrame", "Allocation per frame", DisplayUnit.BYTES),
    RECREATION_SHARE("recreationShare", "Views recreated", DisplayUnit.SHARE),
    CATCH_UP_SPEED("catchUpFramesPerSecond", "Catch-up speed", DisplayUnit.FRAMES_PER_SECOND),
    ROUND_TRIP_P50("roundTripP50Ms", "Round trip p50", DisplayUnit.MILLISECONDS),
    ROUND_TRIP_P95("roundTripP95Ms", "Round trip p95", DisplayUnit.MILLISECONDS),
    LOSS("packetLoss", "Packet loss", DisplayUnit.SHARE),
    SENT("sentBytesPerSecond", "Traffic sent", DisplayUnit.BYTES_PER_SECOND),
    RECEIVED("receivedBytesPerSecond", "Traffic received", DisplayUnit.BYTES_PER_SECOND),
    RESIMULATION_LOAD("rerunBurden", "Resimulation load", DisplayUnit.TIMES);

    private final String key;
    private final String title;
    private final DisplayUnit unit;

    PerformanceFigure(String key, String title, DisplayUnit unit) {
        this.key = key;
        this.title = title;
        this.unit = unit;
    }

    public static Optional<PerformanceFigure> withKey(String key) {
        return Stream.of(values()).filter(figure -> figure.key.equals(key)).findFirst();
    }

    public String key() {
        return key;
    }

    public String title() {
        return title;
    }

    /** The title, for the middle of a sentence. */
    public String noun() {
        return title.toLowerCase(Locale.ROOT);
    }

    public DisplayUnit unit() {
        return unit;
    }

    public boolean moreIsBetter() {
        return this == RING_HEADROOM || this == CATCH_UP_SPEED;
    }

    public boolean isWorse(double value, double than) {
        return moreIsBetter() ? value < than : value > than;
    }

    /** Whether only clients are expected to have it: a server or a replay need not predict, draw or ping. */
    public boolean isAskedOfClientsOnly() {
        return switch (this) {
            case MISS_RATE,
                    RING_HEADROOM,
                    SNAPSHOT_SIZE,
                    SNAPSHOTS_LIVE,
                    RECREATION_SHARE,
                    CATCH_UP_SPEED,
                    ROUND_TRIP_P50,
                    ROUND_TRIP_P95,
                    RESIMULATION_LOAD -> true;
            default -> false;
        };
    }
}
