package dev.rollscope.analysis.performance;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A number that tells how a peer fared. The keys are those of {@code stats --json} and of budget files. */
public enum Figure {
    FRAME_COST_P50("frameCostP50Ms", "Frame cost p50", Unit.MILLISECONDS),
    FRAME_COST_P95("frameCostP95Ms", "Frame cost p95", Unit.MILLISECONDS),
    FRAME_COST_P99("frameCostP99Ms", "Frame cost p99", Unit.MILLISECONDS),
    FRAME_COST_MAX("frameCostMaxMs", "Worst frame cost", Unit.MILLISECONDS),
    SPIKE_SHARE("spikeShare", "Frames that spike", Unit.SHARE),
    RERUN_SHARE("rerunShare", "Cost spent re-running", Unit.SHARE),
    ROLLBACK_RATE("rollbacksPerSecond", "Rollback rate", Unit.PER_SECOND),
    MEAN_DEPTH("meanDepth", "Mean rollback", Unit.FRAMES),
    MAX_DEPTH("maxDepth", "Deepest rollback", Unit.FRAMES),
    MISS_RATE("missRate", "Miss rate", Unit.SHARE),
    STALLS("stalls", "Stalls", Unit.COUNT),
    STALL_RATE("stallsPerMinute", "Stall rate", Unit.PER_MINUTE),
    LONGEST_PAUSE("longestPauseMs", "Longest wait", Unit.MILLISECONDS),
    RING_HEADROOM("ringHeadroom", "Ring headroom", Unit.SLOTS),
    SNAPSHOT_SIZE("snapshotBytes", "Largest snapshot", Unit.BYTES),
    SNAPSHOTS_LIVE("snapshotsLive", "Snapshots in use", Unit.COUNT),
    ALLOCATION("allocBytesPerFrame", "Allocation per frame", Unit.BYTES),
    RECREATION_SHARE("recreationShare", "Views recreated", Unit.SHARE),
    CATCH_UP_SPEED("catchUpFramesPerSecond", "Catch-up speed", Unit.FRAMES_PER_SECOND),
    ROUND_TRIP_P50("roundTripP50Ms", "Round trip p50", Unit.MILLISECONDS),
    ROUND_TRIP_P95("roundTripP95Ms", "Round trip p95", Unit.MILLISECONDS),
    LOSS("packetLoss", "Packet loss", Unit.SHARE),
    SENT("sentBytesPerSecond", "Traffic sent", Unit.BYTES_PER_SECOND),
    RECEIVED("receivedBytesPerSecond", "Traffic received", Unit.BYTES_PER_SECOND),
    RERUN_BURDEN("rerunBurden", "Re-run burden", Unit.TIMES);

    private final String key;
    private final String title;
    private final Unit unit;

    Figure(String key, String title, Unit unit) {
        this.key = key;
        this.title = title;
        this.unit = unit;
    }

    public static Optional<Figure> withKey(String key) {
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

    public Unit unit() {
        return unit;
    }

    public boolean moreIsBetter() {
        return this == RING_HEADROOM || this == CATCH_UP_SPEED;
    }

    public boolean isWorse(double value, double than) {
        return moreIsBetter() ? value < than : value > than;
    }

    /** A server or a replay need not predict, draw or ping, so its log is not asked for these. */
    boolean isAskedOfClientsOnly() {
        return switch (this) {
            case MISS_RATE,
                    RING_HEADROOM,
                    SNAPSHOT_SIZE,
                    SNAPSHOTS_LIVE,
                    RECREATION_SHARE,
                    CATCH_UP_SPEED,
                    ROUND_TRIP_P50,
                    ROUND_TRIP_P95,
                    RERUN_BURDEN -> true;
            default -> false;
        };
    }
}
