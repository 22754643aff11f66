package dev.rollscope.adapters.support;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.PathMask;
import dev.rollscope.model.value.Value;

/**
 * Digests the text of a JSON value as if its masked object members had never been written, in the same pass that finds
 * its end. It looks at keys only where the mask could match. For one thread.
 */
public final class JsonDigester {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private final HashStream64 stream = HASHER.hashStream();
    private final MaskedKeys.Key root;
    private int digestedTo;
    private long digest = StateRef.NO_DIGEST;

    public JsonDigester(PathMask mask) {
        root = MaskedKeys.root(mask);
    }

    /** The digest of a patched state. */
    public static long chain(long base, long patch) {
        return usable(HASHER.hashLongLongToLong(base, patch));
    }

    /** Digests the value that starts at {@code from}, and returns its end. */
    public int walk(JsonScanner json, int from) throws MalformedException {
        stream.reset();
        digestedTo = from;
        int end = value(json, from, root, root.inner, 0);
        leaveOut(json, end, end);
        digest = usable(stream.getAsLong());
        return end;
    }

    /** Of the last value walked. */
    public long digest() {
        return digest;
    }

    private static long usable(long digest) {
        return digest == StateRef.NO_DIGEST ? ~digest : digest;
    }

    private int value(JsonScanner json, int from, MaskedKeys.Key owner, MaskedKeys mask, int depth)
            throws MalformedException {
        byte first = json.bytes()[from];
        if ((first != '{' && first != '[') || mask.empty || depth >= Value.MAX_DEPTH) {
            return json.endOfValue(from);
        }
        return first == '{'
                ? object(json, from, owner, mask, depth + 1)
                : list(json, from, owner, mask.anyElement(), depth + 1);
    }

    private int object(JsonScanner json, int from, MaskedKeys.Key owner, MaskedKeys mask, int depth)
            throws MalformedException {
        boolean keptAny = false;
        MaskedKeys.Key previous = null;
        int previousEnd = from;
        int at = json.first(from);
        while (at >= 0) {
            MaskedKeys.Key key = mask.keyAfter(previous, owner, json, at);
            int value = json.skipSpace(at + key.length());
            int end = key.inner.covered ? json.endOfValue(value) : value(json, value, key, key.inner, depth);
            int next = json.next(end, '}');
            // One comma goes with the member: the one before it, unless nothing is kept there.
            if (!key.inner.covered) {
                keptAny = true;
            } else if (keptAny) {
                leaveOut(json, previousEnd, end);
            } else {
                leaveOut(json, at, next >= 0 ? next : end);
            }
            previous = key;
            previousEnd = end;
            at = next;
        }
        return ~at;
    }

    private int list(JsonScanner json, int from, MaskedKeys.Key owner, MaskedKeys elements, int depth)
            throws MalformedException {
        if (elements.empty) {
            return json.endOfValue(from);
        }
        int at = json.first(from);
        while (at >= 0) {
            at = json.next(value(json, at, owner, elements, depth), ']');
        }
        return ~at;
    }

    private void leaveOut(JsonScanner json, int from, int to) {
        stream.putBytes(json.bytes(), digestedTo, from - digestedTo);
        digestedTo = to;
    }
}
