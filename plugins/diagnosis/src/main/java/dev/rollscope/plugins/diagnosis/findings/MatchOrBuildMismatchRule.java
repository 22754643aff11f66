package dev.rollscope.plugins.diagnosis.findings;

import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.FindingRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.causes.FrameOffsetRule;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import dev.rollscope.plugins.diagnosis.evidence.input.InputFrameOffset;
import dev.rollscope.plugins.diagnosis.evidence.input.SameMatchCheck;
import dev.rollscope.plugins.diagnosis.evidence.state.ClassifiedStateDifference;
import dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates;
import dev.rollscope.plugins.diagnosis.evidence.state.HeaderMetaDiff;
import dev.rollscope.plugins.diagnosis.evidence.state.LogRoundingDetector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The logs differ, but perhaps only because they are not of one match, or not of one build. */
public final class MatchOrBuildMismatchRule implements FindingRule {
    @Override
    public Declaration declaration() {
        return new Declaration("comparability", "Whether the logs are comparable", 190);
    }

    @Override
    public boolean concerns(Inquiry inquiry) {
        return inquiry.divergence().isPresent()
                && PeerSidesAtDivergence.of(inquiry).isBetweenPeers();
    }

    @Override
    public List<Finding> find(Inquiry inquiry) {
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        List<Finding> found = new ArrayList<>();
        if (areUnrelated(inquiry)) {
            String detail = "They share no match id, and every player's inputs differ throughout.";
            found.add(finding("unrelated-logs", "These may be logs of different matches", detail, null));
        }
        if (LogRoundingDetector.explainsAll(inquiry)) {
            ClassifiedStateDifference first =
                    DivergentStates.of(inquiry).diffs().getFirst();
            String detail = first.sentence()
                    + " The games may well agree. Print floats in full, and do not convert wide integers to doubles.";
            found.add(finding("rounded-numbers", "One log has rounded its numbers", detail, first.path()));
        }
        List<HeaderMetaDiff.Entry> conflicts = HeaderMetaDiff.conflicts(onset.peers());
        if (!conflicts.isEmpty() && !onset.neverAgreed()) {
            List<String> keys =
                    conflicts.stream().map(HeaderMetaDiff.Entry::key).toList();
            String detail = conflicts.getFirst().sentence();
            found.add(
                    finding("headers-differ", "The peers differ in their " + MessagePhrases.list(keys), detail, null));
        }
        return found;
    }

    @Override
    public Optional<String> doubtAboutDesync(Inquiry inquiry) {
        if (!areUnrelated(inquiry)
                || FrameOffsetRule.fits(inquiry)
                || inquiry.match().id() != null) {
            return Optional.empty();
        }
        return Optional.of("The logs seem to be of different matches, as when one is left from an earlier run: every"
                + " player's inputs differ throughout. If they are of one match, give them an id with `match` or"
                + " --match-log.");
    }

    private static boolean areUnrelated(Inquiry inquiry) {
        return SameMatchCheck.of(inquiry).doubted()
                && InputFrameOffset.find(inquiry).isEmpty();
    }

    private static Finding finding(String id, String title, String detail, @Nullable AttributePath path) {
        return new Finding(id, title, detail, OptionalLong.empty(), path);
    }
}
