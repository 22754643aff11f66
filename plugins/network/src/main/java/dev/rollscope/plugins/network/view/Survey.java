package dev.rollscope.plugins.network.view;

import dev.rollscope.analysis.match.Match;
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

    private final Map<Integer, WallClock> clocks = new ConcurrentHashMap<>();

    Survey(Document document) {
        this.document = document;
        Match match = document.match();
        CompletableFuture<Replication> attributes = CompletableFuture.supplyAsync(() -> Replication.of(match));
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

    /** Built on first use, so not for the JavaFX thread either. */
    WallClock clockOf(int peer) {
        return clocks.computeIfAbsent(peer, _ -> new WallClock(document.match(), peer));
    }

    String nameOf(int peer) {
        return document.match().peers().get(peer).name();
    }
}
