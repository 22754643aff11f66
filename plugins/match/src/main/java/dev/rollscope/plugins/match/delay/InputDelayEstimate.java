package dev.rollscope.plugins.match.delay;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.model.FrameRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** A peer's rollbacks at other input delays. Each extra frame of delay makes every late input one frame less late. The row with no extra delay is the log's own count.
 *
 * @param recordedDelay in frames, if the log gives it
 * @param unexplained logged rollbacks that no late input caused, which every row counts
 * @param fromArrivals false if the log has no input arrivals, so that lateness is taken from rollback depth
 */
public record InputDelayEstimate(OptionalInt recordedDelay, int unexplained, boolean fromArrivals, List<Row> rows) {
    private static final int MAX_FRAMES_LESS = 4;
    private static final int MIN_FRAMES_MORE = 2;
    private static final int MAX_FRAMES_MORE = 12;

    /** {@code resimulatedFrames} is the sum of the depths. */
    public record Row(int extraDelay, int rollbacks, long resimulatedFrames, long deepest) {}

    /** Counts the rollbacks that would begin while the peer is within {@code frames}. */
    public static InputDelayEstimate of(Peer peer, PeerPredictions predictions, FrameRange frames) {
        RollbackTriggerFinder found = new RollbackTriggerFinder(peer, predictions);
        List<RollbackTriggerFinder.Trigger> triggers = found.within(frames);
        int unexplained = (int) triggers.stream()
                .filter(RollbackTriggerFinder.Trigger::isUnexplained)
                .count();
        OptionalInt delay = peer.recording().header().inputDelay();
        List<Row> rows = new ArrayList<>();
        // An input that arrived in time caused no rollback, so less delay can only be estimated from arrivals.
        int least = found.fromArrivals() ? -Math.clamp(delay.orElse(0), 0, MAX_FRAMES_LESS) : 0;
        for (int extra = least; extra <= MAX_FRAMES_MORE; extra++) {
            rows.add(row(triggers, extra));
            if (extra >= MIN_FRAMES_MORE && rows.getLast().rollbacks == unexplained) {
                break;
            }
        }
        return new InputDelayEstimate(delay, unexplained, found.fromArrivals(), rows);
    }

    public Optional<Row> at(int extraDelay) {
        return rows.stream().filter(row -> row.extraDelay == extraDelay).findFirst();
    }

    public int recordedRollbacks() {
        return at(0).orElseThrow().rollbacks;
    }

    private static Row row(List<RollbackTriggerFinder.Trigger> triggers, int extra) {
        var depths = triggers.stream()
                .mapToLong(trigger -> trigger.depthAt(extra))
                .filter(depth -> depth > 0)
                .summaryStatistics();
        return new Row(extra, (int) depths.getCount(), depths.getSum(), Math.max(0, depths.getMax()));
    }
}
