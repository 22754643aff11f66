package dev.rollscope.plugins.diagnosis.findings;

import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.FindingRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.FrameRange;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * A frame shows the divergence to be over. Agreement alone does not: the odd peer's log may have ended, or the frame may
 * have only a hash that misses the field.
 */
public final class Healed implements FindingRule {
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
        Frames differing = comparison.framesThat(Agreement.DIFFERS);
        Frames agreeing = comparison.framesThat(Agreement.AGREES);
        for (int slot = agreeing.slotFrom(differing.at(0)); slot < agreeing.size(); slot++) {
            long frame = agreeing.at(slot);
            FrameRange lasted =
                    new FrameRange(differing.at(0), differing.before(frame).orElseThrow());
            if (repeatsTheCheck(comparison, lasted.first(), frame)
                    && repeatsTheCheck(comparison, lasted.last(), frame)) {
                return List.of(declaration()
                        .finding(
                                "The divergence healed at frame " + frame,
                                "It lasted over " + Words.frames(lasted) + "."
                                        + (differing.after(frame).isPresent()
                                                ? " The match diverged again later."
                                                : ""),
                                frame,
                                null));
            }
        }
        return List.of();
    }

    /** Whether each peer has on the later frame what it had on the differing one, of the kind that differed. */
    private static boolean repeatsTheCheck(Comparison comparison, long differing, long later) {
        boolean byHash = comparison.hashes(comparison.frames().slotOf(differing)) == Agreement.DIFFERS;
        Match match = comparison.match();
        BiPredicate<Peer, Long> logged = (peer, frame) -> match.judgedByInputs()
                ? !peer.realInputs(frame, true).isEmpty()
                : peer.settledPass(frame).stream()
                        .anyMatch(pass -> (byHash ? peer.hash(pass) : peer.state(pass)) != null);
        return match.peers().stream().allMatch(peer -> !logged.test(peer, differing) || logged.test(peer, later));
    }
}
