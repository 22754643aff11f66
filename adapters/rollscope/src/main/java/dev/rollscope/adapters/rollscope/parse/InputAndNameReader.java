package dev.rollscope.adapters.rollscope.parse;

import dev.rollscope.adapters.rollscope.schema.InvalidFieldException;
import dev.rollscope.adapters.rollscope.schema.NativeField;
import dev.rollscope.adapters.rollscope.schema.NativeFieldType;
import dev.rollscope.adapters.support.json.JsonScanner;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.adapters.support.text.ParsedBytesCache;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads inputs and names. They repeat from line to line, so equal text is decoded once and the result shared. */
public final class InputAndNameReader {
    private static final NativeFieldType<Boolean> NO_INPUTS = new NativeFieldType<>(
            "an object of player ids to inputs", value -> NativeFieldType.isEmpty(value) ? true : null);

    private final NativeRecordFieldLocator scanner;
    private final ParsedBytesCache<Inputs> passes = new ParsedBytesCache<>();
    private final ParsedBytesCache<List<String>> predictedPlayers = new ParsedBytesCache<>();
    private final ParsedBytesCache<Value> values = new ParsedBytesCache<>();
    private final ParsedBytesCache<String> names = new ParsedBytesCache<>();
    private final Inputs.@Nullable Used[] recent = new Inputs.Used[1 << 9];
    private byte[] joined = new byte[256];

    public InputAndNameReader(NativeRecordFieldLocator scanner) {
        this.scanner = scanner;
    }

    /** The {@code inputs} and {@code predicted} of a pass. */
    public Inputs ofPass() throws MalformedTextException, InvalidFieldException {
        if (!scanner.has(NativeField.INPUTS) && !scanner.has(NativeField.PREDICTED)) {
            return Inputs.NONE;
        }
        int length = join(NativeField.PREDICTED, join(NativeField.INPUTS, 0));
        Inputs known = passes.find(joined, 0, length);
        return known != null ? known : passes.put(joined, 0, length, decodePass());
    }

    /** The {@code value} of an input record. */
    public Value value() throws MalformedTextException, InvalidFieldException {
        scanner.require(NativeField.VALUE);
        return value(scanner.start(NativeField.VALUE), scanner.end(NativeField.VALUE));
    }

    public String name(NativeField field) throws MalformedTextException, InvalidFieldException {
        return shared(names, field, NativeFieldType.NAME);
    }

    public @Nullable String optionalName(NativeField field) throws MalformedTextException, InvalidFieldException {
        return scanner.has(field) ? name(field) : null;
    }

    /** Appends a field's text and a newline, which no field holds, to the key of a pass. */
    private int join(NativeField field, int at) {
        int length = scanner.has(field) ? scanner.end(field) - scanner.start(field) : 0;
        if (at + length >= joined.length) {
            joined = Arrays.copyOf(joined, at + length + 1);
        }
        System.arraycopy(scanner.json().bytes(), length == 0 ? 0 : scanner.start(field), joined, at, length);
        joined[at + length] = '\n';
        return at + length + 1;
    }

    private Inputs decodePass() throws MalformedTextException, InvalidFieldException {
        boolean marksPredictions = scanner.has(NativeField.PREDICTED);
        Set<String> predicted = new LinkedHashSet<>(
                marksPredictions ? shared(predictedPlayers, NativeField.PREDICTED, NativeFieldType.NAMES) : List.of());
        StructValue inputs = byPlayer();
        List<Inputs.Used> used = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            used.add(shared(new Inputs.Used(inputs.key(i), inputs.value(i), predicted.remove(inputs.key(i)))));
        }
        for (String player : predicted) {
            used.add(new Inputs.Used(player, null, true));
        }
        return new Inputs(List.copyOf(used), marksPredictions);
    }

    /** Reuses each player's entry. With many players, whole passes rarely repeat but single inputs mostly do. */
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

    private StructValue byPlayer() throws MalformedTextException, InvalidFieldException {
        if (!scanner.opensWith(NativeField.INPUTS, '{')) {
            scanner.optional(NativeField.INPUTS, NO_INPUTS);
            return StructValue.EMPTY;
        }
        JsonScanner json = scanner.json();
        StructValue.Builder inputs = StructValue.builder();
        int key = json.first(scanner.start(NativeField.INPUTS));
        while (key >= 0) {
            int keyEnd = json.endOfKey(key);
            int value = json.valueAfter(keyEnd);
            int end = json.endOfValue(value);
            inputs.add(player(key, keyEnd), value(value, end));
            key = json.next(end, '}');
        }
        return inputs.build();
    }

    private String player(int from, int to) throws MalformedTextException {
        JsonScanner json = scanner.json();
        String known = names.find(json.bytes(), from, to);
        return known != null ? known : names.put(json.bytes(), from, to, json.decodeKey(from, to));
    }

    private Value value(int from, int to) throws MalformedTextException {
        JsonScanner json = scanner.json();
        Value known = values.find(json.bytes(), from, to);
        return known != null
                ? known
                : values.put(json.bytes(), from, to, json.decode(NativeRecordFieldLocator.VALUES, from, to));
    }

    private <T> T shared(ParsedBytesCache<T> cache, NativeField field, NativeFieldType<T> shape)
            throws MalformedTextException, InvalidFieldException {
        scanner.require(field);
        byte[] bytes = scanner.json().bytes();
        int from = scanner.start(field);
        int to = scanner.end(field);
        T known = cache.find(bytes, from, to);
        return known != null ? known : cache.put(bytes, from, to, scanner.required(field, shape));
    }
}
