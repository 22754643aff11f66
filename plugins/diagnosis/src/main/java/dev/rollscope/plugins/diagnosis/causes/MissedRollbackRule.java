package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Need;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Recording;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import dev.rollscope.plugins.diagnosis.evidence.input.SameMatchCheck;
import dev.rollscope.plugins.diagnosis.evidence.input.WronglySimulatedInput;
import java.util.List;
import java.util.Optional;

/** A misprediction was never corrected by a rollback. */
public final class MissedRollbackRule extends WrongInputRule {
    private static final Need USED_INPUTS = inquiry -> {
        List<Recording> logs = PeerSidesAtDivergence.of(inquiry).peers().stream()
                .map(Peer::recording)
                .toList();
        if (logs.stream().allMatch(log -> log.infers(Feature.INPUTS))) {
            return Optional.of("These logs hold real inputs only, not the inputs that each pass used.");
        }
        return logs.stream().anyMatch(log -> log.holds(Feature.INPUTS))
                ? Optional.empty()
                : Optional.of("No two differing peers log their inputs. " + inquiry.adviceFor(Feature.INPUTS));
    };

    public MissedRollbackRule() {
        super(
                WronglySimulatedInput.Kind.UNCORRECTED,
                WronglySimulatedInput.Kind.LIKELY_UNCORRECTED,
                WronglySimulatedInput.Kind.LIKELY_RECEIVED_WRONG);
    }

    @Override
    public Declaration declaration() {
        return new Declaration("missed-rollback", "Missed rollback", 40, SameMatchCheck.ONE_MATCH, USED_INPUTS);
    }

    @Override
    String summary(String peer, String player, long frame) {
        return peer + " mispredicted the input of " + player + " for frame " + frame
                + ", and never resimulated the frame with the real one.";
    }

    @Override
    String next(Inquiry inquiry, WronglySimulatedInput wrongInput) {
        return "Check that a real input is compared with its prediction in every field, and that a rollback starts at"
                + " the earliest mispredicted frame."
                + (wrongInput.applied().received() == null
                        ? " To see whether the real input arrived: " + inquiry.adviceFor(Feature.ARRIVALS)
                        : "");
    }
}
