package dev.rollscope.ui.debug.panels;

import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.prediction.InputPredictionOutcome;
import dev.rollscope.analysis.prediction.InputPredictionOutcome.Result;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.analysis.text.InputFormatter;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.widget.StateValueFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One player's predicted and real input on one frame, in the words of the Prediction table. */
record PredictionTableRow(
        long frame,
        String player,
        OptionalInt peerIndex,
        InputPredictionOutcome prediction,
        String words,
        boolean current) {

    /**
     * As many whole frames around the cursor as fit in {@code count} rows. If not even one fits, its misses come first.
     */
    static List<PredictionTableRow> around(Cursor cursor, int count) {
        PeerPredictions predictions = cursor.tracks().predictions();
        FrameSet frames = cursor.peer().index().frames();
        int shown = Math.max(1, count / Math.max(1, predictions.players().size()));
        int first = Math.clamp(
                (long) frames.slotFrom(cursor.frame()) - (shown - 1) / 2, 0, Math.max(0, frames.size() - shown));
        List<PredictionTableRow> rows = new ArrayList<>();
        for (int slot = first; slot < Math.min(frames.size(), first + shown); slot++) {
            for (PeerPredictions.Player player : predictions.players()) {
                predictions
                        .at(frames.at(slot), player.id())
                        .ifPresent(prediction -> rows.add(of(cursor, player.id(), prediction)));
            }
        }
        if (rows.size() > count) {
            rows.sort(Comparator.comparing(row -> row.prediction.result() != Result.WRONG));
        }
        return rows;
    }

    private static PredictionTableRow of(Cursor cursor, String player, InputPredictionOutcome prediction) {
        Value used = prediction.used();
        Value real = prediction.real();
        List<AttributePath> wrong = prediction.result() != Result.WRONG || used == null || real == null
                ? List.of()
                : cursor.peer().diffSettings().inputMismatches(player, used, real).stream()
                        .map(mismatch -> DiffSettings.withinInput(mismatch.path()))
                        .toList();
        String name = cursor.document().match().playerName(player);
        var home = cursor.document().peerIndexOf(player);
        boolean current = prediction.frame() == cursor.frame();
        return new PredictionTableRow(prediction.frame(), name, home, prediction, words(prediction, wrong), current);
    }

    private static String words(InputPredictionOutcome prediction, List<AttributePath> wrong) {
        return switch (prediction.result()) {
            case IN_TIME -> InputFormatter.of(prediction.real(), wrong) + " (arrived in time)";
            case RIGHT -> "✓ " + InputFormatter.of(prediction.used(), wrong);
            default ->
                wrong.isEmpty()
                        ? correction(prediction, wrong)
                        : wrong.stream()
                                .map(field -> correction(prediction, List.of(field)))
                                .collect(Collectors.joining(", "));
        };
    }

    /** "move N → E", with the field named once. */
    private static String correction(InputPredictionOutcome prediction, List<AttributePath> fields) {
        String used = InputFormatter.beside(prediction.used(), prediction.real(), fields);
        String real = InputFormatter.beside(prediction.real(), prediction.used(), fields);
        String name = used.substring(0, used.indexOf(' ') + 1);
        return used + " → " + (fields.size() == 1 && real.startsWith(name) ? real.substring(name.length()) : real);
    }

    /** In full, for a tooltip. */
    String describe() {
        return player + "\nsimulated with: " + StateValueFormatter.of(prediction.used()) + "\nreal input: "
                + StateValueFormatter.of(prediction.real())
                + prediction
                        .correction()
                        .map(rollback -> "\ncaused a rollback of " + MessagePhrases.frames(rollback.frames()))
                        .orElse("");
    }

    String late() {
        if (!Double.isNaN(prediction.lateMs())) {
            return Math.round(prediction.lateMs()) + " ms";
        }
        return prediction.lateFrames().isPresent()
                ? MessagePhrases.count(prediction.lateFrames().getAsLong(), "frame")
                : "";
    }

    /** The depth of the rollback that a misprediction caused. */
    String depth() {
        return prediction
                .correction()
                .map(rollback -> "↺" + rollback.depth())
                .orElse(prediction.result() == Result.WRONG ? "none" : "");
    }

    List<String> cells() {
        var depth = prediction.correction().map(rollback -> Long.toString(rollback.depth()));
        return List.of(
                Long.toString(frame),
                player,
                prediction.result().name().toLowerCase(Locale.ROOT).replace('_', ' '),
                whole(prediction.used()),
                whole(prediction.real()),
                late(),
                depth.orElse(""));
    }

    private static String whole(@Nullable Value input) {
        return input == null ? "" : StateValueFormatter.whole(input);
    }
}
