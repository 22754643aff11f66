package dev.rollscope.ui.debug.panels;

import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.prediction.InputPrediction;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.analysis.text.InputFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.widget.ValueText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One player's input on one frame as the prediction table words it. */
record PredictionTableRow(
        long frame, String player, OptionalInt peerIndex, InputPrediction guess, String words, boolean current) {

    /** The rows around the cursor: as many whole frames as fit in {@code count} rows, or one with its misses first. */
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
            rows.sort(Comparator.comparing(row -> row.guess.result() != InputPrediction.Result.WRONG));
        }
        return rows;
    }

    private static PredictionTableRow of(Cursor cursor, String player, InputPrediction prediction) {
        Value used = prediction.used();
        Value real = prediction.real();
        List<AttributePath> wrong = prediction.result() != InputPrediction.Result.WRONG || used == null || real == null
                ? List.of()
                : cursor.peer().rules().inputMismatches(player, used, real).stream()
                        .map(mismatch -> DiffSettings.withinInput(mismatch.path()))
                        .toList();
        return new PredictionTableRow(
                prediction.frame(),
                cursor.document().match().playerName(player),
                cursor.document().peerIndexOf(player),
                prediction,
                words(prediction, wrong),
                prediction.frame() == cursor.frame());
    }

    private static String words(InputPrediction prediction, List<AttributePath> wrong) {
        return switch (prediction.result()) {
            case IN_TIME -> "in time: " + InputFormatter.of(prediction.real(), wrong);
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
    private static String correction(InputPrediction prediction, List<AttributePath> fields) {
        String used = InputFormatter.beside(prediction.used(), prediction.real(), fields);
        String real = InputFormatter.beside(prediction.real(), prediction.used(), fields);
        String name = used.substring(0, used.indexOf(' ') + 1);
        return used + " → " + (fields.size() == 1 && real.startsWith(name) ? real.substring(name.length()) : real);
    }

    /** In full, for a tooltip. */
    String describe() {
        return player + "\nused: " + ValueText.of(guess.used()) + "\nreal: " + ValueText.of(guess.real())
                + guess.correction()
                        .map(rollback -> "\nit cost a rollback over " + Wording.frames(rollback.frames()))
                        .orElse("");
    }

    String late() {
        if (!Double.isNaN(guess.lateMs())) {
            return Math.round(guess.lateMs()) + " ms";
        }
        return guess.lateFrames().isPresent() ? guess.lateFrames().getAsLong() + " fr" : "";
    }

    /** The depth of the rollback that a miss cost. */
    String cost() {
        return guess.correction()
                .map(rollback -> "↺" + rollback.depth())
                .orElse(guess.result() == InputPrediction.Result.WRONG ? "miss" : "");
    }

    List<String> cells() {
        return List.of(
                Long.toString(frame),
                player,
                guess.result().name().toLowerCase(Locale.ROOT).replace('_', ' '),
                whole(guess.used()),
                whole(guess.real()),
                late(),
                guess.correction()
                        .map(rollback -> Long.toString(rollback.depth()))
                        .orElse(""));
    }

    private static String whole(@Nullable Value input) {
        return input == null ? "" : ValueText.whole(input);
    }
}
