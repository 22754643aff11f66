package dev.rollscope.adapters.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes the value at a path, and steps over the rest of the JSON. */
public final class JsonSeeker {
    private static final int ABSENT = -1;

    private final JsonScanner json;
    private final JsonValues decoder;
    private final byte[] bytes;

    public JsonSeeker(JsonScanner json, JsonValues decoder) {
        this.json = json;
        this.decoder = decoder;
        this.bytes = json.bytes();
    }

    /** What {@link AttributePath#in} gives for the value that starts at {@code from}. */
    public @Nullable Value find(int from, AttributePath path) throws MalformedException {
        int at = from;
        if (path.steps().stream().anyMatch(JsonSeeker::needsDecoding)) {
            return path.in(decode(from));
        }
        for (Step step : path.steps()) {
            at = switch (step) {
                case Step.Key(String name) -> member(at, name, name.getBytes(UTF_8));
                case Step.Index(int position) -> element(at, position);
                case Step.Entity entity -> entity(at, entity);
            };
            if (at == ABSENT) {
                return null;
            }
        }
        return decode(at);
    }

    /** A repeated key, or one with a byte that is not UTF-8, has another name in the text. */
    private static boolean needsDecoding(Step step) {
        return step instanceof Step.Key(String name)
                && (name.indexOf(Struct.REPEAT_MARK) >= 0 || name.contains("\uFFFD"));
    }

    private int member(int object, String name, byte[] encoded) throws MalformedException {
        int key = bytes[object] == '{' ? json.first(object) : ABSENT;
        while (key >= 0) {
            int keyEnd = json.endOfKey(key);
            int value = json.valueAfter(keyEnd);
            boolean matches = Words.indexOf(bytes, key, keyEnd, '\\') >= 0
                    ? json.decodeKey(key, keyEnd).equals(name)
                    : Arrays.equals(bytes, key + 1, keyEnd - 1, encoded, 0, encoded.length);
            if (matches) {
                return value;
            }
            key = json.next(json.endOfValue(value), '}');
        }
        return ABSENT;
    }

    private int element(int list, int position) throws MalformedException {
        int element = firstElement(list);
        for (int skipped = 0; skipped < position && element >= 0; skipped++) {
            element = nextElement(element);
        }
        return Math.max(element, ABSENT);
    }

    private int entity(int list, Step.Entity wanted) throws MalformedException {
        String field = wanted.field();
        byte[] encoded = field.getBytes(UTF_8);
        for (int element = firstElement(list); element >= 0; element = nextElement(element)) {
            int id = member(element, field, encoded);
            if (id != ABSENT) {
                Struct identity = Struct.builder().put(field, decode(id)).build();
                if (wanted.id().equals(Step.Entity.idOf(identity, field))) {
                    return element;
                }
            }
        }
        return ABSENT;
    }

    private int firstElement(int list) throws MalformedException {
        return bytes[list] == '[' ? json.first(list) : ABSENT;
    }

    private int nextElement(int element) throws MalformedException {
        return json.next(json.endOfValue(element), ']');
    }

    private Value decode(int value) throws MalformedException {
        return json.decode(decoder, value, json.endOfValue(value));
    }
}
