package dev.rollscope.plugins.diagnosis.findings;

import static dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates.HASHED;
import static dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates.LOGGED;

import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.FindingRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates;
import dev.rollscope.plugins.diagnosis.evidence.state.LogRoundingDetector;
import java.util.List;
import java.util.OptionalLong;

/** The states diverged while the game's hash went on agreeing. */
public final class UnhashedFieldRule implements FindingRule {
    @Override
    public Declaration declaration() {
        return new Declaration("hash-misses", "Fields that the hash misses", 200, HASHED, LOGGED);
    }

    @Override
    public boolean concerns(Inquiry inquiry) {
        return inquiry.divergence().isPresent();
    }

    @Override
    public List<Finding> find(Inquiry inquiry) {
        Comparison comparison = inquiry.comparison();
        DivergentStates states = DivergentStates.of(inquiry);
        List<AttributePath> paths = states.paths();
        if (paths.isEmpty()
                || comparison.hashes(comparison.frames().slotOf(states.frame())) != FrameAgreement.AGREES
                || LogRoundingDetector.explainsAll(inquiry)) {
            return List.of();
        }
        OptionalLong noticed = comparison.hashFrame();
        String title = "The game's hash misses " + EvidenceText.paths(paths);
        long frame = Math.max(states.frame(), noticed.orElse(states.frame()));
        return List.of(declaration().finding(title, detail(states.frame(), noticed), frame, paths.getFirst()));
    }

    private static String detail(long statesDiffer, OptionalLong noticed) {
        if (noticed.isEmpty()) {
            return "It agrees on every compared frame, although the states differ.";
        }
        long frame = noticed.getAsLong();
        return frame < statesDiffer
                ? "It differed at frame " + frame + ", but agrees at frame " + statesDiffer
                        + ", where the states differ."
                : "It went on agreeing until frame " + frame + ", "
                        + MessagePhrases.count(frame - statesDiffer, "frame") + " after the states had diverged.";
    }
}
