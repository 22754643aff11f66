package dev.rollscope.model;

import dev.rollscope.model.value.Value;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Anything that a peer logged other than a pass or an input. An unknown time or cost is NaN. */
@PluginApi
public sealed interface Event {

    /** The peer restored the snapshot taken after {@code frame}. The hash and state are as read back afterwards. */
    record Restore(
            long frame,
            boolean fromServer,
            @Nullable Hash hash,
            @Nullable StateRef state,
            double timeMs,
            double costMicros)
            implements Event {}

    /** A state logged after its pass. {@code pass} counts from 1; without it, the frame's latest pass is meant. */
    record Snapshot(long frame, OptionalInt pass, StateRef state, PassDetails.@Nullable Ref probes) implements Event {
        public Snapshot(long frame, OptionalInt pass, StateRef state) {
            this(frame, pass, state, null);
        }
    }

    /**
     * The result that the engine itself confirmed for a frame, whichever pass produced it. If a recording has any
     * outcomes, only frames with one are settled.
     */
    record Outcome(long frame, @Nullable Hash hash, StateRef state) implements Event {}

    /** Records are missing here: the recorder dropped them, or the file is damaged. */
    record Gap() implements Event {}

    /** Something outside the simulation: stall, catch-up, disconnect, reconnect, ai-takeover, input-filled or other. */
    record Mark(
            String name,
            OptionalLong frame,
            double timeMs,
            @Nullable Value data) implements Event {
        /** The log has unknown fields, which were not read. The data lists their names. */
        public static final String UNREAD_FIELDS = "unread fields";

        /** This table has columns that no other peer's table has. The data lists their names. */
        public static final String OWN_COLUMNS = "columns of its own";

        /** The frame counter wrapped here, and later frames were renumbered. The data is the counter's period. */
        public static final String FRAME_WRAP = "frame counter wraps";
    }

    record Packet(
            double timeMs,
            boolean outgoing,
            String peer,
            long bytes,
            @Nullable String channel,
            OptionalLong sequence,
            @Nullable FrameRange frames,
            Fate fate)
            implements Event {
        public enum Fate {
            OK,
            LOST,
            LATE,
            DUPLICATE
        }
    }

    record Metric(OptionalLong frame, double timeMs, Map<String, Double> values) implements Event {}

    /** One step in replicating an attribute. */
    record Sync(
            long frame,
            double timeMs,
            Op op,
            String path,
            Value value,
            @Nullable String peer,
            OptionalLong batch,
            boolean full,
            OptionalLong bytes,
            @Nullable String owner)
            implements Event {
        /** The name of the mark that replaces a sync record which cannot be read. */
        public static final String UNREADABLE = "unreadable sync record";

        public enum Op {
            SET,
            SEND,
            RECEIVE,
            APPLY
        }
    }
}
