package dev.rollscope.plugins.diagnosis.findings;

import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.InputComparator;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.FindingRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Pass;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.input.SuspectInputs;
import java.util.List;

/** Real inputs differed, and the peers went on agreeing. */
public final class HarmlessInputMismatchRule implements FindingRule {
    @Override
    public Declaration declaration() {
        return new Declaration("inputs-differ", "Harmless input differences", 220);
    }

    @Override
    public boolean concerns(Inquiry inquiry) {
        return !inquiry.match().judgedByInputs();
    }

    @Override
    public List<Finding> find(Inquiry inquiry) {
        Comparison comparison = inquiry.comparison();
        long harmlessUntil = inquiry.divergence().isPresent() ? SuspectInputs.earliestSuspect(inquiry) : Long.MAX_VALUE;
        FrameSet all = comparison.frames();
        FrameSet differing =
                all.where(slot -> comparison.inputs(slot) == FrameAgreement.DIFFERS && all.at(slot) < harmlessUntil);
        if (differing.size() == 0) {
            return List.of();
        }
        long frame = differing.at(0);
        List<AttributePath> paths = new InputComparator(comparison.match(), frame)
                .differences().stream().map(AttributeDifference::path).toList();
        int agreeing = comparison
                .framesThat(FrameAgreement.AGREES)
                .countIn(frame, comparison.firstDiffering().orElse(Pass.MAX_FRAME));
        String later =
                differing.size() == 1 ? "" : " and " + MessagePhrases.count(differing.size() - 1L, "later frame");
        String agreed =
                agreeing == 0 ? "" : "The peers went on agreeing for " + MessagePhrases.count(agreeing, "frame") + ". ";
        String detail = agreed + "The difference is in " + EvidenceText.paths(paths) + ".";
        return List.of(declaration().finding("Real inputs differ at frame " + frame + later, detail, frame, null));
    }
}
