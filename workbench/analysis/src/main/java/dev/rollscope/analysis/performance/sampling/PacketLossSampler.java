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

/** Samples a peer's lost and delivered packets: those sent to it, and its own if its log marks their losses. */
final class PacketLossSampler {
    private PacketLossSampler() {}

    static void sample(Match match, Peer peer, SampleColumns columns) {
        if (!peer.recording().holds(Feature.PACKETS)) {
            return;
        }
        PacketLossDetector.Listener count = (outcome, _, _, frame) -> {
            if (outcome != Outcome.UNKNOWN) {
                columns.of(outcome == Outcome.LOST ? SampleKind.LOST : SampleKind.DELIVERED)
                        .accumulate(frame, 1);
            }
        };
        List<Logged> outgoing = byOtherEnd(match, peer, true).values().stream()
                .flatMap(List::stream)
                .toList();
        PacketLossDetector.detect(new End(outgoing), new End(List.of()), false, count);
        Map<String, List<Logged>> incoming = byOtherEnd(match, peer, false);
        boolean marksLosses = incoming.values().stream().flatMap(List::stream).anyMatch(Logged::isMarkedLost);
        incoming.forEach((name, received) -> {
            List<Logged> sent = match.peer(name)
                    .map(sender -> byOtherEnd(match, sender, true).get(peer.name()))
                    .orElse(List.of());
            PacketLossDetector.detect(new End(sent), new End(received, marksLosses), true, count);
        });
    }

    /** A record names the other end by its peer's name or, as engines do, by one of its players. */
    private static Map<String, List<Logged>> byOtherEnd(Match match, Peer peer, boolean outgoing) {
        PassAttribution attribution = new PassAttribution(peer);
        RecordedEvents events = peer.recording().events();
        Map<String, String> names = new HashMap<>();
        Map<String, List<Logged>> records = new HashMap<>();
        int gaps = 0;
        for (int event = 0; event < events.size(); event++) {
            Event row = events.get(event);
            gaps += row instanceof Event.Gap ? 1 : 0;
            if (row instanceof Event.Packet packet && packet.outgoing() == outgoing) {
                String other = names.computeIfAbsent(
                        packet.peer(),
                        name -> match.peer(name)
                                .or(() -> match.homeOf(name))
                                .map(Peer::name)
                                .orElse(name));
                records.computeIfAbsent(other, _ -> new ArrayList<>())
                        .add(new Logged(packet, attribution.frameOf(events.passesBefore(event)), gaps));
            }
        }
        return records;
    }
}
