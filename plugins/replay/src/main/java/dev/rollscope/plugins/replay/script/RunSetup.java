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
public record RunSetup(
        List<String> command,
        StructValue settings,
        LocalPlayers player,
        ReplayInputs inputs,
        RollbackSchedule rollbacks,
        @Nullable Join join) {

    /** The peer that the game plays as, and the JSON list of its players. */
    public record LocalPlayers(String peer, Value players) {}

    /**
     * A start from the snapshot that {@code donor} exports after {@code frame}.
     *
     * @param playedUntil the last frame before the peer dropped out, if it was in the match before
     */
    public record Join(long frame, OptionalLong playedUntil, RunSetup donor) {}

    /** From the first frame, with every input on time. */
    public RunSetup plain() {
        return withRollbacks(RollbackSchedule.NONE).withJoin(null);
    }

    public boolean isPlain() {
        return equals(plain());
    }

    public RunSetup withCommand(List<String> other) {
        return new RunSetup(other, settings, player, inputs, rollbacks, join);
    }

    public RunSetup withSettings(StructValue other) {
        return new RunSetup(command, other, player, inputs, rollbacks, join);
    }

    public RunSetup withPlayer(LocalPlayers other) {
        return new RunSetup(command, settings, other, inputs, rollbacks, join);
    }

    public RunSetup withInputs(ReplayInputs other) {
        return new RunSetup(command, settings, player, other, rollbacks, join);
    }

    public RunSetup withRollbacks(RollbackSchedule other) {
        return new RunSetup(command, settings, player, inputs, other, join);
    }

    public RunSetup withJoin(@Nullable Join other) {
        return new RunSetup(command, settings, player, inputs, rollbacks, other);
    }
}
