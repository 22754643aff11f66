package dev.rollscope.plugins.network.view.model;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.plugins.network.clock.WallClockSpanExtractor;
import dev.rollscope.plugins.network.packets.ConnectionMetric;
import dev.rollscope.plugins.network.packets.PacketTraffic;
import dev.rollscope.plugins.network.packets.RollbackBurst;
import dev.rollscope.plugins.network.packets.RollbackBurstFinder;
import dev.rollscope.plugins.network.replication.DeliveryOutcome;
import dev.rollscope.plugins.network.replication.UpdateDelivery;
import dev.rollscope.plugins.network.replication.check.ReplicationBatchTotals;
import dev.rollscope.plugins.network.replication.check.ReplicationReport;
import dev.rollscope.ui.state.MatchTimelineData;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Everything that the Network perspective shows of a match. Build it off the JavaFX thread. */
public final class NetworkAnalysis {
    public final MatchTimelineData document;
    public final PacketTraffic traffic;
    public final List<List<ConnectionMetric>> metrics;
    public final List<RollbackBurst> bursts;
    public final ReplicationReport replication;
    public final ReplicationBatchTotals batches;
    public final Map<DeliveryOutcome, Long> outcomes;
    final Optional<Percentiles> lags;

    private final Map<Integer, WallClockSpanExtractor> clocks = new ConcurrentHashMap<>();

    NetworkAnalysis(MatchTimelineData document) {
        this.document = document;
        Match match = document.match();
        CompletableFuture<ReplicationReport> attributes =
                CompletableFuture.supplyAsync(() -> ReplicationReport.of(match));
        traffic = PacketTraffic.of(match);
        metrics = match.peers().stream()
                .map(peer -> ConnectionMetric.of(peer.recording()))
                .toList();
        bursts = RollbackBurstFinder.of(match, traffic);
        replication = attributes.join();
        batches = ReplicationBatchTotals.of(replication, document.span());
        outcomes = replication
                .deliveries()
                .collect(Collectors.groupingBy(UpdateDelivery::outcome, TreeMap::new, Collectors.counting()));
        lags = UpdateDelivery.percentiles(replication.deliveries().flatMapToLong(delivery -> delivery.lag().stream()));
    }

    /** Built on first use, so call it off the JavaFX thread. */
    public WallClockSpanExtractor clockOf(int peer) {
        return clocks.computeIfAbsent(peer, _ -> new WallClockSpanExtractor(document.match(), peer));
    }

    /** The indices of all peers. */
    public Stream<Integer> peers() {
        return IntStream.range(0, metrics.size()).boxed();
    }

    public boolean isServer(int peer) {
        return traffic.server().filter(server -> server.is(peer)).isPresent();
    }

    public String nameOf(int peer) {
        return document.match().peers().get(peer).name();
    }
}
