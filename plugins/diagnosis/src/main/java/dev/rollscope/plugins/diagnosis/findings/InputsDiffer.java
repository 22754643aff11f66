package dev.rollscope.plugins.diagnosis.findings;

import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.Difference;
import dev.rollscope.analysis.compare.InputContrast;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.FindingRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Pass;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.signs.Phrases;
import dev.rollscope.plugins.diagnosis.signs.Slips;
import java.util.List;

/** Real inputs differed, and the peers went on agreeing. */
public final class InputsDiffer implements FindingRule {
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
        long harmlessUntil = inquiry.divergence().isPresent() ? Slips.earliestSuspect(inquiry) : Long.MAX_VALUE;
        Frames all = comparison.frames();
        Frames differing =
                all.where(slot -> comparison.inputs(slot) == Agreement.DIFFERS && all.at(slot) < harmlessUntil);
        if (differing.size() == 0) {
            return List.of();
        }
        long frame = differing.at(0);
        List<AttributePath> paths = new InputContrast(comparison.match(), frame)
                .differences().stream().map(Difference::path).toList();
        int agreeing = comparison
                .framesThat(Agreement.AGREES)
                .countIn(frame, comparison.firstDiffering().orElse(Pass.MAX_FRAME));
        return List.of(declaration()
                .finding(
                        "Real inputs differ at frame " + frame
                                + (differing.size() == 1
                                        ? ""
                                        : " and " + Words.count(differing.size() - 1L, "later frame")),
                        (agreeing == 0 ? "" : "The peers went on agreeing for " + Words.count(agreeing, "frame") + ". ")
                                + "It is in " + Phrases.paths(paths) + ".",
                        frame,
                        null));
    }
}
