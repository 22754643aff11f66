package dev.rollscope.adapters.godot;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.model.Hash;
import org.jspecify.annotations.Nullable;

/**
 * Digests an encoded state as it would be encoded without its local keys, building no value. Its hash counts, since it
 * may cover a key that only looks local. For one thread.
 */
final class StateDigest {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private final VariantCursor cursor;
    private byte[] kept = new byte[0];
    private int keptLength;
    private int copiedTo;
    private @Nullable Hash loggedHash;

    StateDigest(VariantCursor cursor) {
        this.cursor = cursor;
    }

    /** Passes over the Dictionary at the cursor. */
    long read() throws BadRecordException {
        if (kept.length < cursor.remaining()) {
            kept = new byte[cursor.remaining() + cursor.remaining() / 2];
        }
        keptLength = 0;
        copiedTo = cursor.position();
        loggedHash = null;
        dictionary(Scope.NODES, 1);
        keepUpToCursor();
        return HASHER.hashLongLongToLong(
                HASHER.hashBytesToLong(kept, 0, keptLength), loggedHash instanceof Hash.Int(long hash) ? hash : 0);
    }

    /** The {@code $} of the state last read. */
    @Nullable
    Hash loggedHash() {
        return loggedHash;
    }

    private void dictionary(Scope outer, int depth) throws BadRecordException {
        int size = cursor.enter(cursor.word(), depth);
        int keptSizeAt = keptLength + cursor.position() - Integer.BYTES - copiedTo;
        int keptSize = size;
        Scope scope = outer;
        for (int i = 0; i < size; i++) {
            Scope.Role role = scope.roleOfKey(cursor);
            if (role == Scope.Role.LOCAL || role == Scope.Role.HASH) {
                leaveOutMember(role);
                LittleEndian.putInt(kept, keptSizeAt, --keptSize);
                continue;
            }
            scope = scope.after(role);
            cursor.skip();
            value(scope, depth + 1);
        }
    }

    /** Few nodes have local keys, so a node is first skipped whole and walked key by key only if it may have one. */
    private void value(Scope scope, int depth) throws BadRecordException {
        int start = cursor.position();
        if (scope == Scope.NODES && !cursor.skip()) {
            return;
        }
        cursor.rewind(start);
        if (scope != Scope.PLAIN && cursor.peekType() == VariantType.DICTIONARY) {
            dictionary(Scope.FILTERED, depth);
        } else {
            cursor.skip();
        }
    }

    private void leaveOutMember(Scope.Role role) throws BadRecordException {
        keepUpToCursor();
        cursor.skip();
        if (role == Scope.Role.HASH && cursor.peekType() == VariantType.INT) {
            loggedHash = new Hash.Int(cursor.integer(cursor.word()));
        } else {
            cursor.skip();
        }
        copiedTo = cursor.position();
    }

    private void keepUpToCursor() {
        int length = cursor.position() - copiedTo;
        System.arraycopy(cursor.bytes(), copiedTo, kept, keptLength, length);
        keptLength += length;
    }
}
