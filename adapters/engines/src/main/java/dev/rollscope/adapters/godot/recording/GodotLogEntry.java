package dev.rollscope.adapters.godot.recording;

import dev.rollscope.model.Hash;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.StructValue;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One record of a log, binary or JSON. A peer's name is its id in decimal. */
public sealed interface GodotLogEntry {
    int MAX_PEERS = 256;
    /** The log's header. */
    record Start(String peer, StructValue matchInfo) implements GodotLogEntry {}

    /** The confirmed state of a tick. */
    record State(long tick, @Nullable Hash hash, StateRef state) implements GodotLogEntry {}

    /** Every player's real input for a tick, by peer. */
    record Input(long tick, StructValue players) implements GodotLogEntry {}

    /** What the addon calls a frame: a physics step (which has a {@code tick}), a render step, or the wait between. */
    record Frame(
            double timeMs,
            List<PerPeer> ticksReceived,
            @Nullable Tick tick,
            @Nullable String fatalError) implements GodotLogEntry {}

    /** Records were lost here. */
    record Gap() implements GodotLogEntry {}

    /** Delta Rollback's record of what happened in a tick besides its state. */
    record DeltaEvent(long tick, StructValue byNode) implements GodotLogEntry {}

    record Unknown() implements GodotLogEntry {}

    /**
     * A physics step: any rollback, and then the tick {@code number} if it {@code ran}.
     *
     * @param inputTick the tick for which local input was taken
     * @param timings milliseconds by name
     */
    record Tick(
            long number,
            boolean ran,
            int rollback,
            OptionalLong inputTick,
            OptionalLong confirmed,
            @Nullable Skip skip,
            StructValue timings,
            List<Lag> lags,
            List<PerPeer> messageSizes) {}

    record Skip(String reason, @Nullable String message) {}

    /** The local lag is how many ticks of that peer's input are missing here; the remote lag is what it reported. */
    record Lag(String peer, long local, long remote) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared, and unboxed because every frame has some.
    record PerPeer(String peer, long[] numbers) {}
}
