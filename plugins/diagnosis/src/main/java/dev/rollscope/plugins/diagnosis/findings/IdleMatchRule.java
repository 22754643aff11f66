package dev.rollscope.plugins.diagnosis.findings;

import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.FindingRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Need;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Feature;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.evidence.input.AppliedInput;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Nothing happened in the match, so its agreement shows little. */
public final class IdleMatchRule implements FindingRule {
    private static final int LONG_ENOUGH = 10;

    @Override
    public Declaration declaration() {
        return new Declaration("idle", "Idle match", 230)
                .wanting(inquiry -> inquiry.match().anyHolds(Feature.ARRIVALS)
                        ? Optional.empty()
                        : Need.logged(Feature.INPUTS, "inputs").unmetBy(inquiry));
    }

    @Override
    public boolean concerns(Inquiry inquiry) {
        return inquiry.verdict() instanceof Verdict.InSync;
    }

    @Override
    public List<Finding> find(Inquiry inquiry) {
        FrameSet frames = inquiry.comparison().framesThat(FrameAgreement.AGREES);
        if (frames.size() < LONG_ENOUGH) {
            return List.of();
        }
        Match match = inquiry.match();
        boolean noInput = inputsAreConstant(match, frames);
        if (!noInput && !statesAreConstant(inquiry.comparison(), frames)) {
            return List.of();
        }
        String detail = (noInput ? "No player's input changed" : "The state never changed") + " in "
                + MessagePhrases.count(frames.size(), "compared frame")
                + ", so their agreement says little. Play a match in which things happen.";
        return List.of(declaration().finding("The match was idle", detail, frames.at(0), null));
    }

    private static boolean inputsAreConstant(Match match, FrameSet frames) {

        Map<String, Value> first = new HashMap<>();
        List<Peer> logs = Stream.concat(match.peers().stream(), match.inputLogs().stream())
                .filter(AppliedInput::areLoggedBy)
                .toList();
        for (int slot = 0; slot < frames.size(); slot++) {
            for (Peer log : logs) {
                for (AppliedInput applied : AppliedInput.all(log, frames.at(slot))) {
                    if (!applied.is(first.computeIfAbsent(applied.player(), _ -> applied.value()))) {
                        return false;
                    }
                }
            }
        }
        return !first.isEmpty();
    }

    private static boolean statesAreConstant(Comparison comparison, FrameSet frames) {
        ComparisonSide first = null;
        boolean compared = false;
        for (int slot = 0; slot < frames.size(); slot++) {
            for (ComparisonSide side : ComparisonSide.settled(comparison.match(), frames.at(slot))) {
                if (first == null && (side.hash() != null || side.state() != null)) {
                    first = side;
                } else if (first != null && side.peer().equals(first.peer())) {
                    FrameAgreement result =
                            comparison.comparator(List.of(first, side)).between(0, 1);
                    if (result == FrameAgreement.DIFFERS) {
                        return false;
                    }
                    compared |= result == FrameAgreement.AGREES;
                }
            }
        }
        return compared;
    }
}
