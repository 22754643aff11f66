package dev.rollscope.plugins.network.view;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.Passes;
import dev.rollscope.plugins.network.clock.WallClock;
import dev.rollscope.plugins.network.packets.Burst;
import dev.rollscope.plugins.network.packets.Bursts;
import dev.rollscope.plugins.network.packets.Gauge;
import dev.rollscope.plugins.network.packets.Traffic;
import dev.rollscope.plugins.network.replication.Batches;
import dev.rollscope.plugins.network.replication.Delivery;
import dev.rollscope.plugins.network.replication.Lags;
import dev.rollscope.plugins.network.replication.Outcome;
import dev.rollscope.plugins.network.replication.Replication;
import dev.rollscope.ui.state.Document;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** All that the perspective shows of one reading of a match. Building one is not for the JavaFX thread. */
final class Survey {
    final Document document;
    final Traffic traffic;
    final List<List<Gauge>> gauges;
    final List<Burst> bursts;
    final Replication replication;
    final Batches batches;
    final Map<Outcome, Long> outcomes;
    final Optional<Lags> lags;
    final OptionalDouble tickRate;

    private final Map<Integer, WallClock> clocks = new ConcurrentHashMap<>();

    Survey(Document document) {
        this.document = document;
        Match match = document.match();
        CompletableFuture<Replication> attributes = CompletableFuture.supplyAsync(() -> Replication.of(match));
        tickRate = match.tickRate().isPresent()
                ? match.tickRate()
                : measuredRate(match.peers().getFirst().passes());
        traffic = Traffic.of(match);
        gauges = match.peers().stream().map(peer -> Gauge.of(peer.recording())).toList();
        bursts = Bursts.of(match, traffic);
        replication = attributes.join();
        batches = Batches.of(replication, document.span());
        outcomes = replication
                .deliveries()
                .collect(Collectors.groupingBy(Delivery::outcome, TreeMap::new, Collectors.counting()));
        lags = Lags.of(replication.deliveries().flatMapToLong(delivery -> delivery.lag().stream()));
    }

    private static OptionalDouble measuredRate(Passes passes) {
        int last = passes.size() - 1;
        double rate = last < 1
                ? 0
                : 1000.0 * (passes.frame(last) - passes.frame(0)) / (passes.timeMs(last) - passes.timeMs(0));
        return rate > 0 && Double.isFinite(rate) ? OptionalDouble.of(rate) : OptionalDouble.empty();
    }

    /** Built on first use, so not for the JavaFX thread either. */
    WallClock clockOf(int peer) {
        return clocks.computeIfAbsent(peer, _ -> new WallClock(document.match(), peer));
    }

    String nameOf(int peer) {
        return document.match().peers().get(peer).name();
    }
}
