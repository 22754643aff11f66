package dev.rollscope.analysis.prediction;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.RecordedInputArrivals;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * How long after a peer first ran a frame the real input for it arrived.
 *
 * @param millis NaN if the log does not time both
 * @param frames how many frames the peer had run from that one on
 * @param passesBefore how many passes the peer had run in all
 */
@PluginApi
public record InputLateness(double millis, long frames, int passesBefore) {
    /** Empty if the input came in time, or its arrival is not logged. For a resent input, the first arrival counts. */
    public static Optional<InputLateness> of(Peer peer, long frame, String player) {
        int[] passes = peer.index().rowsOf(frame);
        OptionalInt newest = peer.receivedInputs().newest(frame, player);
        if (passes.length == 0 || newest.isEmpty()) {
            return Optional.empty();
        }
        RecordedInputArrivals arrivals = peer.recording().arrivals();
        int first = Arrays.stream(peer.receivedInputs().at(frame))
                .filter(row -> arrivals.player(row).equals(player)
                        && arrivals.value(row).equals(arrivals.value(newest.getAsInt())))
                .findFirst()
                .orElse(newest.getAsInt());
        int ran = arrivals.passesBefore(first);
        double millis = arrivals.timeMs(first) - peer.passes().timeMs(passes[0]);
        return ran <= passes[0]
                ? Optional.empty()
                : Optional.of(new InputLateness(
                        millis >= 0 ? millis : Double.NaN, peer.passes().frame(ran - 1) - frame + 1, ran));
    }
}
