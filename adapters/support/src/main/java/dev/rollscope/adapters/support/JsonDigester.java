package dev.rollscope.adapters.support;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.PathMask;
import dev.rollscope.model.value.Value;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Digests the text of a JSON value as if its masked object members had never been written, in the same pass that finds
 * its end. It looks at keys only where the mask could match. For one thread.
 */
public final class JsonDigester {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private final HashStream64 stream = HASHER.hashStream();
    private final IdentityHashMap<PathMask, Place> places = new IdentityHashMap<>();
    private final Place root;
    private int digestedTo;
    private long digest = StateRef.NO_DIGEST;

    /** A position in the mask, and where the keys seen there lead. */
    private static final class Place {
        final PathMask mask;
        final boolean covered;
        final boolean empty;
        final BytesCache<Place> members = new BytesCache<>();

        @Nullable
        Place element;

        Place(PathMask mask) {
            this.mask = mask;
            covered = mask.covered();
            empty = mask.isEmpty();
        }
    }

    public JsonDigester(PathMask mask) {
        root = place(mask);
    }

    /** The digest of a patched state. */
    public static long chain(long base, long patch) {
        return usable(HASHER.hashLongLongToLong(base, patch));
    }

    /** Digests the value that starts at {@code from}, and returns its end. */
    public int walk(JsonScanner json, int from) throws MalformedException {
        stream.reset();
        digestedTo = from;
        int end = value(json, from, root, 0);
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

    private int value(JsonScanner json, int from, Place place, int depth) throws MalformedException {
        byte first = json.bytes()[from];
        if ((first != '{' && first != '[') || place.empty || depth >= Value.MAX_DEPTH) {
            return json.endOfValue(from);
        }
        return first == '{' ? object(json, from, place, depth + 1) : list(json, from, place, depth + 1);
    }

    private int object(JsonScanner json, int from, Place place, int depth) throws MalformedException {
        boolean keptAny = false;
        int previousEnd = from;
        int key = json.first(from);
        while (key >= 0) {
            int keyEnd = json.endOfKey(key);
            int value = json.valueAfter(keyEnd);
            Place inner = member(json, key, keyEnd, place);
            int end = inner.covered ? json.endOfValue(value) : value(json, value, inner, depth);
            int next = json.next(end, '}');
            // One comma goes with the member: the one before it, unless nothing is kept there.
            if (!inner.covered) {
                keptAny = true;
            } else if (keptAny) {
                leaveOut(json, previousEnd, end);
            } else {
                leaveOut(json, key, next >= 0 ? next : end);
            }
            previousEnd = end;
            key = next;
        }
        return ~key;
    }

    private int list(JsonScanner json, int from, Place place, int depth) throws MalformedException {
        Place inner = place.element;
        if (inner == null) {
            inner = place(place.mask.anyElement());
            place.element = inner;
        }
        if (inner.empty) {
            return json.endOfValue(from);
        }
        int element = json.first(from);
        while (element >= 0) {
            element = json.next(value(json, element, inner, depth), ']');
        }
        return ~element;
    }

    private Place member(JsonScanner json, int key, int keyEnd, Place outer) throws MalformedException {
        Place known = outer.members.find(json.bytes(), key + 1, keyEnd - 1);
        if (known != null) {
            return known;
        }
        Place inner = place(outer.mask.key(json.decodeKey(key, keyEnd)));
        return outer.members.put(json.bytes(), key + 1, keyEnd - 1, inner);
    }

    private Place place(PathMask mask) {
        return places.computeIfAbsent(mask, Place::new);
    }

    private void leaveOut(JsonScanner json, int from, int to) {
        stream.putBytes(json.bytes(), digestedTo, from - digestedTo);
        digestedTo = to;
    }
}
