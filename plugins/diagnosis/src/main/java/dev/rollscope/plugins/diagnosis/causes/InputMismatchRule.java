package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Need;
import dev.rollscope.model.Feature;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import dev.rollscope.plugins.diagnosis.evidence.input.AppliedInput;
import dev.rollscope.plugins.diagnosis.evidence.input.SameMatchCheck;
import dev.rollscope.plugins.diagnosis.evidence.input.WronglySimulatedInput;
import dev.rollscope.plugins.diagnosis.evidence.input.WronglySimulatedInput.Kind;
import java.util.Optional;
import java.util.stream.Stream;

/** The peers disagree about what a player did. */
public final class InputMismatchRule extends WrongInputRule {
    private static final Need TWO_LOGS = inquiry -> {
        Stream<Peer> logs =
                Stream.concat(PeerSidesAtDivergence.of(inquiry).peers().stream(), inquiry.match().inputLogs().stream());
        return logs.filter(AppliedInput::areLoggedBy).count() >= 2
                ? Optional.empty()
                : Optional.of("No two differing peers log their inputs. " + inquiry.adviceFor(Feature.INPUTS));
    };

    public InputMismatchRule() {
        super(Kind.RECEIVED_WRONG, Kind.LIKELY_RECEIVED_WRONG, Kind.LIKELY_UNCORRECTED);
    }

    @Override
    public Declaration declaration() {
        return new Declaration("input-mismatch", "Input mismatch", 30, SameMatchCheck.ONE_MATCH, TWO_LOGS);
    }

    @Override
    String summary(String peer, String player, long frame) {
        return peer + " accepted a wrong input from " + player + " as the real one for frame " + frame
                + ". It was lost, zeroed or decoded wrongly on the way.";
    }

    @Override
    String next(Inquiry inquiry, WronglySimulatedInput wrongInput) {
        return "Follow that input from the sender through packing, resends and unpacking. Have the sender simulate"
                + " with the packed value too, so that both peers lose the same bits.";
    }
}
