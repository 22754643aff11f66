package dev.rollscope.model;

import dev.rollscope.model.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The inputs that one pass used. They repeat a lot, so adapters share equal instances.
 *
 * @param tellsGuesses whether the log said which inputs were predicted, even if none was
 */
@PluginApi
public record Inputs(List<Used> players, boolean tellsGuesses) {
    public static final Inputs NONE = new Inputs(List.of(), false);

    /**
     * One player's input; the value is null where the log names the player but not the input.
     *
     * @param asLogged the value before a layout named its fields, which is what the game itself can read back
     */
    public record Used(
            String player,
            @Nullable Value value,
            boolean guessed,
            @Nullable Value asLogged) {
        public Used(String player, @Nullable Value value, boolean guessed) {
            this(player, value, guessed, value);
        }
    }

    public @Nullable Used of(String player) {
        for (Used used : players) {
            if (used.player.equals(player)) {
                return used;
            }
        }
        return null;
    }

    public boolean anyGuessed() {
        for (Used used : players) {
            if (used.guessed) {
                return true;
            }
        }
        return false;
    }
}
