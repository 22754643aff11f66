package dev.rollscope.plugins.replay.script;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

/** The passes that a run makes besides one for each frame, and the predictions that they use. */
public interface ReplayRollbackSchedule {
    /** A script can name this many snapshot slots. */
    int SLOTS = 256;

    ReplayRollbackSchedule NONE = (_, _) -> List.of();

    /** Simulates every frame with wrong inputs first, and rolls it back. */
    ReplayRollbackSchedule EVERY_FRAME = ReplayRollbackSchedule::mispredictEveryFrame;

    /** One simulation of a frame. Players without a prediction get their real input. */
    record Step(long frame, Map<String, Value> predictions) {}

    /** In order, up to the last pass of the range's last frame. Frames that it leaves out are simulated once. */
    List<Step> steps(ReplayInputs inputs, FrameRange frames);

    /** A peer's own rollbacks, up to its last pass of {@code lastFrame}, or {@link #NONE} if it logged none. */
    static ReplayRollbackSchedule loggedBy(Peer peer, int firstPass, long lastFrame, ReplayInputs inputs) {
        List<Step> steps = new ArrayList<>();
        int lastPass = peer.settledPass(lastFrame).orElse(-1);
        long undoneFrom = Long.MAX_VALUE;
        boolean mispredicts = false;
        for (int pass = lastPass; pass >= firstPass; pass--) {
            long frame = peer.passes().frame(pass);
            boolean undone = frame >= undoneFrom;
            if (undone && frame - undoneFrom >= SLOTS - 1) {
                return NONE;
            }
            Map<String, Value> predictions = new HashMap<>();
            for (Inputs.Used used : peer.passes().inputs(pass).players()) {
                Value value = used.asLogged();
                if (value != null && (undone || used.guessed()) && !value.equals(inputs.at(frame, used.player()))) {
                    predictions.put(used.player(), value);
                }
            }
            steps.add(new Step(frame, Map.copyOf(predictions)));
            mispredicts |= undone || !predictions.isEmpty();
            undoneFrom = Math.min(undoneFrom, frame);
        }
        return mispredicts ? (_, frames) -> within(steps.reversed(), frames) : NONE;
    }

    /** Predicted passes beyond the range stay, since they may have left something behind. */
    private static List<Step> within(List<Step> steps, FrameRange frames) {
        int end = steps.size();
        while (end > 0 && steps.get(end - 1).frame() > frames.last()) {
            end--;
        }
        return steps.subList(0, end).stream()
                .filter(step -> step.frame() >= frames.first())
                .toList();
    }

    private static List<Step> mispredictEveryFrame(ReplayInputs inputs, FrameRange frames) {
        List<Step> steps = new ArrayList<>();
        for (long frame = frames.first(); frame <= frames.last(); frame++) {
            Map<String, Value> predictions = new HashMap<>();
            // Seeded by the frame, so that a shorter run predicts the same.
            SplittableRandom random = new SplittableRandom(frame);
            for (String player : inputs.players()) {
                wrongInput(inputs, frame, player, random).ifPresent(value -> predictions.put(player, value));
            }
            steps.add(new Step(frame, Map.copyOf(predictions)));
            steps.add(new Step(frame, Map.of()));
        }
        return steps;
    }

    /** What the player pressed on some other frame, so that the game is sure to understand it. */
    private static Optional<Value> wrongInput(ReplayInputs inputs, long frame, String player, SplittableRandom random) {
        Value real = inputs.at(frame, player);
        for (int tries = 0; real != null && tries < 16; tries++) {
            Value other = inputs.at(
                    random.nextLong(inputs.frames().first(), inputs.frames().last() + 1), player);
            if (other != null && !other.equals(real)) {
                return Optional.of(other);
            }
        }
        return Optional.empty();
    }
}
