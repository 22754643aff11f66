package dev.rollscope.adapters.support;

import dev.rollscope.model.value.PathMask;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** A position in a mask, and where the keys that JSON has shown there lead. For one thread. */
final class MaskedKeys {
    final boolean covered;
    final boolean empty;

    /** The one or two bytes that a covered key starts with, if its name decides at every depth; else none. */
    final byte[] initials;

    private final PathMask mask;
    private final IdentityHashMap<PathMask, MaskedKeys> family;
    private final BytesCache<Key> keys = new BytesCache<>();
    private @Nullable MaskedKeys element;

    /** A key as it is written, up to its colon. Objects repeat their keys in order, so each remembers what came next. */
    static final class Key {
        final MaskedKeys inner;

        private final MaskedKeys outer;
        private final byte[] text;
        private final long head;
        private @Nullable Key following;
        private @Nullable Key firstInside;

        private Key(MaskedKeys outer, MaskedKeys inner, byte[] text) {
            this.outer = outer;
            this.inner = inner;
            this.text = text;
            head = Words.upTo(text, 0, Math.min(text.length, Long.BYTES));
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
                    ? Words.upTo(bytes, from, to) == head
                    : Arrays.equals(text, 0, text.length, bytes, from, to);
        }
    }

    private MaskedKeys(PathMask mask, IdentityHashMap<PathMask, MaskedKeys> family) {
        this.mask = mask;
        this.family = family;
        covered = mask.covered();
        empty = mask.isEmpty();
        int[] characters =
                mask.initialsAtAnyDepth().filter(all -> all.length <= 2).orElse(new int[0]);
        initials = new byte[characters.length];
        for (int i = 0; i < initials.length; i++) {
            initials[i] = Character.toString(characters[i]).getBytes(StandardCharsets.UTF_8)[0];
        }
    }

    /** Stands for the key of a whole value. */
    static Key root(PathMask mask) {
        MaskedKeys top = new MaskedKeys(mask, new IdentityHashMap<>());
        return new Key(top, top, new byte[0]);
    }

    /** The key at {@code from}, which comes after {@code previous} or else first in the value of {@code owner}. */
    Key keyAfter(@Nullable Key previous, Key owner, JsonScanner json, int from) throws MalformedException {
        Key guess = previous != null ? previous.following : owner.firstInside;
        if (guess != null && guess.outer.equals(this) && guess.isAt(json.bytes(), from)) {
            return guess;
        }
        Key key = lookUp(json, from);
        if (previous != null) {
            previous.following = key;
        } else {
            owner.firstInside = key;
        }
        return key;
    }

    MaskedKeys anyElement() {
        if (element == null) {
            element = relative(mask.anyElement());
        }
        return element;
    }

    private Key lookUp(JsonScanner json, int from) throws MalformedException {
        byte[] bytes = json.bytes();
        int keyEnd = json.endOfKey(from);
        int to = json.endOfColon(keyEnd);
        Key known = keys.find(bytes, from, to);
        if (known != null) {
            return known;
        }
        MaskedKeys inner = relative(mask.key(json.decodeKey(from, keyEnd)));
        return keys.put(bytes, from, to, new Key(this, inner, Arrays.copyOfRange(bytes, from, to)));
    }

    private MaskedKeys relative(PathMask position) {
        return family.computeIfAbsent(position, _ -> new MaskedKeys(position, family));
    }
}
