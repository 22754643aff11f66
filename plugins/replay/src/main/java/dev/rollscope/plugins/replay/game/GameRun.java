package dev.rollscope.plugins.replay.game;

import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Origin;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.plugins.replay.script.DetailPlan;
import dev.rollscope.plugins.replay.script.RunSetup;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * One finished run of the game.
 *
 * @param number from 1, in the order of starting
 * @param recording the game's log, with the script's inputs, predictions and restores added
 */
public record GameRun(int number, RunSetup setup, DetailPlan plan, Recording recording) {
    /** Runs are compared as peers of one match with this id. */
    private static final String MATCH_ID = "replay";

    /**
     * The recording as the log of a peer with this name and these settings, to compare with {@code other}. Two runs as
     * one player are marked as replays, since nothing in their states can be meant to differ.
     */
    public Recording as(String peer, StructValue meta, GameRun other) {
        RecordingHeader.Builder header = recording.header().toBuilder();
        boolean alike =
                setup.player().equals(other.setup.player()) && setup.settings().equals(other.setup.settings());
        header.role = alike ? RecordingHeader.Role.REPLAY : RecordingHeader.Role.CLIENT;
        header.match = MATCH_ID;
        header.peer = peer;
        header.meta = meta;
        return recording.with(header.build()).with(new Origin(peer, List.of(MATCH_ID, peer), number, 0, true));
    }

    public FrameRange frames() {
        return new FrameRange(recording.passes().frame(0), plan.lastFrame());
    }

    /** The size of its largest whole state, in bytes. */
    public long stateBytes() {
        RecordedPasses passes = recording.passes();
        return IntStream.range(0, passes.size())
                .mapToObj(passes::state)
                .filter(Objects::nonNull)
                .mapToLong(StateRef::byteLength)
                .max()
                .orElse(0);
    }
}
