package dev.rollscope.adapters.support.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.support.text.FastByteSearch;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes the value at a path, and steps over the rest of the JSON. */
public final class JsonPathSeeker {
    private static final int ABSENT = -1;

    private final JsonScanner json;
    private final JsonValueDecoder decoder;
    private final byte[] bytes;

    public JsonPathSeeker(JsonScanner json, JsonValueDecoder decoder) {
        this.json = json;
        this.decoder = decoder;
        this.bytes = json.bytes();
    }

    /** What {@link AttributePath#in} gives for the value that starts at {@code from}. */
    public @Nullable Value find(int from, AttributePath path) throws MalformedTextException {
        int at = from;
        if (path.steps().stream().anyMatch(JsonPathSeeker::needsDecoding)) {
            return path.in(decode(from));
        }
        for (PathStep step : path.steps()) {
            at = switch (step) {
                case PathStep.Key(String name) -> member(at, name, name.getBytes(UTF_8));
                case PathStep.Index(int position) -> element(at, position);
                case PathStep.Entity entity -> entity(at, entity);
            };
            if (at == ABSENT) {
                return null;
            }
        }
        return decode(at);
    }

    /** Decoding renames a key that is repeated or is not valid UTF-8, so such a key cannot be found in the text. */
    private static boolean needsDecoding(PathStep step) {
        return step instanceof PathStep.Key(String name)
                && (name.indexOf(StructValue.REPEAT_MARK) >= 0 || name.contains("\uFFFD"));
    }

    private int member(int object, String name, byte[] encoded) throws MalformedTextException {
        int key = bytes[object] == '{' ? json.first(object) : ABSENT;
        while (key >= 0) {
            int keyEnd = json.endOfKey(key);
            int value = json.valueAfter(keyEnd);
            boolean matches = FastByteSearch.indexOf(bytes, key, keyEnd, '\\') >= 0
                    ? json.decodeKey(key, keyEnd).equals(name)
                    : Arrays.equals(bytes, key + 1, keyEnd - 1, encoded, 0, encoded.length);
            if (matches) {
                return value;
            }
            key = json.next(json.endOfValue(value), '}');
        }
        return ABSENT;
    }

    private int element(int list, int position) throws MalformedTextException {
        int element = firstElement(list);
        for (int skipped = 0; skipped < position && element >= 0; skipped++) {
            element = nextElement(element);
        }
        return Math.max(element, ABSENT);
    }

    private int entity(int list, PathStep.Entity wanted) throws MalformedTextException {
        String field = wanted.field();
        byte[] encoded = field.getBytes(UTF_8);
        for (int element = firstElement(list); element >= 0; element = nextElement(element)) {
            int id = member(element, field, encoded);
            if (id != ABSENT) {
                StructValue identity =
                        StructValue.builder().put(field, decode(id)).build();
                if (wanted.id().equals(PathStep.Entity.idOf(identity, field))) {
                    return element;
                }
            }
        }
        return ABSENT;
    }

    private int firstElement(int list) throws MalformedTextException {
        return bytes[list] == '[' ? json.first(list) : ABSENT;
    }

    private int nextElement(int element) throws MalformedTextException {
        return json.next(json.endOfValue(element), ']');
    }

    private Value decode(int value) throws MalformedTextException {
        return json.decode(decoder, value, json.endOfValue(value));
    }
}
