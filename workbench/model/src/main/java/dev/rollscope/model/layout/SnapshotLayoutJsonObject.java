package dev.rollscope.model.layout;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Typed access to one object of a layout's JSON. {@code place} is its path, for error messages. */
record SnapshotLayoutJsonObject(StructValue members, String place) {

    static SnapshotLayoutJsonObject of(Value value, String place) throws InvalidSnapshotLayoutException {
        if (value instanceof StructValue struct) {
            return new SnapshotLayoutJsonObject(struct, place);
        }
        throw new InvalidSnapshotLayoutException(place, "must be an object, not " + JsonPrinter.brief(value, 40));
    }

    /** Refuses unknown keys, since a misspelt one would silently shift every later field. */
    void allowOnly(String... keys) throws InvalidSnapshotLayoutException {
        for (String key : members.keys()) {
            if (!List.of(keys).contains(key) && !key.equals("comment")) {
                String known = String.join(", ", keys);
                throw new InvalidSnapshotLayoutException(
                        place, JsonPrinter.quoted(key) + " means nothing here; the keys are " + known);
            }
        }
    }

    boolean has(String key) {
        return members.get(key) != null;
    }

    String placeOf(String key) {
        return place.isEmpty() ? key : place + "." + key;
    }

    InvalidSnapshotLayoutException error(String key, String cause) {
        return new InvalidSnapshotLayoutException(placeOf(key), cause);
    }

    Value value(String key) throws InvalidSnapshotLayoutException {
        Value value = members.get(key);
        if (value == null) {
            throw error(key, "is missing");
        }
        return value;
    }

    SnapshotLayoutJsonObject object(String key) throws InvalidSnapshotLayoutException {
        return of(value(key), placeOf(key));
    }

    String text(String key) throws InvalidSnapshotLayoutException {
        if (value(key) instanceof Value.Text(String text)) {
            return text;
        }
        throw error(key, "must be a string");
    }

    int atLeast(int least, String key) throws InvalidSnapshotLayoutException {
        if (value(key) instanceof Value.Int(long number) && number >= least && number <= Integer.MAX_VALUE) {
            return (int) number;
        }
        throw error(key, "must be an integer from " + least);
    }

    BigDecimal positive(String key) throws InvalidSnapshotLayoutException {
        if (value(key) instanceof Value.Numeric number
                && number.approximate() >= 1e-18
                && number.approximate() <= 1e20) {
            return new BigDecimal(JsonPrinter.text(number));
        }
        throw error(key, "must be a number from 1e-18 to 1e20");
    }

    boolean flag(String key) throws InvalidSnapshotLayoutException {
        if (has(key) && !(value(key) instanceof Value.Bool)) {
            throw error(key, "must be true or false");
        }
        return Value.TRUE.equals(members.get(key));
    }

    AttributePath path(String key) throws InvalidSnapshotLayoutException {
        try {
            return AttributePath.parse(text(key));
        } catch (IllegalArgumentException e) {
            throw error(key, String.valueOf(e.getMessage()));
        }
    }

    List<PathPattern> patterns(String key) throws InvalidSnapshotLayoutException {
        if (!has(key)) {
            return List.of();
        }
        List<PathPattern> patterns = new ArrayList<>();
        for (Value item : value(key) instanceof Value.Seq seq ? seq.items() : List.of(Value.NULL)) {
            if (!(item instanceof Value.Text(String text))) {
                throw error(key, "must be a list of path patterns");
            }
            try {
                patterns.add(PathPattern.parse(text));
            } catch (IllegalArgumentException e) {
                throw error(key, String.valueOf(e.getMessage()));
            }
        }
        return List.copyOf(patterns);
    }
}
