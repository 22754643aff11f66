package dev.rollscope.adapters.godot.variant;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.adapters.godot.container.LittleEndianBytes;
import dev.rollscope.model.Hash;
import org.jspecify.annotations.Nullable;

/**
 * Digests the bytes of a state, leaving out its local keys, without decoding it. The logged hash is included, since it
 * may cover a key that only looks local. For one thread.
 */
public final class GodotStateDigester {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private final GodotVariantCursor cursor;
    private byte[] kept = new byte[0];
    private int keptLength;
    private int copiedTo;
    private @Nullable Hash loggedHash;

    public GodotStateDigester(GodotVariantCursor cursor) {
        this.cursor = cursor;
    }

    /** Moves past the state at the cursor, and returns its digest. */
    public long read() throws GodotRecordException {
        if (kept.length < cursor.remaining()) {
            kept = new byte[cursor.remaining() + cursor.remaining() / 2];
        }
        keptLength = 0;
        copiedTo = cursor.position();
        loggedHash = null;
        dictionary(GodotHashedKeyRules.NODES, 1);
        keepUpToCursor();
        return HASHER.hashLongLongToLong(
                HASHER.hashBytesToLong(kept, 0, keptLength), loggedHash instanceof Hash.Int(long hash) ? hash : 0);
    }

    /** The {@code $} of the state last read. */
    public @Nullable Hash loggedHash() {
        return loggedHash;
    }

    private void dictionary(GodotHashedKeyRules outer, int depth) throws GodotRecordException {
        int size = cursor.enter(cursor.word(), depth);
        int keptSizeAt = keptLength + cursor.position() - Integer.BYTES - copiedTo;
        int keptSize = size;
        GodotHashedKeyRules scope = outer;
        for (int i = 0; i < size; i++) {
            GodotHashedKeyRules.KeyRole role = scope.roleOfKey(cursor);
            if (role == GodotHashedKeyRules.KeyRole.LOCAL || role == GodotHashedKeyRules.KeyRole.HASH) {
                leaveOutMember(role);
                LittleEndianBytes.putInt(kept, keptSizeAt, --keptSize);
                continue;
            }
            scope = scope.after(role);
            cursor.skip();
            value(scope, depth + 1);
        }
    }

    /** Few nodes have local keys, so a node is first skipped whole and walked key by key only if it may have one. */
    private void value(GodotHashedKeyRules scope, int depth) throws GodotRecordException {
        int start = cursor.position();
        if (scope == GodotHashedKeyRules.NODES && !cursor.skip()) {
            return;
        }
        cursor.rewind(start);
        if (scope != GodotHashedKeyRules.PLAIN && cursor.peekType() == GodotVariantType.DICTIONARY) {
            dictionary(GodotHashedKeyRules.FILTERED, depth);
        } else {
            cursor.skip();
        }
    }

    private void leaveOutMember(GodotHashedKeyRules.KeyRole role) throws GodotRecordException {
        keepUpToCursor();
        cursor.skip();
        if (role == GodotHashedKeyRules.KeyRole.HASH && cursor.peekType() == GodotVariantType.INT) {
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
