package dev.rollscope.model;

import dev.rollscope.model.value.Value;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Whatever a peer recorded between its passes, inputs aside. An unknown time or cost is NaN. */
public sealed interface Event {

    /** The peer loaded the state after {@code frame}; the hash and state are as read back after loading. */
    record Restore(
            long frame,
            boolean fromServer,
            @Nullable Hash hash,
            @Nullable StateRef state,
            double timeMs,
            double costMicros)
            implements Event {}

    /** A state written late, of the given pass of the frame (from 1) or else of its newest so far. */
    record Snapshot(long frame, OptionalInt pass, StateRef state) implements Event {}

    /**
     * The result that the engine itself declared final for a frame, whichever pass produced it. In a recording that has
     * these, no other frame is settled.
     */
    record Outcome(long frame, @Nullable Hash hash, StateRef state) implements Event {}

    /** Records are missing here: the recorder dropped them, or the file is damaged. */
    record Gap() implements Event {}

    /** Something outside the simulation. Known names: stall, catch-up, disconnect, reconnect, ai-takeover, input-filled. */
    record Mark(
            String name,
            OptionalLong frame,
            double timeMs,
            @Nullable Value data) implements Event {
        /** The log has fields of its own beside its inputs, which the data names and which were not read. */
        public static final String UNREAD_FIELDS = "unread fields";

        /** The table has columns that no other has, which the data names. */
        public static final String OWN_COLUMNS = "columns of its own";

        /** The log's frame counter wrapped here, and the frames go on counting. The data is the counter's period. */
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
        /** The name of the mark that stands for a step which was logged but cannot be read. */
        public static final String UNREADABLE = "unreadable sync record";

        public enum Op {
            SET,
            SEND,
            RECEIVE,
            APPLY
        }
    }
}
