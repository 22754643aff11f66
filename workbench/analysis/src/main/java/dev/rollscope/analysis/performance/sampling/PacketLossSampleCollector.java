package dev.rollscope.analysis.performance.sampling;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.performance.sampling.PacketLossDetector.End;
import dev.rollscope.analysis.performance.sampling.PacketLossDetector.Logged;
import dev.rollscope.analysis.performance.sampling.PacketLossDetector.Outcome;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.RecordedEvents;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Samples each peer's lost and delivered packets: those sent to it, and its own if its log marks their losses. */
public final class PacketLossSampleCollector {
    /** One peer's packet records, by the name of the other end. */
    private record Links(Map<String, List<Logged>> sent, Map<String, List<Logged>> received) {}

    /** By peer. Each log is read once, however many peers it sends to. */
    private final Map<String, Links> links;

    public PacketLossSampleCollector(Match match) {
        links = match.peers().parallelStream()
                .filter(peer -> peer.recording().holds(Feature.PACKETS))
                .collect(Collectors.toMap(Peer::name, peer -> linksOf(match, peer)));
    }

    void sample(Peer peer, PerformanceSamplesByFrame.Builder lost, PerformanceSamplesByFrame.Builder delivered) {
        Links own = links.get(peer.name());
        if (own == null) {
            return;
        }
        PacketLossDetector.Listener count = (outcome, _, _, frame) -> {
            if (outcome != Outcome.UNKNOWN) {
                (outcome == Outcome.LOST ? lost : delivered).accumulate(frame, 1);
            }
        };
        if (marksLosses(own.sent)) {
            own.sent
                    .values()
                    .forEach(sent -> PacketLossDetector.detect(new End(sent, true), new End(List.of()), false, count));
        }
        boolean marksLosses = marksLosses(own.received);
        own.received.forEach((name, received) -> {
            Links sender = links.get(name);
            List<Logged> sent = sender == null ? List.of() : sender.sent.getOrDefault(peer.name(), List.of());
            PacketLossDetector.detect(new End(sent), new End(received, marksLosses), true, count);
        });
    }

    private static boolean marksLosses(Map<String, List<Logged>> byOtherEnd) {
        return byOtherEnd.values().stream().anyMatch(records -> new End(records).marksLosses());
    }

    /** A record names the other end by its peer's name or, as engines do, by one of its players. */
    private static Links linksOf(Match match, Peer peer) {
        PassCostAttribution attribution = new PassCostAttribution(peer);
        RecordedEvents events = peer.recording().events();
        Map<String, String> names = new HashMap<>();
        Function<String, String> peerName = name ->
                match.peer(name).or(() -> match.homeOf(name)).map(Peer::name).orElse(name);
        Links links = new Links(new HashMap<>(), new HashMap<>());
        int gaps = 0;
        for (int event = 0; event < events.size(); event++) {
            Event row = events.get(event);
            gaps += row instanceof Event.Gap ? 1 : 0;
            if (row instanceof Event.Packet packet) {
                (packet.outgoing() ? links.sent : links.received)
                        .computeIfAbsent(names.computeIfAbsent(packet.peer(), peerName), _ -> new ArrayList<>())
                        .add(new Logged(packet, attribution.frameOf(events.passesBefore(event)), gaps));
            }
        }
        return links;
    }
}
