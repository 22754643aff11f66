package dev.rollscope.analysis.peer;

import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks up each player's real input in all the logs of a match, so that one log can confirm another's predictions. */
final class RealInputLookup {
    /** The value that one log has for an input. {@code real} is false if it may be a prediction. */
    private record Claim(Value value, boolean real) {}

    private final List<IndexedRecording> logs;
    private final DiffSettings settings;

    RealInputLookup(List<IndexedRecording> logs, DiffSettings settings) {
        Stream<IndexedRecording> trusted =
                logs.stream().filter(log -> log.recording().origin().trusted());
        this.logs = logs.size() > Peer.MAX_PER_MATCH ? List.of() : trusted.toList();
        this.settings = settings;
    }

    /** Whether any peer rolled back. If none did, a differing input is not a prediction either. */
    boolean anyPredicts() {
        return logs.stream().anyMatch(log -> log.rollbacks().furthestRestore() > 0);
    }

    /** Whether every input that the pass may have predicted equals the real one. */
    boolean confirmsInputs(IndexedRecording peer, int pass) {
        Inputs inputs = peer.passes().inputs(pass);
        long frame = peer.passes().frame(pass);
        if (!inputs.tellsGuesses() && !listsEveryPlayer(peer, inputs, frame)) {
            return false;
        }
        return inputs.players().stream()
                .filter(used -> mayBePredicted(peer, inputs, used))
                .allMatch(used -> {
                    List<Claim> known = known(peer, frame, used.player());
                    // Where no log says whose input it is, it is real if every peer ran on it.
                    boolean established =
                            !known.isEmpty() && (known.getFirst().real || known.size() == logs.size() - 1);
                    return established && known.stream().allMatch(claim -> is(used, claim.value));
                });
    }

    /** The players whose input the pass may have predicted, and for whom the logs give another. */
    List<String> mispredictedPlayers(IndexedRecording peer, int pass) {
        Inputs inputs = peer.passes().inputs(pass);
        long frame = peer.passes().frame(pass);
        return inputs.players().stream()
                .filter(used -> used.value() != null && mayBePredicted(peer, inputs, used))
                .filter(used -> known(peer, frame, used.player()).stream().anyMatch(claim -> !is(used, claim.value)))
                .map(Inputs.Used::player)
                .toList();
    }

    private static boolean mayBePredicted(IndexedRecording peer, Inputs inputs, Inputs.Used used) {
        return inputs.tellsGuesses()
                ? used.guessed()
                : !peer.recording().header().localPlayers().contains(used.player());
    }

    /** A log that lists just one input is probably logging only the local controller. */
    private boolean listsEveryPlayer(IndexedRecording peer, Inputs inputs, long frame) {
        return inputs.players().size() > 1
                && !peer.recording().header().partialInputs()
                && logs.stream()
                        .flatMap(log -> log.lastInputs(frame).players().stream())
                        .allMatch(used -> inputs.of(used.player()) != null);
    }

    /** The peer's own arrival record; else the values that other logs know to be real; else those that they used. */
    private List<Claim> known(IndexedRecording peer, long frame, String player) {
        Value recorded = peer.inputRecords().value(frame, player, Integer.MAX_VALUE);
        if (recorded != null) {
            return List.of(new Claim(recorded, true));
        }
        List<Claim> claims = logs.stream()
                .filter(log -> !log.equals(peer))
                .flatMap(log -> Stream.ofNullable(claim(log, frame, player)))
                .toList();
        boolean anyReal = claims.stream().anyMatch(Claim::real);
        return claims.stream().filter(claim -> claim.real || !anyReal).toList();
    }

    private static @Nullable Claim claim(IndexedRecording log, long frame, String player) {
        Value recorded = log.inputRecords().value(frame, player, Integer.MAX_VALUE);
        if (recorded != null) {
            return new Claim(recorded, true);
        }
        Inputs inputs = log.lastInputs(frame);
        Inputs.Used used = inputs.of(player);
        return used == null || used.value() == null || used.guessed()
                ? null
                : new Claim(used.value(), !mayBePredicted(log, inputs, used));
    }

    private boolean is(Inputs.Used used, Value value) {
        return used.value() != null && settings.sameInput(used.player(), used.value(), value);
    }
}
