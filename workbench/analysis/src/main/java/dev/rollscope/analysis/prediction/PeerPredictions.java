package dev.rollscope.analysis.prediction;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Recording;
import dev.rollscope.model.value.Value;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How well one peer predicted the other players' inputs. Only a frame's first pass counts: it is what the player saw.
 */
@PluginApi
public final class PeerPredictions {

    /** The peer's predictions of one player. */
    public final class Player {
        private final String id;
        private final FrameSet misses;
        private final int predicted;
        private @Nullable Map<String, Integer> byField;

        private Player(String id, Tally tally) {
            this.id = id;
            predicted = tally.predicted;
            misses = FrameSet.of(tally.misses.toLongArray());
        }

        public String id() {
            return id;
        }

        public int predicted() {
            return predicted;
        }

        public FrameSet misses() {
            return misses;
        }

        /** For each field of the input, how often it was mispredicted. Counted on first use. */
        public synchronized Map<String, Integer> missesByField() {
            if (byField == null) {
                byField = new TreeMap<>();
                for (int slot = 0; slot < misses.size(); slot++) {
                    InputPredictionOutcome miss = at(misses.at(slot), id).orElseThrow();
                    for (ValueMismatch mismatch : peer.diffSettings()
                            .inputMismatches(id, requireNonNull(miss.used()), requireNonNull(miss.real()))) {
                        byField.merge(DiffSettings.withinInput(mismatch.path()).toString(), 1, Integer::sum);
                    }
                }
            }
            return byField;
        }
    }

    private static final class Tally {
        final LongArrayList misses = new LongArrayList();
        int predicted;
    }

    private final Peer peer;
    private final List<Player> players = new ArrayList<>();

    public PeerPredictions(Peer peer) {
        this.peer = peer;
        Map<String, Tally> tallies =
                new TreeMap<>(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
        FrameSet frames = peer.index().frames();
        for (int slot = 0; slot < frames.size(); slot++) {
            for (Inputs.Used used :
                    peer.passes().inputs(peer.index().firstRow(slot)).players()) {
                if (used.guessed()) {
                    Tally tally = tallies.computeIfAbsent(used.player(), _ -> new Tally());
                    tally.predicted++;
                    if (isWrong(frames.at(slot), used)) {
                        tally.misses.add(frames.at(slot));
                    }
                }
            }
        }
        tallies.forEach((id, tally) -> players.add(new Player(id, tally)));
    }

    /** What the log lacks, if it cannot show mispredictions. */
    public Optional<Feature> missingFeature() {
        Recording recording = peer.recording();
        if (!recording.holds(Feature.GUESSES)) {
            return Optional.of(Feature.GUESSES);
        }
        return recording.holds(Feature.INPUTS) || players.isEmpty() ? Optional.empty() : Optional.of(Feature.INPUTS);
    }

    /** The players whose input was ever predicted. */
    public List<Player> players() {
        return Collections.unmodifiableList(players);
    }

    public Optional<InputPredictionOutcome> at(long frame, String player) {
        int[] passes = peer.index().rowsOf(frame);
        Inputs.Used used =
                passes.length == 0 ? null : peer.passes().inputs(passes[0]).of(player);
        if (used == null) {
            return Optional.empty();
        }
        Value real = real(frame, player);
        InputPredictionOutcome.Result result =
                used.guessed() ? judge(player, used.value(), real) : InputPredictionOutcome.Result.IN_TIME;
        Optional<InputLateness> late = used.guessed() ? InputLateness.of(peer, frame, player) : Optional.empty();
        double lateMs = late.map(InputLateness::millis).orElse(Double.NaN);
        OptionalLong lateFrames = late.stream().mapToLong(InputLateness::frames).findFirst();
        Optional<Rollback> correction = result == InputPredictionOutcome.Result.WRONG
                ? correction(
                        passes, player, late.map(InputLateness::passesBefore).orElse(0))
                : Optional.empty();
        return Optional.of(
                new InputPredictionOutcome(frame, result, used.value(), real, lateMs, lateFrames, correction));
    }

    /** The rollback that applied the real input or, if the log does not show that, the frame's first rollback. */
    private Optional<Rollback> correction(int[] passes, String player, int ranBeforeArrival) {
        for (int i = 1; i < passes.length; i++) {
            Inputs.Used used = peer.passes().inputs(passes[i]).of(player);
            if ((used != null && !used.guessed()) || (ranBeforeArrival > 0 && passes[i] >= ranBeforeArrival)) {
                return peer.rollbacks().during(passes[i]);
            }
        }
        return passes.length > 1 ? peer.rollbacks().during(passes[1]) : Optional.empty();
    }

    boolean isWrong(long frame, Inputs.Used predicted) {
        return judge(predicted.player(), predicted.value(), real(frame, predicted.player()))
                == InputPredictionOutcome.Result.WRONG;
    }

    private InputPredictionOutcome.Result judge(String player, @Nullable Value prediction, @Nullable Value real) {
        if (prediction == null || real == null) {
            return InputPredictionOutcome.Result.UNKNOWN;
        }
        return peer.diffSettings().sameInput(player, prediction, real)
                ? InputPredictionOutcome.Result.RIGHT
                : InputPredictionOutcome.Result.WRONG;
    }

    private @Nullable Value real(long frame, String player) {
        Value reported = peer.receivedInputs().value(frame, player, Integer.MAX_VALUE);
        if (reported != null) {
            return reported;
        }
        int[] passes = peer.index().rowsOf(frame);
        int settled = peer.settledPass(frame).orElse(-1);
        for (int i = passes.length - 1; i >= 0; i--) {
            Inputs.Used used = peer.passes().inputs(passes[i]).of(player);
            if (used != null && (!used.guessed() || passes[i] == settled)) {
                return used.value();
            }
        }
        return null;
    }
}
