package dev.rollscope.adapters.godot;

import dev.rollscope.adapters.godot.container.GodotBlockReader;
import dev.rollscope.adapters.godot.container.GodotCompressedFile;
import dev.rollscope.adapters.godot.variant.GodotAttributeLookup;
import dev.rollscope.adapters.godot.variant.GodotHashVerifier;
import dev.rollscope.adapters.godot.variant.GodotHashVerifier.Result;
import dev.rollscope.adapters.godot.variant.GodotHashedKeyRules;
import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.adapters.godot.variant.GodotRecordException;
import dev.rollscope.adapters.godot.variant.GodotVariantCursor;
import dev.rollscope.adapters.godot.variant.GodotVariantDecoder;
import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the states of one binary log from disk on demand. The file has no checksum, so each state is verified against
 * its own hash, {@code $}, to keep damage from showing as a desync. Thread-safe.
 */
final class GodotStateLoader {
    /** How many states before and after a mismatch are checked, to see whether this game's hashes can be recomputed. */
    private static final int NEIGHBOURS_CHECKED = 4;

    private final GodotCompressedFile container;
    private final GodotLogDialect dialect;
    private final List<State> states = Collections.synchronizedList(new ArrayList<>());
    private volatile boolean checksHashes = true;

    GodotStateLoader(GodotCompressedFile container, GodotLogDialect dialect) {
        this.container = container;
        this.dialect = dialect;
    }

    /** Only the indexing thread calls this. */
    StateRef add(long position, int length, long digest) {
        State state = new State(this, states.size(), position, length, digest);
        states.add(state);
        return state;
    }

    /** Turns verification off, for a log whose hashes are not computed the engine's way. */
    void trustHashes() {
        checksHashes = false;
    }

    private record State(GodotStateLoader loader, int index, long position, int byteLength, long digest)
            implements StateRef {
        @Override
        public Value read() throws UnreadableException {
            try {
                return loader.decode(this);
            } catch (IOException | GodotRecordException e) {
                throw loader.unreadable(this, e);
            }
        }

        @Override
        public @Nullable Value read(AttributePath path) throws UnreadableException {
            try {
                return new GodotAttributeLookup(loader.load(this)).find(path);
            } catch (IOException | GodotRecordException e) {
                throw loader.unreadable(this, e);
            }
        }
    }

    private Value decode(State state) throws IOException, GodotRecordException {
        GodotVariantCursor cursor = load(state);
        int start = cursor.position();
        GodotHashVerifier hash = checksHashes ? GodotHashVerifier.of(cursor) : null;
        if (hash != null && hash.result() == Result.DIFFERS && neighboursMatch(state, hash)) {
            throw new GodotRecordException("it does not match its own hash, although the states around it do");
        }
        cursor.rewind(start);
        Set<String> exceptions = hash == null ? Set.of() : hash.exceptions();
        return new GodotVariantDecoder(cursor, exceptions).read(GodotHashedKeyRules.NODES, 0);
    }

    private int firstBlock(State state) {
        return container.blockAt(state.position);
    }

    private int lastBlock(State state) {
        return container.blockAt(state.position + state.byteLength - 1);
    }

    private GodotVariantCursor load(State state) throws IOException, GodotRecordException {
        int first = firstBlock(state);
        int count = lastBlock(state) - first + 1;
        byte[] bytes = new byte[count * container.blockBytes() + GodotBlockReader.SLACK];
        if (new GodotBlockReader(container).decompress(first, count, bytes, 0) < count) {
            throw new GodotRecordException(LogLineRange.CHANGED);
        }
        GodotVariantCursor cursor = new GodotVariantCursor(dialect);
        cursor.reset(bytes, (int) (state.position - container.positionOf(first)), state.byteLength);
        return cursor;
    }

    /**
     * A wrong hash is damage only if the states in nearby blocks match theirs. Damage stays within a block, whereas a
     * game's own serializer makes every hash wrong from some tick on, which may be the very tick of a desync.
     */
    private boolean neighboursMatch(State state, GodotHashVerifier hash) throws IOException, GodotRecordException {
        List<Result> results = List.of(checkNeighbours(state, -1, hash), checkNeighbours(state, 1, hash));
        return results.contains(Result.MATCHES) && !results.contains(Result.DIFFERS);
    }

    private Result checkNeighbours(State state, int step, GodotHashVerifier hash)
            throws IOException, GodotRecordException {
        Result overall = Result.UNKNOWN;
        int checked = 0;
        for (int i = state.index + step; i >= 0 && i < states.size() && checked < NEIGHBOURS_CHECKED; i += step) {
            State other = states.get(i);
            if (lastBlock(other) < firstBlock(state) || firstBlock(other) > lastBlock(state)) {
                checked++;
                Result result = GodotHashVerifier.of(load(other), Set.of()).resultAsReferenceFor(hash);
                if (result == Result.MATCHES) {
                    return result;
                }
                overall = result == Result.DIFFERS ? result : overall;
            }
        }
        return overall;
    }

    private UnreadableException unreadable(State state, Exception cause) {
        String message = "a state cannot be read: " + cause.getMessage();
        Problem.Place place = container.placeOf(state.position);
        return new UnreadableException(container.file().problem(place, Problem.Severity.DAMAGE, message));
    }
}
