package dev.rollscope.match.delay;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.Predictions;
import dev.rollscope.analysis.peer.Rollback;
import dev.rollscope.model.Arrival;
import dev.rollscope.model.Arrivals;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Header;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Replays a peer's arrivals at other input delays. One more frame of delay gives every input one more frame to arrive,
 * so a change of input that came n frames late comes n - 1 late. A missing input is taken to be guessed by repeating
 * the last, and the players to press the same things.
 *
 * @param recordedDelay in frames, where the log gives it
 * @param recordedRollbacks those that the log shows, against which the row with no extra delay can be checked
 * @param fromArrivals false where the log has none, so that its own rollbacks stand in for them
 */
public record DelayEstimate(OptionalInt recordedDelay, int recordedRollbacks, boolean fromArrivals, List<Row> rows) {
    private static final int MOST_FEWER = 4;
    private static final int LEAST_MORE = 2;
    private static final int MOST_MORE = 12;

    /** {@code rerunFrames} is the sum of the depths. */
    public record Row(int extraDelay, int rollbacks, long rerunFrames, long deepest) {}

    /** Counts the rollbacks that would begin while the peer is within {@code frames}. */
    public static DelayEstimate of(Peer peer, Predictions predictions, FrameRange frames) {
        long[] recorded = peer.rollbacks().all().stream()
                .filter(rollback -> frames.contains(rollback.frames().last()))
                .mapToLong(Rollback::depth)
                .toArray();
        Set<String> remote = remotePlayers(peer, predictions);
        Arrivals arrivals = peer.recording().arrivals();
        boolean fromArrivals =
                IntStream.range(0, arrivals.size()).anyMatch(row -> remote.contains(arrivals.player(row)));
        long[] lateness = fromArrivals ? lateness(peer, remote, frames) : recorded;
        OptionalInt delay = peer.recording().header().inputDelay();
        List<Row> rows = new ArrayList<>();
        // An input that came in time left no rollback, so only arrivals can tell of less delay.
        for (int extra = fromArrivals ? -Math.clamp(delay.orElse(0), 0, MOST_FEWER) : 0; extra <= MOST_MORE; extra++) {
            rows.add(row(lateness, extra));
            if (extra >= LEAST_MORE && rows.getLast().rollbacks == 0) {
                break;
            }
        }
        return new DelayEstimate(delay, recorded.length, fromArrivals, rows);
    }

    public Optional<Row> at(int extraDelay) {
        return rows.stream().filter(row -> row.extraDelay == extraDelay).findFirst();
    }

    private static Row row(long[] lateness, int extra) {
        var depths = Arrays.stream(lateness)
                .map(late -> late - extra)
                .filter(depth -> depth > 0)
                .summaryStatistics();
        return new Row(extra, (int) depths.getCount(), depths.getSum(), Math.max(0, depths.getMax()));
    }

    private static Set<String> remotePlayers(Peer peer, Predictions predictions) {
        Set<String> remote = new HashSet<>();
        predictions.players().forEach(player -> remote.add(player.id()));
        Header header = peer.recording().header();
        if (header.role() == Header.Role.CLIENT && !header.localPlayers().isEmpty()) {
            Arrivals arrivals = peer.recording().arrivals();
            IntStream.range(0, arrivals.size()).forEach(row -> remote.add(arrivals.player(row)));
            header.localPlayers().forEach(remote::remove);
        }
        return remote;
    }

    /**
     * For each batch of arrivals that held a surprise, how many frames had been run from the earliest one on: the depth of
     * its rollback, or 0 and less where it came in time.
     */
    private static long[] lateness(Peer peer, Set<String> remote, FrameRange frames) {
        Arrivals arrivals = peer.recording().arrivals();
        Map<String, Arrival> newest = new HashMap<>();
        Map<Integer, Long> byBatch = new HashMap<>();
        for (int row = 0; row < arrivals.size(); row++) {
            Arrival arrival = arrivals.get(row);
            Arrival known = newest.get(arrival.player());
            if (known != null && arrival.frame() <= known.frame()) {
                continue;
            }
            newest.put(arrival.player(), arrival);
            int ran = arrivals.passesBefore(row);
            if (ran == 0
                    || ran == peer.passes().size()
                    || !frames.contains(peer.passes().frame(ran - 1))) {
                continue;
            }
            Value expected =
                    known != null && remote.contains(arrival.player()) ? known.value() : used(peer, arrival, ran);
            if (expected != null && !peer.rules().sameInput(arrival.player(), expected, arrival.value())) {
                byBatch.merge(ran, peer.passes().frame(ran - 1) - arrival.frame() + 1, Math::max);
            }
        }
        return byBatch.values().stream().mapToLong(Long::longValue).toArray();
    }

    /** What the peer had run on: its first guess, or its own input, which a server may overrule. */
    private static @Nullable Value used(Peer peer, Arrival arrival, int ran) {
        OptionalInt pass = peer.index().newestBefore(arrival.frame(), ran);
        Inputs.Used used =
                pass.isEmpty() ? null : peer.passes().inputs(pass.getAsInt()).of(arrival.player());
        return used == null ? null : used.value();
    }
}
