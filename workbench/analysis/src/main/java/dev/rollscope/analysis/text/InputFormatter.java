package dev.rollscope.analysis.text;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Formats a player's input in a few words. */
@PluginApi
public final class InputFormatter {
    private static final int LIMIT = 200;

    private static final int DIGITS = 4;

    private InputFormatter() {}

    /** Lists the mispredicted fields or, if there are none, the fields that are set: "stick 3, fire". */
    public static String of(@Nullable Value input, List<AttributePath> wrong) {
        return of(input, wrong, DIGITS);
    }

    /** As {@link #of}, with as many digits as it takes to tell it from another input. */
    public static String beside(@Nullable Value input, @Nullable Value other, List<AttributePath> wrong) {
        IntFunction<String> own = digits -> of(input, wrong, digits);
        return own.apply(NumberFormatter.digitsToTellApart(DIGITS, own, digits -> of(other, wrong, digits)));
    }

    private static String of(@Nullable Value input, List<AttributePath> wrong, int digits) {
        if (input == null) {
            return "unknown";
        }
        List<String> parts = new ArrayList<>();
        if (wrong.isEmpty()) {
            addSet("", input, digits, parts);
        }
        for (AttributePath field : wrong) {
            String name = field.steps().isEmpty() ? "" : field.steps().getLast().label();
            Value value = field.in(input);
            if (value instanceof Value.Numeric || value instanceof Value.Bool) {
                parts.add(named(name, value, digits));
            } else if (value != null) {
                addSet(name, value, digits, parts);
            }
        }
        return parts.isEmpty() ? "nothing pressed" : String.join(", ", parts);
    }

    private static void addSet(String name, Value value, int digits, List<String> parts) {
        if (value instanceof StructValue struct) {
            // A key with no letter or digit, such as "_", is a serializer's tag rather than a control.
            struct.keys().stream()
                    .filter(key -> key.codePoints().anyMatch(Character::isLetterOrDigit))
                    .forEach(key -> addSet(key, requireNonNull(struct.get(key)), digits, parts));
        } else if (name.isEmpty()
                || !(value.equals(Value.FALSE)
                        || (value instanceof Value.Numeric number && number.approximate() == 0))) {
            parts.add(named(name, value, digits));
        }
    }

    private static String named(String name, Value value, int digits) {
        if (value instanceof Value.Bool(boolean on) && !name.isEmpty()) {
            return on ? name : "no " + name;
        }
        if (value instanceof Value.Text(String word) && word.matches("[\\w-]{1,30}")) {
            return name.isEmpty() ? word : name + " " + word;
        }
        String text = value instanceof Value.Real(double number) && Double.isFinite(number)
                ? NumberFormatter.significant(number, digits)
                : JsonPrinter.brief(value, LIMIT);
        return name.isEmpty() ? text : name + " " + text;
    }
}
