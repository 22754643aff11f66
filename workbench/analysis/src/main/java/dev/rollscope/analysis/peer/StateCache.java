package dev.rollscope.analysis.peer;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.cache.BoundedCache;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.JsonMergePatch;
import dev.rollscope.model.value.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Decodes states on demand and remembers the recent ones within a byte budget. A patched state is built from the
 * nearest remembered ancestor, so walking forward costs one patch a frame; checkpoints bound the cost of a jump.
 * Thread-safe.
 */
@PluginApi
public final class StateCache {
    private static final int DECODED_BYTES_PER_BYTE = 6;
    private static final int CHECKPOINT_INTERVAL = 128;
    private static final long MAX_BUDGET = 256L << 20;

    /** Kept whatever their size, or a walk through huge patched states would start over on every frame. */
    private static final int ALWAYS_KEPT = 4;

    private sealed interface Entry {
        long bytes();
    }

    private record Decoded(Value value, long bytes, int patches) implements Entry {}

    private record Failed(UnreadableException cause, long bytes) implements Entry {}

    private final BoundedCache<StateRef, Entry> recent;
    private final BoundedCache<StateRef, Entry> checkpoints;

    public StateCache() {
        this(Math.min(MAX_BUDGET, Runtime.getRuntime().maxMemory() / 4));
    }

    public StateCache(long budgetBytes) {
        recent = new BoundedCache<>(budgetBytes / 4, ALWAYS_KEPT);
        checkpoints = new BoundedCache<>(budgetBytes - budgetBytes / 4, ALWAYS_KEPT);
    }

    public Value get(StateRef state) throws UnreadableException {
        Deque<StateRef> pending = new ArrayDeque<>();
        Entry entry = null;
        for (StateRef link = state; link != null; link = link.base()) {
            entry = find(link);
            if (entry != null) {
                break;
            }
            pending.push(link);
        }
        for (StateRef link : pending) {
            entry = build(link, entry);
            if (entry instanceof Decoded step && step.patches > 0 && step.patches % CHECKPOINT_INTERVAL == 0) {
                checkpoints.add(link, entry, entry.bytes());
            }
        }
        recent.add(state, requireNonNull(entry), entry.bytes());
        return switch (entry) {
            case Decoded decoded -> decoded.value;
            case Failed failed -> throw failed.cause;
        };
    }

    /** One value of a state, without decoding the rest where the adapter can skip it. */
    public @Nullable Value get(StateRef state, AttributePath path) throws UnreadableException {
        return state.base() == null ? state.read(path) : path.in(get(state));
    }

    private @Nullable Entry find(StateRef state) {
        Entry entry = recent.find(state);
        return entry != null ? entry : checkpoints.find(state);
    }

    private static Entry build(StateRef link, @Nullable Entry base) {
        long bytes = 256 + (long) DECODED_BYTES_PER_BYTE * link.byteLength();
        try {
            return switch (base) {
                case null -> new Decoded(link.read(), bytes, 0);
                case Decoded before ->
                    new Decoded(
                            JsonMergePatch.apply(before.value, link.read()),
                            Math.max(bytes, before.bytes),
                            before.patches + 1);
                case Failed failed -> failed;
            };
        } catch (UnreadableException e) {
            return new Failed(e, bytes);
        }
    }
}
