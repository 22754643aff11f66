package dev.rollscope.analysis.peer;

import dev.rollscope.model.Arrivals;
import dev.rollscope.model.Inputs;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;

/** Works out the input ring of {@link Rings}: what the peer knew of each player's input just after one pass. */
final class InputRing {
    private final Peer peer;
    private final Predictions predictions;
    private final Frames filled;
    private final int pass;
    private final int arrived;
    private final int size;
    private final long newest;
    private final Set<String> players = new TreeSet<>();

    InputRing(Peer peer, Predictions predictions, Frames filled, int pass, long head, int size) {
        this.peer = peer;
        this.predictions = predictions;
        this.filled = filled;
        this.pass = pass;
        this.size = size;
        Arrivals arrivals = peer.recording().arrivals();
        arrived = Bisection.countWhile(arrivals.size(), arrival -> arrivals.passesBefore(arrival) <= pass);
        peer.passes().inputs(pass).players().forEach(used -> players.add(used.player()));
        long ahead = head;
        for (long frame = head - size + 1; frame <= head + size / 2; frame++) {
            for (int arrival : peer.inputRecords().at(frame)) {
                players.add(arrivals.player(arrival));
                ahead = arrival < arrived ? Math.max(ahead, frame) : ahead;
            }
        }
        newest = ahead;
    }

    List<String> players() {
        return List.copyOf(players);
    }

    List<Rings.InputSlot> slots() {
        List<Rings.InputSlot> slots = new ArrayList<>();
        for (int slot = 0; slot < size; slot++) {
            long frame = newest - Math.floorMod(newest - slot, size);
            slots.add(new Rings.InputSlot(
                    frame, players.stream().map(player -> input(frame, player)).toList()));
        }
        return slots;
    }

    private Rings.Input input(long frame, String player) {
        if (filled.slotOf(frame) >= 0
                && peer.recording().header().localPlayers().contains(player)) {
            return Rings.Input.FILLED;
        }
        OptionalInt ran = peer.index().newestBefore(frame, pass + 1);
        Inputs.Used used =
                ran.isEmpty() ? null : peer.passes().inputs(ran.getAsInt()).of(player);
        boolean reported = peer.inputRecords().newest(frame, player, arrived).isPresent();
        if (used == null) {
            return reported ? Rings.Input.ARRIVED : Rings.Input.EMPTY;
        }
        if (!used.guessed()) {
            return Rings.Input.ARRIVED;
        }
        if (predictions.judge(player, used.value(), predictions.real(frame, player)) == Guess.Result.WRONG) {
            return Rings.Input.WRONG;
        }
        boolean confirmed = peer.passes().confirmed(pass).orElse(Long.MIN_VALUE) >= frame;
        return reported || confirmed ? Rings.Input.ARRIVED : Rings.Input.GUESSED;
    }
}
