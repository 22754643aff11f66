package dev.rollscope.plugins.diagnosis.evidence.input;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One player's input for one frame, as one peer applied it.
 *
 * @param value what the settled pass used; if the log does not say, the same as {@code received}
 * @param received the real input, according to the peer's newest input record
 */
public record AppliedInput(
        Peer peer,
        long frame,
        String player,
        Value value,
        boolean predicted,
        @Nullable Value received) {
    public static Optional<AppliedInput> of(Peer peer, long frame, String player) {
        OptionalInt record = peer.receivedInputs().newest(frame, player);
        Value received = record.isPresent() ? peer.recording().arrivals().value(record.getAsInt()) : null;
        Inputs.Used used = listed(peer, frame).of(player);
        // A prediction that an adapter inferred is no evidence of what the game used.
        if (used != null
                && used.value() != null
                && !(used.guessed() && peer.recording().infers(Feature.GUESSES))) {
            return Optional.of(new AppliedInput(peer, frame, player, used.value(), used.guessed(), received));
        }
        return received == null
                ? Optional.empty()
                : Optional.of(new AppliedInput(peer, frame, player, received, false, received));
    }

    /** Every input that the peer's log gives for the frame. */
    public static List<AppliedInput> all(Peer peer, long frame) {
        return Stream.concat(
                        listed(peer, frame).players().stream().map(Inputs.Used::player),
                        peer.receivedInputs().playersAt(frame))
                .distinct()
                .flatMap(player -> of(peer, frame, player).stream())
                .toList();
    }

    /** Whether a log says anything about inputs. */
    public static boolean areLoggedBy(Peer log) {
        return log.recording().holds(Feature.INPUTS) || log.recording().holds(Feature.ARRIVALS);
    }

    private static Inputs listed(Peer peer, long frame) {
        OptionalInt pass = peer.settledPass(frame);
        return pass.isPresent() ? peer.passes().inputs(pass.getAsInt()) : Inputs.NONE;
    }

    public boolean is(Value input) {
        return peer.diffSettings().sameInput(player, value, input);
    }

    /** Whether this player's input was different on the frame before. */
    public boolean isChange() {
        return of(peer, frame - 1, player).filter(before -> !is(before.value)).isPresent();
    }

    /** How many passes the peer had simulated when the input arrived. Only for a {@code received} input. */
    int passesBeforeArrival() {
        return peer.recording()
                .arrivals()
                .passesBefore(peer.receivedInputs().newest(frame, player).orElseThrow());
    }
}
