package dev.rollscope.plugins.diagnosis.findings;

import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.FindingRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Need;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Feature;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A rollback came within a slot of needing a snapshot that had been overwritten. */
public final class SnapshotRingOverrunRule implements FindingRule {
    @Override
    public Declaration declaration() {
        return new Declaration(
                "ring-overrun", "Room in the snapshot ring", 250, Need.logged(Feature.RING_SIZE, "ring size"));
    }

    @Override
    public boolean concerns(Inquiry inquiry) {
        return inquiry.match().peers().stream()
                .anyMatch(peer -> !peer.rollbacks().all().isEmpty());
    }

    @Override
    public List<Finding> find(Inquiry inquiry) {
        return inquiry.match().peers().stream()
                .flatMap(peer ->
                        peer.recording().header().ringSize().stream().boxed().flatMap(size -> of(peer, size).stream()))
                .toList();
    }

    private Optional<Finding> of(Peer peer, int ringSize) {
        List<Rollback> close = peer.rollbacks().all().stream()
                .filter(rollback -> spare(ringSize, rollback) <= 1)
                .filter(rollback -> !peer.followsResync(rollback.firstPass()))
                .toList();
        return close.stream().max(Comparator.comparingLong(Rollback::depth)).map(deepest -> {
            String what = spare(ringSize, deepest) < 0 ? " reached past its ring" : " nearly overran its ring";
            String detail = "It went back " + MessagePhrases.count(deepest.depth(), "frame") + ", which takes "
                    + MessagePhrases.count(deepest.depth() + 1, "snapshot") + ", and the ring holds " + ringSize + ". "
                    + MessagePhrases.count(close.size(), "rollback")
                    + " left one slot or less. Enlarge the ring, or check that the peer stalls before it is full.";
            long frame = deepest.frames().first();
            return declaration().finding("A rollback on " + peer.name() + what, detail, frame, null);
        });
    }

    /** The restored frame needs a slot, as does each resimulated one. */
    private static long spare(int ringSize, Rollback rollback) {
        return ringSize - (rollback.depth() + 1);
    }
}
