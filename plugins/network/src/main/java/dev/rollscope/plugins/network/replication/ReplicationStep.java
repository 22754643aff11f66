package dev.rollscope.plugins.network.replication;

import dev.rollscope.model.Event;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.network.PeerLinkEndpoint;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One {@code sync} record of one peer: a set, send, receive or apply of an attribute, linked to where its value came
 * from.
 */
public final class ReplicationStep {
    /** Identifies a message. It includes the frame, because batch numbers may restart. */
    public record Batch(int sender, @Nullable PeerLinkEndpoint to, long frame, OptionalLong number) {}

    private final int peer;
    private final Event.Sync logged;
    private final long frame;
    private final @Nullable PeerLinkEndpoint other;
    private final Value key;
    /** The step that this one got its value from. Null if the value starts here, or cannot be traced. */
    @Nullable
    ReplicationStep source;
    /** The first step in the chain of sources. */
    @Nullable
    ReplicationStep origin;

    /** For a send: whether the receiver logged any value of the same batch. */
    boolean batchArrived;

    ReplicationStep(int peer, Event.Sync logged, long frame, @Nullable PeerLinkEndpoint other) {
        this.peer = peer;
        this.logged = logged;
        this.frame = frame;
        this.other = other;
        key = keyOf(logged.value());
    }

    /**
     * The value in a form to match on. Peers may print the same number differently: 1 and 1.0, or a float with more
     * digits.
     */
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

    /** The logged frame or, while the peer is catching up on old frames, the newest frame that it knew of. */
    public long frame() {
        return frame;
    }

    /** The peer that it was sent to or came from. */
    public @Nullable PeerLinkEndpoint other() {
        return other;
    }

    public ReplicationStep origin() {
        return origin == null ? this : origin;
    }

    /** The batch of a send. */
    public Batch batch() {
        return new Batch(peer, other, frame, logged.batch());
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
