package dev.rollscope.plugins.network.replication;

import dev.rollscope.model.Event;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.network.PeerAddress;
import org.jspecify.annotations.Nullable;

/** One {@code sync} record of one peer, with the update that it turned out to carry. */
public final class ReplicationStep {
    private final int peer;
    private final Event.Sync logged;
    private final long frame;
    private final @Nullable PeerAddress other;
    private final Value key;
    /** The step that this one has its value from; none where the value starts, or its trail is lost. */
    @Nullable
    ReplicationStep source;
    /** The step at which the value starts, as far as the logs tell. */
    @Nullable
    ReplicationStep origin;

    /** For a send, whether anything of its batch is in the receiver's log. */
    boolean batchArrived;

    ReplicationStep(int peer, Event.Sync logged, long frame, @Nullable PeerAddress other) {
        this.peer = peer;
        this.logged = logged;
        this.frame = frame;
        this.other = other;
        key = keyOf(logged.value());
    }

    /** Two ends may print one number differently: 1 and 1.0, or a float at two lengths. */
    private static Value keyOf(Value value) {
        if (value instanceof Value.Real(double number)) {
            return number == Math.rint(number) && Math.abs(number) < 0x1p53
                    ? new Value.Int((long) number)
                    : new Value.Real((float) number);
        }
        return value;
    }

    public int peer() {
        return peer;
    }

    public Event.Sync logged() {
        return logged;
    }

    public Event.Sync.Op op() {
        return logged.op();
    }

    /** The logged frame or, while the peer replays frames long past, the newest that it knew of. */
    public long frame() {
        return frame;
    }

    /** Whom it was sent to or came from. */
    public @Nullable PeerAddress other() {
        return other;
    }

    public ReplicationStep origin() {
        return origin == null ? this : origin;
    }

    boolean batchArrived() {
        return batchArrived;
    }

    public Value key() {
        return key;
    }

    public boolean isArrival() {
        return op() == Event.Sync.Op.RECEIVE || op() == Event.Sync.Op.APPLY;
    }

    public boolean isSendTo(int receiver) {
        return op() == Event.Sync.Op.SEND && (other == null || other.is(receiver));
    }
}
