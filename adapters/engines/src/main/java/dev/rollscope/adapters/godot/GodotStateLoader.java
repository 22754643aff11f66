package dev.rollscope.adapters.godot;

import dev.rollscope.adapters.godot.container.GodotBlockReader;
import dev.rollscope.adapters.godot.container.GodotCompressedFile;
import dev.rollscope.adapters.godot.variant.GodotHashScope;
import dev.rollscope.adapters.godot.variant.GodotHashVerifier;
import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.adapters.godot.variant.GodotPathLookup;
import dev.rollscope.adapters.godot.variant.GodotRecordException;
import dev.rollscope.adapters.godot.variant.GodotVariantCursor;
import dev.rollscope.adapters.godot.variant.GodotVariantDecoder;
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
 * The states of one binary log, read again from their blocks on demand. The container has no checksum, so a state is
 * checked against its own {@code $} before it may show a difference. Thread-safe.
 */
final class GodotStateLoader {
    /** How many states on each side are asked whether recomputing the hash works for this game. */
    private static final int NEIGHBOURS_CHECKED = 4;

    private final GodotCompressedFile container;
    private final GodotLogDialect dialect;
    private final List<State> states = Collections.synchronizedList(new ArrayList<>());
    private volatile boolean checksHashes = true;

    GodotStateLoader(GodotCompressedFile container, GodotLogDialect dialect) {
        this.container = container;
        this.dialect = dialect;
    }

    /** For the indexing thread. */
    StateRef add(long position, int length, long digest) {
        State state = new State(states.size(), position, length, digest);
        states.add(state);
        return state;
    }

    /** For a log whose hashes are not the engine's. */
    void trustHashes() {
        checksHashes = false;
    }

    private final class State implements StateRef {
        private final int index;
        private final long position;
        private final int length;
        private final long digest;

        State(int index, long position, int length, long digest) {
            this.index = index;
            this.position = position;
            this.length = length;
            this.digest = digest;
        }

        @Override
        public Value read() throws UnreadableException {
            try {
                GodotVariantCursor cursor = load();
                int start = cursor.position();
                GodotHashVerifier hash = checksHashes ? GodotHashVerifier.of(cursor) : null;
                if (hash != null && isDamaged(hash)) {
                    throw new GodotRecordException("it does not match its own hash, as the states around it do");
                }
                cursor.rewind(start);
                return new GodotVariantDecoder(cursor, hash == null ? Set.of() : hash.exceptions())
                        .read(GodotHashScope.NODES, 0);
            } catch (IOException | GodotRecordException e) {
                throw unreadable(e);
            }
        }

        @Override
        public @Nullable Value read(AttributePath path) throws UnreadableException {
            try {
                return GodotPathLookup.find(load(), path);
            } catch (IOException | GodotRecordException e) {
                throw unreadable(e);
            }
        }

        @Override
        public long digest() {
            return digest;
        }

        @Override
        public int byteLength() {
            return length;
        }

        private int firstBlock() {
            return container.blockAt(position);
        }

        private int lastBlock() {
            return container.blockAt(position + length - 1);
        }

        private GodotVariantCursor load() throws IOException, GodotRecordException {
            int count = lastBlock() - firstBlock() + 1;
            byte[] bytes = new byte[count * container.blockBytes() + GodotBlockReader.SLACK];
            if (new GodotBlockReader(container).decompress(firstBlock(), count, bytes, 0) < count) {
                throw new GodotRecordException("the file has changed since it was opened");
            }
            GodotVariantCursor cursor = new GodotVariantCursor(dialect);
            cursor.reset(bytes, (int) (position - container.positionOf(firstBlock())), length);
            return cursor;
        }

        /**
         * Damage stays within a block, while a serializer with rules of its own fails from some tick on, perhaps the
         * very tick of a desync. So only a mismatch with matches around it counts as damage.
         */
        private boolean isDamaged(GodotHashVerifier hash) throws IOException, GodotRecordException {
            if (hash.result() != GodotHashVerifier.Result.DIFFERS) {
                return false;
            }
            List<GodotHashVerifier.Result> sides = List.of(verdictOfSide(-1, hash), verdictOfSide(1, hash));
            return sides.contains(GodotHashVerifier.Result.MATCHES)
                    && !sides.contains(GodotHashVerifier.Result.DIFFERS);
        }

        private GodotHashVerifier.Result verdictOfSide(int direction, GodotHashVerifier hash)
                throws IOException, GodotRecordException {
            GodotHashVerifier.Result side = GodotHashVerifier.Result.UNKNOWN;
            int asked = 0;
            for (int i = index + direction; i >= 0 && i < states.size() && asked < NEIGHBOURS_CHECKED; i += direction) {
                State other = states.get(i);
                if (other.lastBlock() < firstBlock() || other.firstBlock() > lastBlock()) {
                    asked++;
                    GodotHashVerifier.Result result =
                            GodotHashVerifier.of(other.load(), Set.of()).resultAsReferenceFor(hash);
                    if (result == GodotHashVerifier.Result.MATCHES) {
                        return result;
                    }
                    side = result == GodotHashVerifier.Result.DIFFERS ? result : side;
                }
            }
            return side;
        }

        private UnreadableException unreadable(Exception cause) {
            return new UnreadableException(container
                    .file()
                    .problem(
                            container.placeOf(position),
                            Problem.Severity.DAMAGE,
                            "a state cannot be read: " + cause.getMessage()));
        }
    }
}
