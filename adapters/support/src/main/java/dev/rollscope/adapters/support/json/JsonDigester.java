package dev.rollscope.adapters.support.json;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.adapters.support.json.JsonScanner.KeyWatch;
import dev.rollscope.adapters.support.text.FastByteSearch;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.adapters.support.text.ParsedBytesCache;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Digests the text of a JSON value, leaving out local and ignored members, in the same pass that finds its end. It
 * looks at keys only where a pattern could match. For one thread.
 */
public final class JsonDigester {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private final HashStream64 stream = HASHER.hashStream();
    private final KeyMatcher.Key root;
    private KeyMatcher.@Nullable Key lastWatched;
    private int digestedTo;
    private long digest = StateRef.NO_DIGEST;

    public JsonDigester(AttributePathPatternMatcher matcher) {
        root = KeyMatcher.root(matcher);
    }

    /** The digest of a patched state. */
    public static long chain(long base, long patch) {
        return usable(HASHER.hashLongLongToLong(base, patch));
    }

    /** Digests the value that starts at {@code from}, and returns its end. */
    public int walk(JsonScanner json, int from) throws MalformedTextException {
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

    private int value(JsonScanner json, int from, KeyMatcher.Key owner, KeyMatcher matcher, int depth)
            throws MalformedTextException {
        byte first = json.bytes()[from];
        if ((first != '{' && first != '[') || matcher.empty || depth >= Value.MAX_DEPTH) {
            return json.endOfValue(from);
        }
        if (matcher.initials.length > 0) {
            return json.endOfContainer(from, watchOf(matcher));
        }
        return first == '{'
                ? object(json, from, owner, matcher, depth + 1)
                : list(json, from, owner, matcher.anyElement(), depth + 1);
    }

    private int object(JsonScanner json, int from, KeyMatcher.Key owner, KeyMatcher matcher, int depth)
            throws MalformedTextException {
        KeyMatcher.Key previous = null;
        int at = json.first(from);
        while (at >= 0) {
            KeyMatcher.Key key = matcher.keyAfter(previous, owner, json, at);
            int value = json.skipSpace(at + key.length());
            int end = key.inner.covered ? leaveOutMember(json, at, value) : value(json, value, key, key.inner, depth);
            previous = key;
            at = json.next(end, '}');
        }
        return ~at;
    }

    private int list(JsonScanner json, int from, KeyMatcher.Key owner, KeyMatcher elements, int depth)
            throws MalformedTextException {
        if (elements.empty) {
            return json.endOfValue(from);
        }
        int at = json.first(from);
        while (at >= 0) {
            at = json.next(value(json, at, owner, elements, depth), ']');
        }
        return ~at;
    }

    /** Where a key's name alone decides, the nesting is not tracked and only keys with a matching initial are read. */
    private KeyWatch watchOf(KeyMatcher matcher) {
        return new KeyWatch(matcher.initials[0], matcher.initials[matcher.initials.length - 1], (json, quote) -> {
            KeyMatcher.Key key = matcher.keyAfter(lastWatched, root, json, quote);
            lastWatched = key;
            int value = json.skipSpace(quote + key.length());
            return key.inner.covered ? leaveOutMember(json, quote, value) : value;
        });
    }

    /** Drops a member with the comma before it, or after it if no member before is kept. Returns its value's end. */
    private int leaveOutMember(JsonScanner json, int key, int value) throws MalformedTextException {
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

    /** A position in the patterns, with a cache of where each key seen there leads. For one thread. */
    private static final class KeyMatcher {
        final boolean covered;
        final boolean empty;

        /** The one or two bytes that a matching key starts with, if its name decides at every depth; else empty. */
        final byte[] initials;

        private final AttributePathPatternMatcher matcher;
        private final IdentityHashMap<AttributePathPatternMatcher, KeyMatcher> shared;
        private final ParsedBytesCache<Key> keys = new ParsedBytesCache<>();
        private @Nullable KeyMatcher element;

        /** A key as written, up to its colon. Objects repeat their keys in order, so each remembers the next. */
        static final class Key {
            final KeyMatcher inner;

            private final KeyMatcher outer;
            private final byte[] text;
            private final long head;
            private @Nullable Key following;
            private @Nullable Key firstInside;

            private Key(KeyMatcher outer, KeyMatcher inner, byte[] text) {
                this.outer = outer;
                this.inner = inner;
                this.text = text;
                head = FastByteSearch.upTo(text, 0, Math.min(text.length, Long.BYTES));
            }

            int length() {
                return text.length;
            }

            private boolean isAt(byte[] bytes, int from) {
                int to = from + text.length;
                if (to > bytes.length) {
                    return false;
                }
                return text.length <= Long.BYTES
                        ? FastByteSearch.upTo(bytes, from, to) == head
                        : Arrays.equals(text, 0, text.length, bytes, from, to);
            }
        }

        private KeyMatcher(
                AttributePathPatternMatcher matcher, IdentityHashMap<AttributePathPatternMatcher, KeyMatcher> shared) {
            this.matcher = matcher;
            this.shared = shared;
            covered = matcher.covered();
            empty = matcher.isEmpty();
            int[] characters =
                    matcher.initialsAtAnyDepth().filter(all -> all.length <= 2).orElse(new int[0]);
            initials = new byte[characters.length];
            for (int i = 0; i < initials.length; i++) {
                initials[i] = Character.toString(characters[i]).getBytes(StandardCharsets.UTF_8)[0];
            }
        }

        /** A dummy key for the top-level value. */
        static Key root(AttributePathPatternMatcher matcher) {
            KeyMatcher top = new KeyMatcher(matcher, new IdentityHashMap<>());
            return new Key(top, top, new byte[0]);
        }

        /** The key at {@code from}, which comes after {@code previous} or else first in the value of {@code owner}. */
        Key keyAfter(@Nullable Key previous, Key owner, JsonScanner json, int from) throws MalformedTextException {
            Key expected = previous != null ? previous.following : owner.firstInside;
            if (expected != null && expected.outer.equals(this) && expected.isAt(json.bytes(), from)) {
                return expected;
            }
            Key key = lookUp(json, from);
            if (previous != null) {
                previous.following = key;
            } else {
                owner.firstInside = key;
            }
            return key;
        }

        KeyMatcher anyElement() {
            if (element == null) {
                element = matcherAt(matcher.anyElement());
            }
            return element;
        }

        private Key lookUp(JsonScanner json, int from) throws MalformedTextException {
            byte[] bytes = json.bytes();
            int keyEnd = json.endOfKey(from);
            int to = json.endOfColon(keyEnd);
            Key known = keys.find(bytes, from, to);
            if (known != null) {
                return known;
            }
            KeyMatcher inner = matcherAt(matcher.key(json.decodeKey(from, keyEnd)));
            return keys.put(bytes, from, to, new Key(this, inner, Arrays.copyOfRange(bytes, from, to)));
        }

        private KeyMatcher matcherAt(AttributePathPatternMatcher position) {
            return shared.computeIfAbsent(position, _ -> new KeyMatcher(position, shared));
        }
    }
}
