package dev.rollscope.app.state;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.peer.FrameStatus;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.Feature;
import dev.rollscope.model.StateRef;
import dev.rollscope.session.io.UserException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The pass whose state the user asked for. If it has none, the error says which passes or frames do. */
record RequestedPass(Peer peer, long frame, int pass) {

    static RequestedPass of(Peer peer, long frame, @Nullable Integer ordinal) throws UserException {
        if (!peer.recording().holds(Feature.STATES)) {
            throw new UserException("The log of " + peer.name() + " holds no states. "
                    + peer.recording().format().adviceFor(Feature.STATES));
        }
        int[] passes = peer.index().rowsOf(frame);
        if (passes.length == 0) {
            String span = peer.frames().span().map(Wording::frames).orElse("no frames");
            throw new UserException("The log of " + peer.name() + " has no frame " + frame + "; it spans " + span + "."
                    + nearest(peer, frame));
        }
        if (ordinal != null && (ordinal < 1 || ordinal > passes.length)) {
            throw new UserException("Frame " + frame + " has no pass " + ordinal + ": " + peer.name()
                    + " simulated it in " + Wording.count(passes.length, "pass") + ", counted from 1.");
        }
        return new RequestedPass(
                peer, frame, ordinal == null ? peer.standingPass(frame).orElseThrow() : passes[ordinal - 1]);
    }

    StateRef state() throws UserException {
        StateRef state = peer.state(pass);
        if (state != null) {
            return state;
        }
        List<String> others = Arrays.stream(peer.index().rowsOf(frame))
                .filter(other -> hasState(peer, other))
                .mapToObj(other -> "--pass " + peer.ordinal(other))
                .toList();
        throw new UserException("The log of " + peer.name() + " has no state for " + describe() + "."
                + (others.isEmpty() ? nearest(peer, frame) : " There is one for " + Wording.list(others) + "."));
    }

    /** Why this state may not be what finally happened. */
    Optional<String> caveat() {
        if (!peer.standingPass(frame).equals(OptionalInt.of(pass))) {
            return Optional.of("This is " + describe() + ", which is not settled: another pass replaced it.");
        }
        FrameStatus status = peer.standing(frame);
        return status == FrameStatus.SETTLED
                ? Optional.empty()
                : Optional.of("This is " + describe() + ", which is not settled: " + status.label() + ".");
    }

    private String describe() {
        int count = peer.index().rowsOf(frame).length;
        return "frame " + frame + (count == 1 ? "" : ", pass " + peer.ordinal(pass) + " of " + count);
    }

    private static String nearest(Peer peer, long frame) {
        FrameSet all = peer.index().frames();
        FrameSet logged =
                all.where(slot -> hasState(peer, peer.standingPass(all.at(slot)).orElseThrow()));
        List<String> nearest = LongStream.concat(logged.before(frame).stream(), logged.after(frame).stream())
                .mapToObj(Long::toString)
                .toList();
        return nearest.isEmpty() ? "" : " Nearest with a state: " + Wording.list(nearest) + ".";
    }

    private static boolean hasState(Peer peer, int pass) {
        StateRef state = peer.state(pass);
        return state != null && !state.isLost();
    }
}
