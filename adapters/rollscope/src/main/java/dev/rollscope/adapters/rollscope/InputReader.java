package dev.rollscope.adapters.rollscope;

import dev.rollscope.adapters.support.BytesCache;
import dev.rollscope.adapters.support.JsonScanner;
import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads inputs and names. They repeat from line to line, so equal text is decoded once and the result shared. */
final class InputReader {
    private static final Shape<Boolean> NO_INPUTS =
            new Shape<>("an object of player ids to inputs", value -> Shape.isEmpty(value) ? true : null);

    private final Members members;
    private final BytesCache<Inputs> passes = new BytesCache<>();
    private final BytesCache<List<String>> guesses = new BytesCache<>();
    private final BytesCache<Value> values = new BytesCache<>();
    private final BytesCache<String> names = new BytesCache<>();
    private final Inputs.@Nullable Used[] recent = new Inputs.Used[1 << 9];
    private byte[] joined = new byte[256];

    InputReader(Members members) {
        this.members = members;
    }

    /** The {@code inputs} and {@code predicted} of a pass. */
    Inputs ofPass() throws MalformedException, WrongFieldException {
        if (!members.has(Field.INPUTS) && !members.has(Field.PREDICTED)) {
            return Inputs.NONE;
        }
        int length = join(Field.PREDICTED, join(Field.INPUTS, 0));
        Inputs known = passes.find(joined, 0, length);
        return known != null ? known : passes.put(joined, 0, length, decodePass());
    }

    /** The {@code value} of an input record. */
    Value value() throws MalformedException, WrongFieldException {
        members.require(Field.VALUE);
        return value(members.start(Field.VALUE), members.end(Field.VALUE));
    }

    String name(Field field) throws MalformedException, WrongFieldException {
        return shared(names, field, Shape.NAME);
    }

    @Nullable
    String optionalName(Field field) throws MalformedException, WrongFieldException {
        return members.has(field) ? name(field) : null;
    }

    /** Appends a field's text and a newline, which no field holds, to the key of a pass. */
    private int join(Field field, int at) {
        int length = members.has(field) ? members.end(field) - members.start(field) : 0;
        if (at + length >= joined.length) {
            joined = Arrays.copyOf(joined, at + length + 1);
        }
        System.arraycopy(members.json().bytes(), length == 0 ? 0 : members.start(field), joined, at, length);
        joined[at + length] = '\n';
        return at + length + 1;
    }

    private Inputs decodePass() throws MalformedException, WrongFieldException {
        boolean tellsGuesses = members.has(Field.PREDICTED);
        Set<String> guessed =
                new LinkedHashSet<>(tellsGuesses ? shared(guesses, Field.PREDICTED, Shape.NAMES) : List.of());
        Struct inputs = byPlayer();
        List<Inputs.Used> used = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            used.add(shared(new Inputs.Used(inputs.key(i), inputs.value(i), guessed.remove(inputs.key(i)))));
        }
        for (String player : guessed) {
            used.add(new Inputs.Used(player, null, true));
        }
        return new Inputs(List.copyOf(used), tellsGuesses);
    }

    /** With many players few passes have the same inputs, though most players do what they did before. */
    @SuppressWarnings("ReferenceEquality") // Equal values are shared already.
    private Inputs.Used shared(Inputs.Used used) {
        int slot =
                (31 * used.player().hashCode() + 2 * System.identityHashCode(used.value()) + (used.guessed() ? 1 : 0))
                        & (recent.length - 1);
        Inputs.Used known = recent[slot];
        if (known == null
                || known.value() != used.value()
                || known.guessed() != used.guessed()
                || !known.player().equals(used.player())) {
            recent[slot] = used;
            return used;
        }
        return known;
    }

    private Struct byPlayer() throws MalformedException, WrongFieldException {
        if (!members.opensWith(Field.INPUTS, '{')) {
            members.optional(Field.INPUTS, NO_INPUTS);
            return Struct.EMPTY;
        }
        JsonScanner json = members.json();
        Struct.Builder inputs = Struct.builder();
        int key = json.first(members.start(Field.INPUTS));
        while (key >= 0) {
            int keyEnd = json.endOfKey(key);
            int value = json.valueAfter(keyEnd);
            int end = json.endOfValue(value);
            inputs.add(player(key, keyEnd), value(value, end));
            key = json.next(end, '}');
        }
        return inputs.build();
    }

    private String player(int from, int to) throws MalformedException {
        JsonScanner json = members.json();
        String known = names.find(json.bytes(), from, to);
        return known != null ? known : names.put(json.bytes(), from, to, json.decodeKey(from, to));
    }

    private Value value(int from, int to) throws MalformedException {
        JsonScanner json = members.json();
        Value known = values.find(json.bytes(), from, to);
        return known != null ? known : values.put(json.bytes(), from, to, json.decode(Members.VALUES, from, to));
    }

    private <T> T shared(BytesCache<T> cache, Field field, Shape<T> shape)
            throws MalformedException, WrongFieldException {
        members.require(field);
        byte[] bytes = members.json().bytes();
        int from = members.start(field);
        int to = members.end(field);
        T known = cache.find(bytes, from, to);
        return known != null ? known : cache.put(bytes, from, to, members.required(field, shape));
    }
}
