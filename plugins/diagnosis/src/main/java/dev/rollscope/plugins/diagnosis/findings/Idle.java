package dev.rollscope.plugins.diagnosis.findings;

import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.FindingRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Need;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Feature;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.signs.Use;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Nothing happened in the match, so its agreement shows little. */
public final class Idle implements FindingRule {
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
        Frames frames = inquiry.comparison().framesThat(Agreement.AGREES);
        if (frames.size() < LONG_ENOUGH) {
            return List.of();
        }
        Match match = inquiry.match();
        boolean noInput = inputsStay(match, frames);
        if (!noInput && !resultsStay(inquiry.comparison(), frames)) {
            return List.of();
        }
        return List.of(declaration()
                .finding(
                        "The match was idle",
                        (noInput ? "No player's input changed" : "The state never changed") + " in "
                                + Words.count(frames.size(), "compared frame")
                                + ", so their agreement says little. Play a"
                                + " match in which things happen.",
                        frames.at(0),
                        null));
    }

    private static boolean inputsStay(Match match, Frames frames) {

        Map<String, Value> first = new HashMap<>();
        List<Peer> logs = Stream.concat(match.peers().stream(), match.inputLogs().stream())
                .filter(log ->
                        log.recording().holds(Feature.INPUTS) || log.recording().holds(Feature.ARRIVALS))
                .toList();
        for (int slot = 0; slot < frames.size(); slot++) {
            for (Peer log : logs) {
                for (Use use : Use.all(log, frames.at(slot))) {
                    if (!use.is(first.computeIfAbsent(use.player(), _ -> use.ran()))) {
                        return false;
                    }
                }
            }
        }
        return !first.isEmpty();
    }

    private static boolean resultsStay(Comparison comparison, Frames frames) {
        Side first = null;
        boolean compared = false;
        for (int slot = 0; slot < frames.size(); slot++) {
            for (Side side : Side.settled(comparison.match(), frames.at(slot))) {
                if (first == null && (side.hash() != null || side.state() != null)) {
                    first = side;
                } else if (first != null && side.peer().equals(first.peer())) {
                    Agreement result = comparison.contrast(List.of(first, side)).between(0, 1);
                    if (result == Agreement.DIFFERS) {
                        return false;
                    }
                    compared |= result == Agreement.AGREES;
                }
            }
        }
        return compared;
    }
}
