package dev.rollscope.adapters.godot;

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
final class BinaryStates {
    /** How many states on each side are asked whether recomputing the hash works for this game. */
    private static final int WITNESSES = 4;

    private final Container container;
    private final Dialect dialect;
    private final List<State> states = Collections.synchronizedList(new ArrayList<>());
    private volatile boolean checksHashes = true;

    BinaryStates(Container container, Dialect dialect) {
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
                VariantCursor cursor = load();
                int start = cursor.position();
                EngineHash hash = checksHashes ? EngineHash.of(cursor) : null;
                if (hash != null && isDamaged(hash)) {
                    throw new BadRecordException("it does not match its own hash, as the states around it do");
                }
                cursor.rewind(start);
                return new VariantDecoder(cursor, hash == null ? Set.of() : hash.exceptions()).read(Scope.NODES, 0);
            } catch (IOException | BadRecordException e) {
                throw unreadable(e);
            }
        }

        @Override
        public @Nullable Value read(AttributePath path) throws UnreadableException {
            try {
                return VariantLookup.find(load(), path);
            } catch (IOException | BadRecordException e) {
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

        private VariantCursor load() throws IOException, BadRecordException {
            int count = lastBlock() - firstBlock() + 1;
            byte[] bytes = new byte[count * container.blockBytes() + BlockReader.SLACK];
            if (new BlockReader(container).expand(firstBlock(), count, bytes, 0) < count) {
                throw new BadRecordException("the file has changed since it was opened");
            }
            VariantCursor cursor = new VariantCursor(dialect);
            cursor.point(bytes, (int) (position - container.positionOf(firstBlock())), length);
            return cursor;
        }

        /**
         * Damage stays within a block, while a serializer with rules of its own fails from some tick on, perhaps the
         * very tick of a desync. So only a mismatch with matches around it counts as damage.
         */
        private boolean isDamaged(EngineHash hash) throws IOException, BadRecordException {
            if (hash.verdict() != EngineHash.Verdict.DIFFERS) {
                return false;
            }
            List<EngineHash.Verdict> sides = List.of(verdictOfSide(-1, hash), verdictOfSide(1, hash));
            return sides.contains(EngineHash.Verdict.MATCHES) && !sides.contains(EngineHash.Verdict.DIFFERS);
        }

        private EngineHash.Verdict verdictOfSide(int direction, EngineHash hash)
                throws IOException, BadRecordException {
            EngineHash.Verdict side = EngineHash.Verdict.UNKNOWN;
            int asked = 0;
            for (int i = index + direction; i >= 0 && i < states.size() && asked < WITNESSES; i += direction) {
                State other = states.get(i);
                if (other.lastBlock() < firstBlock() || other.firstBlock() > lastBlock()) {
                    asked++;
                    EngineHash.Verdict verdict =
                            EngineHash.of(other.load(), Set.of()).asWitnessFor(hash);
                    if (verdict == EngineHash.Verdict.MATCHES) {
                        return verdict;
                    }
                    side = verdict == EngineHash.Verdict.DIFFERS ? verdict : side;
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
