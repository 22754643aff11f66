package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Need;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Recording;
import dev.rollscope.plugins.diagnosis.signs.Kinship;
import dev.rollscope.plugins.diagnosis.signs.Slip;
import dev.rollscope.plugins.diagnosis.signs.Split;
import java.util.List;
import java.util.Optional;

/** A wrong guess was never corrected. */
public final class MissedRollback extends SlipRule {
    private static final Need USED_INPUTS = inquiry -> {
        List<Recording> logs =
                Split.of(inquiry).peers().stream().map(Peer::recording).toList();
        if (logs.stream().allMatch(log -> log.infers(Feature.INPUTS))) {
            return Optional.of("These logs hold real inputs only, and not what each pass ran on.");
        }
        return logs.stream().anyMatch(log -> log.holds(Feature.INPUTS))
                ? Optional.empty()
                : Optional.of("No two differing peers log their inputs. " + inquiry.adviceFor(Feature.INPUTS));
    };

    public MissedRollback() {
        super(Slip.Kind.STALE_GUESS, Slip.Kind.RATHER_STALE_GUESS, Slip.Kind.RATHER_WRONG_INPUT);
    }

    @Override
    public Declaration declaration() {
        return new Declaration("missed-rollback", "Missed rollback", 40, Kinship.ONE_MATCH, USED_INPUTS);
    }

    @Override
    String summary(String peer, String player, long frame) {
        return peer + " guessed the input of " + player + " for frame " + frame
                + " wrongly, and never ran the frame with the real one.";
    }

    @Override
    String next(Inquiry inquiry, Slip slip) {
        return "Check that a real input is compared with the guess in every field, and that a rollback starts at the"
                + " earliest wrong frame."
                + (slip.use().told() == null
                        ? " To see whether the real input arrived: " + inquiry.adviceFor(Feature.ARRIVALS)
                        : "");
    }
}
