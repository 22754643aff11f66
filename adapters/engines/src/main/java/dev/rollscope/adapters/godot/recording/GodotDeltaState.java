package dev.rollscope.adapters.godot.recording;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/** A Delta Rollback state plus the events of its tick, which also change the game but are not covered by its hash.
 *
 * @param events by node path; null if their record may have been lost
 */
record GodotDeltaState(StateRef state, @Nullable StructValue events) implements StateRef {
    private static final String KEY = "$events";

    /** Leaves out the list of scripts under the empty path: the tick that has it depends on the peer's predictions. */
    static StateRef of(StateRef state, StructValue logged) {
        StructValue.Builder events = StructValue.builder();
        for (int at = 0; at < logged.size(); at++) {
            if (!logged.key(at).isEmpty()) {
                events.put(logged.key(at), logged.value(at));
            }
        }
        StructValue byNode = events.build();
        return byNode.size() == 0 ? state : new GodotDeltaState(state, byNode);
    }

    @Override
    public Value read() throws UnreadableException {
        StructValue.Builder whole = ((StructValue) state.read()).toBuilder();
        return (events == null ? whole.putLocal(KEY, Value.NULL) : whole.put(KEY, events)).build();
    }

    @Override
    public long digest() {
        return events == null
                ? NO_DIGEST
                : Hashing.komihash5_0()
                        .hashStream()
                        .putLong(state.digest())
                        .putString(JsonPrinter.text(events))
                        .getAsLong();
    }

    @Override
    public int byteLength() {
        return state.byteLength();
    }
}
