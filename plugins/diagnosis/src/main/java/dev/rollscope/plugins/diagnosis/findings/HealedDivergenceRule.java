package dev.rollscope.plugins.diagnosis.findings;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ConclusiveAgreementCheck;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.FindingRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import dev.rollscope.plugins.diagnosis.evidence.restore.PrecedingRestoreFinder;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The peers came back into sync after a desync. An agreeing frame is not enough to show that: the outlier's log may
 * have ended, or the frame may have only a hash that misses the differing field.
 */
public final class HealedDivergenceRule implements FindingRule {
    private static final Set<String> LASTING_CAUSES = Set.of("missed-rollback", "start-state");

    @Override
    public Declaration declaration() {
        return new Declaration("healed", "Healed divergence", 210);
    }

    @Override
    public boolean concerns(Inquiry inquiry) {
        return inquiry.divergence()
                .filter(first -> first.contradiction() == null)
                .isPresent();
    }

    @Override
    public List<Finding> find(Inquiry inquiry) {
        Comparison comparison = inquiry.comparison();
        FrameSet differing = comparison.framesThat(FrameAgreement.DIFFERS);
        ConclusiveAgreementCheck conclusive = ConclusiveAgreementCheck.of(comparison);
        FrameSet frames = comparison.frames();
        for (int slot = frames.slotOf(differing.at(0)) + 1; slot < frames.size(); slot++) {
            long frame = frames.at(slot);
            FrameRange lasted =
                    new FrameRange(differing.at(0), differing.before(frame).orElseThrow());
            if (conclusive.ends(lasted.first(), slot) && conclusive.ends(lasted.last(), slot)) {
                String again = differing.after(frame).isPresent() ? " The match diverged again later." : "";
                String detail = "It lasted over " + MessagePhrases.frames(lasted) + "." + again;
                return List.of(declaration().finding("The divergence healed at frame " + frame, detail, frame, null));
            }
        }
        return List.of();
    }

    /** An uncorrected input or a different start state does not heal by itself, only through a resync. */
    @Override
    public Optional<Evidence> objectionTo(String causeId, Inquiry inquiry) {
        if (!LASTING_CAUSES.contains(causeId)) {
            return Optional.empty();
        }
        long began = inquiry.divergence().orElseThrow().frame();
        return find(inquiry).stream()
                .map(healed -> healed.frame().orElseThrow())
                .filter(frame -> PeerSidesAtDivergence.of(inquiry).peers().stream()
                        .noneMatch(peer -> resynced(peer, began, frame)))
                .map(frame ->
                        Evidence.at(frame, "But the peers agree exactly from frame " + frame + " on, with no resync."))
                .findFirst();
    }

    private static boolean resynced(Peer peer, long began, long healed) {
        FrameRange meanwhile = new FrameRange(began - RecordingHeader.DEFAULT_RING_SIZE, healed - 1);
        return !peer.reinstated().isEmpty()
                || PrecedingRestoreFinder.all(peer)
                        .anyMatch(restore -> restore.fromServer() && meanwhile.contains(restore.frame()));
    }
}
