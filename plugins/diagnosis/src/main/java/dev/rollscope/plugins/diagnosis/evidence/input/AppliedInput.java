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
 * One player's input for one frame, as one peer had it.
 *
 * @param value what the settled pass used; where the log does not list that, what the peer was told
 * @param received what the peer's own newest record gives as the real input
 */
public record AppliedInput(
        Peer peer,
        long frame,
        String player,
        Value value,
        boolean predicted,
        @Nullable Value received) {
    public static Optional<AppliedInput> of(Peer peer, long frame, String player) {
        OptionalInt record = peer.inputRecords().newest(frame, player);
        Value told = record.isPresent() ? peer.recording().arrivals().value(record.getAsInt()) : null;
        Inputs.Used used = listed(peer, frame).of(player);
        // A guess that an adapter worked out says nothing of what the game ran on.
        if (used != null
                && used.value() != null
                && !(used.guessed() && peer.recording().infers(Feature.GUESSES))) {
            return Optional.of(new AppliedInput(peer, frame, player, used.value(), used.guessed(), told));
        }
        return told == null ? Optional.empty() : Optional.of(new AppliedInput(peer, frame, player, told, false, told));
    }

    /** Every input that the peer's log gives for the frame. */
    public static List<AppliedInput> all(Peer peer, long frame) {
        return Stream.concat(
                        listed(peer, frame).players().stream().map(Inputs.Used::player),
                        peer.inputRecords().playersAt(frame))
                .distinct()
                .flatMap(player -> of(peer, frame, player).stream())
                .toList();
    }

    private static Inputs listed(Peer peer, long frame) {
        OptionalInt pass = peer.settledPass(frame);
        return pass.isPresent() ? peer.passes().inputs(pass.getAsInt()) : Inputs.NONE;
    }

    public boolean is(Value input) {
        return peer.rules().sameInput(player, value, input);
    }

    /** Whether the same player's input was another on the frame before. */
    public boolean isChange() {
        return of(peer, frame - 1, player).filter(before -> !is(before.value)).isPresent();
    }

    /** How many passes the peer had run when its record came; for a use that has one. */
    int passesBeforeArrival() {
        return peer.recording()
                .arrivals()
                .passesBefore(peer.inputRecords().newest(frame, player).orElseThrow());
    }
}
