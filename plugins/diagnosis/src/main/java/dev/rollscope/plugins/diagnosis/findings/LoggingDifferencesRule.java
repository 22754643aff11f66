package dev.rollscope.plugins.diagnosis.findings;

import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.compare.ToleratedLoggingDifferences;
import dev.rollscope.analysis.diff.CosmeticStateDifferences;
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

/** The peers log the same state in different ways, and the comparison allowed for that. */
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
                    HashOnlyDesync.of(inquiry).newlyDiffering(CosmeticStateDifferences::integerAgainstFloat);
            if (!paths.isEmpty()) {
                String title = "One peer has an integer where another has a float";
                String detail = "This is in " + EvidenceText.paths(paths)
                        + ". The values are equal, but the game may hash them differently.";
                OptionalLong frame = OptionalLong.of(DivergentStates.of(inquiry).frame());
                found.add(new Finding("integer-float", title, detail, frame, paths.getFirst()));
            }
        }
        ToleratedLoggingDifferences conventions = inquiry.comparison().conventions();
        for (ToleratedLoggingDifferences.Unlogged unlogged : conventions.unloggedKeys()) {
            AttributePath path = AttributePath.ROOT.key(unlogged.key());
            String title = unlogged.peer() + " never logs " + path;
            String detail = "The hashes agree without it, so it was not compared with " + unlogged.peer() + ".";
            found.add(new Finding("unlogged-key", title, detail, OptionalLong.empty(), path));
        }
        for (String peer : conventions.rounding().keySet()) {
            String detail = "Numbers were compared only to the digits that it prints, so smaller drift cannot be seen."
                    + " Print floats in full.";
            found.add(finding("rounded-numbers", peer + " prints fewer digits than another peer", detail));
        }
        inquiry.match().peers().stream()
                .flatMap(peer -> peer.recording().events().marks(Event.Mark.FRAME_WRAP))
                .findFirst()
                .ifPresent(mark -> {
                    String detail = "Later frames were renumbered, so their numbers are higher than those in the logs.";
                    found.add(new Finding("frame-wrap", "The frame counter wraps", detail, mark.frame(), null));
                });
        if (conventions.floatSpellingsDiffer()) {
            String detail = "Decimals that round to the same 32-bit float were taken as equal.";
            found.add(finding("float-spelling", "Peers print floats differently", detail));
        }
        return found;
    }

    private static Finding finding(String id, String title, String detail) {
        return new Finding(id, title, detail, OptionalLong.empty(), null);
    }
}
