package dev.rollscope.adapters.support;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.PathMask;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Digests the text of a JSON value as if its masked object members had never been written, in the same pass that finds
 * its end. It looks at keys only where the mask could match. For one thread.
 */
public final class JsonDigester {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private final HashStream64 stream = HASHER.hashStream();
    private final MaskedKeys.Key root;
    private MaskedKeys.@Nullable Key lastWatched;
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
        if (mask.initials.length > 0) {
            return json.endOfContainer(from, watchOf(mask));
        }
        return first == '{'
                ? object(json, from, owner, mask, depth + 1)
                : list(json, from, owner, mask.anyElement(), depth + 1);
    }

    private int object(JsonScanner json, int from, MaskedKeys.Key owner, MaskedKeys mask, int depth)
            throws MalformedException {
        MaskedKeys.Key previous = null;
        int at = json.first(from);
        while (at >= 0) {
            MaskedKeys.Key key = mask.keyAfter(previous, owner, json, at);
            int value = json.skipSpace(at + key.length());
            int end = key.inner.covered ? leaveOutMember(json, at, value) : value(json, value, key, key.inner, depth);
            previous = key;
            at = json.next(end, '}');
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

    /** Where names alone decide, the structure need not be followed: only the keys that start like one are looked at. */
    private KeyWatch watchOf(MaskedKeys mask) {
        return new KeyWatch(mask.initials[0], mask.initials[mask.initials.length - 1], (json, quote) -> {
            MaskedKeys.Key key = mask.keyAfter(lastWatched, root, json, quote);
            lastWatched = key;
            int value = json.skipSpace(quote + key.length());
            return key.inner.covered ? leaveOutMember(json, quote, value) : value;
        });
    }

    /** One comma goes with the member: the one before it, unless nothing is kept there. Returns the end of its value. */
    private int leaveOutMember(JsonScanner json, int key, int value) throws MalformedException {
        int end = json.endOfValue(value);
        int before = json.backOverSpace(key) - 1;
        if (json.bytes()[before] == ',' && before >= digestedTo) {
            leaveOut(json, json.backOverSpace(before), end);
        } else {
            int next = json.next(end, '}');
            leaveOut(json, key, next >= 0 ? next : end);
        }
        return end;
    }

    private void leaveOut(JsonScanner json, int from, int to) {
        stream.putBytes(json.bytes(), digestedTo, from - digestedTo);
        digestedTo = to;
    }
}
