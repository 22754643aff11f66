package dev.rollscope.analysis.verdict;

import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.RecordingHeader;
import java.util.List;
import java.util.stream.IntStream;

/** Names the peers that disagree with the server or, without one, with a strict majority. */
record OddPeerFinder(List<Peer> peers, Relation relation) {

    /** How two peers compare, by their positions. */
    interface Relation {
        FrameAgreement between(int a, int b);
    }

    List<String> names() {
        int[] servers = all().filter(
                        peer -> peers.get(peer).recording().header().role() == RecordingHeader.Role.SERVER)
                .toArray();
        IntStream references = servers.length == 1 ? IntStream.of(servers) : all().filter(this::leadsMajority);
        return references
                .boxed()
                .findFirst()
                .map(reference -> opponents(reference)
                        .mapToObj(peer -> peers.get(peer).name())
                        .toList())
                .orElse(List.of());
    }

    /** A peer that differs from neither group has no vote, as when it logs only a hash that misses the field. */
    private boolean leadsMajority(int leader) {
        int[] opponents = opponents(leader).toArray();
        long followers = all().filter(peer -> peer != leader && agree(leader, peer))
                .filter(peer -> IntStream.of(opponents).noneMatch(opponent -> agree(peer, opponent)))
                .filter(peer -> IntStream.of(opponents)
                        .anyMatch(opponent -> relation.between(peer, opponent) == FrameAgreement.DIFFERS))
                .count();
        long uncompared = all().filter(peer ->
                        peer != leader && !relation.between(leader, peer).isAnswer())
                .count();
        return opponents.length > 0 && 1 + followers > opponents.length + uncompared;
    }

    private IntStream opponents(int reference) {
        return all().filter(peer -> peer != reference && relation.between(reference, peer) == FrameAgreement.DIFFERS);
    }

    private boolean agree(int a, int b) {
        return relation.between(a, b) == FrameAgreement.AGREES;
    }

    private IntStream all() {
        return IntStream.range(0, peers.size());
    }
}
