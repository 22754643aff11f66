package dev.rollscope.plugins.diagnosis.findings;

import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.compare.LoggingConventions;
import dev.rollscope.analysis.diff.IgnoredDifferences;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.FindingRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.Event;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates;
import dev.rollscope.plugins.diagnosis.evidence.state.HashOnlyDesync;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** The peers log one state in different ways, which the comparison let pass. */
public final class LoggingDifferencesRule implements FindingRule {
    @Override
    public Declaration declaration() {
        return new Declaration("spelling", "Different ways of logging", 260);
    }

    @Override
    public List<Finding> find(Inquiry inquiry) {
        List<Finding> found = new ArrayList<>();
        if (inquiry.divergence().isPresent() && DivergentStates.of(inquiry).onlyHashesDiffer()) {
            List<AttributePath> paths =
                    HashOnlyDesync.of(inquiry).newlyDiffering(IgnoredDifferences::integerAgainstFloat);
            if (!paths.isEmpty()) {
                found.add(new Finding(
                        "integer-float",
                        "An integer stands against a float",
                        "In " + EvidenceText.paths(paths)
                                + ". That is no difference in itself, but the game's hash may see it.",
                        OptionalLong.of(DivergentStates.of(inquiry).frame()),
                        paths.getFirst()));
            }
        }
        LoggingConventions conventions = inquiry.comparison().conventions();
        for (LoggingConventions.Unlogged unlogged : conventions.unloggedKeys()) {
            AttributePath path = AttributePath.ROOT.key(unlogged.key());
            found.add(new Finding(
                    "unlogged-key",
                    unlogged.peer() + " never logs " + path,
                    "The hashes agree without it, so it was not compared with " + unlogged.peer() + ".",
                    OptionalLong.empty(),
                    path));
        }
        conventions
                .rounding()
                .keySet()
                .forEach(peer -> found.add(new Finding(
                        "rounded-numbers",
                        peer + " prints fewer digits than another peer",
                        "Numbers were compared only as far as it prints them, so drift in later digits cannot show. Print floats in full.",
                        OptionalLong.empty(),
                        null)));
        inquiry.match().peers().stream()
                .flatMap(peer -> peer.recording().events().marks(Event.Mark.FRAME_WRAP))
                .findFirst()
                .ifPresent(mark -> found.add(new Finding(
                        "frame-wrap",
                        "The frame counter wraps",
                        "Frames are counted on from there, so their numbers are higher than those in the logs.",
                        mark.frame(),
                        null)));
        if (conventions.floatSpellingsDiffer()) {
            found.add(new Finding(
                    "float-spelling",
                    "Peers print floats differently",
                    "Decimals that name the same 32-bit float were taken as equal.",
                    OptionalLong.empty(),
                    null));
        }
        return found;
    }
}
