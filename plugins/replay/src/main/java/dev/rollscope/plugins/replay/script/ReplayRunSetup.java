package dev.rollscope.plugins.replay.script;

import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The six parts that a run of the game is made of. Equal setups must give equal results.
 *
 * @param command the build
 * @param settings the header's {@code meta}
 */
public record ReplayRunSetup(
        List<String> command,
        StructValue settings,
        LocalPlayers player,
        ReplayInputs inputs,
        ReplayRollbackSchedule rollbacks,
        @Nullable Join join) {

    /** The peer that the game plays as, and the JSON list of its players. */
    public record LocalPlayers(String peer, Value players) {}

    /**
     * A start from the snapshot that {@code donor} exports after {@code frame}.
     *
     * @param playedUntil the last frame before the peer dropped out, if it was in the match before
     */
    public record Join(long frame, OptionalLong playedUntil, ReplayRunSetup donor) {}

    /** From the first frame, with every input on time. */
    public ReplayRunSetup plain() {
        return withRollbacks(ReplayRollbackSchedule.NONE).withJoin(null);
    }

    public boolean hasRollbacks() {
        return !rollbacks.equals(ReplayRollbackSchedule.NONE);
    }

    public boolean isPlain() {
        return equals(plain());
    }

    public ReplayRunSetup withCommand(List<String> other) {
        return new ReplayRunSetup(other, settings, player, inputs, rollbacks, join);
    }

    public ReplayRunSetup withSettings(StructValue other) {
        return new ReplayRunSetup(command, other, player, inputs, rollbacks, join);
    }

    public ReplayRunSetup withPlayer(LocalPlayers other) {
        return new ReplayRunSetup(command, settings, other, inputs, rollbacks, join);
    }

    public ReplayRunSetup withInputs(ReplayInputs other) {
        return new ReplayRunSetup(command, settings, player, other, rollbacks, join);
    }

    public ReplayRunSetup withRollbacks(ReplayRollbackSchedule other) {
        return new ReplayRunSetup(command, settings, player, inputs, other, join);
    }

    public ReplayRunSetup withJoin(@Nullable Join other) {
        return new ReplayRunSetup(command, settings, player, inputs, rollbacks, other);
    }
}
