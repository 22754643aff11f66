package dev.rollscope.ui.debug;

import dev.rollscope.analysis.diff.Rules;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.peer.Guess;
import dev.rollscope.analysis.peer.Predictions;
import dev.rollscope.analysis.text.InputWords;
import dev.rollscope.analysis.text.Words;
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
record GuessRow(long frame, String player, OptionalInt home, Guess guess, String words, boolean current) {

    /** The rows around the cursor: as many whole frames as fit in {@code count} rows, or one with its misses first. */
    static List<GuessRow> around(Cursor cursor, int count) {
        Predictions predictions = cursor.tracks().predictions();
        Frames frames = cursor.peer().index().frames();
        int shown = Math.max(1, count / Math.max(1, predictions.players().size()));
        int first = Math.clamp(
                (long) frames.slotFrom(cursor.frame()) - (shown - 1) / 2, 0, Math.max(0, frames.size() - shown));
        List<GuessRow> rows = new ArrayList<>();
        for (int slot = first; slot < Math.min(frames.size(), first + shown); slot++) {
            for (Predictions.Player player : predictions.players()) {
                predictions
                        .guess(frames.at(slot), player.id())
                        .ifPresent(guess -> rows.add(of(cursor, player.id(), guess)));
            }
        }
        if (rows.size() > count) {
            rows.sort(Comparator.comparing(row -> row.guess.result() != Guess.Result.WRONG));
        }
        return rows;
    }

    private static GuessRow of(Cursor cursor, String player, Guess guess) {
        Value used = guess.used();
        Value real = guess.real();
        List<AttributePath> wrong = guess.result() != Guess.Result.WRONG || used == null || real == null
                ? List.of()
                : cursor.peer().rules().inputMismatches(player, used, real).stream()
                        .map(mismatch -> Rules.withinInput(mismatch.path()))
                        .toList();
        return new GuessRow(
                guess.frame(),
                cursor.document().match().playerName(player),
                cursor.document().homeOf(player),
                guess,
                words(guess, wrong),
                guess.frame() == cursor.frame());
    }

    private static String words(Guess guess, List<AttributePath> wrong) {
        return switch (guess.result()) {
            case IN_TIME -> "in time: " + InputWords.of(guess.real(), wrong);
            case RIGHT -> "✓ " + InputWords.of(guess.used(), wrong);
            default ->
                wrong.isEmpty()
                        ? correction(guess, wrong)
                        : wrong.stream()
                                .map(field -> correction(guess, List.of(field)))
                                .collect(Collectors.joining(", "));
        };
    }

    /** "move N → E", with the field named once. */
    private static String correction(Guess guess, List<AttributePath> fields) {
        String used = InputWords.beside(guess.used(), guess.real(), fields);
        String real = InputWords.beside(guess.real(), guess.used(), fields);
        String name = used.substring(0, used.indexOf(' ') + 1);
        return used + " → " + (fields.size() == 1 && real.startsWith(name) ? real.substring(name.length()) : real);
    }

    /** In full, for a tooltip. */
    String describe() {
        return player + "\nused: " + ValueText.of(guess.used()) + "\nreal: " + ValueText.of(guess.real())
                + guess.cost()
                        .map(rollback -> "\nit cost a rollback over " + Words.frames(rollback.frames()))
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
        return guess.cost()
                .map(rollback -> "↺" + rollback.depth())
                .orElse(guess.result() == Guess.Result.WRONG ? "miss" : "");
    }

    List<String> cells() {
        return List.of(
                Long.toString(frame),
                player,
                guess.result().name().toLowerCase(Locale.ROOT).replace('_', ' '),
                whole(guess.used()),
                whole(guess.real()),
                late(),
                guess.cost().map(rollback -> Long.toString(rollback.depth())).orElse(""));
    }

    private static String whole(@Nullable Value input) {
        return input == null ? "" : ValueText.whole(input);
    }
}
