package dev.rollscope.adapters.support.dump;

import dev.rollscope.adapters.support.json.PrintedValueParser;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Removes differences in how a value is written: locale minus signs, wide digits, accents and quoted numbers. */
public final class DumpValueNormalizer {
    /** Excludes a leading zero, and an e with no point or sign, since "007" and "12e4" are more likely names or hex. */
    private static final Pattern QUOTED_NUMBER =
            Pattern.compile("-?(?:0|[1-9][0-9]*+)(?:\\.[0-9]++(?:[eE][-+]?[0-9]++)?|[eE][-+][0-9]++)?");

    private static final Pattern NUMERALS = Pattern.compile("[-+.,0-9eE]++");

    /** As .NET, Java and ICU print it in Swedish, Hebrew, Persian and other locales. */
    private static final Pattern LOCAL_MINUS =
            Pattern.compile("[\\u200E\\u200F\\u061C]*+[-\\u2212][\\u200E\\u200F]*+(?=[0-9])");

    private DumpValueNormalizer() {}

    /** The text with an ASCII minus before each negative number. */
    public static String asciiMinus(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) >= '\u061C') {
                return LOCAL_MINUS.matcher(text).replaceAll("-");
            }
        }
        return text;
    }

    /** A number in ASCII, however wide its digits were, or else the text with its accents composed. */
    public static String normalize(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) >= '\u0300') {
                String signed = asciiMinus(text);
                String narrow = Normalizer.normalize(signed, Normalizer.Form.NFKC);
                return NUMERALS.matcher(narrow).matches() ? narrow : Normalizer.normalize(signed, Normalizer.Form.NFC);
            }
        }
        return text;
    }

    /** Normalizes every text in a value, and turns quoted numbers into numbers. Unchanged parts are not copied. */
    public static Value normalize(Value value) {
        return switch (value) {
            case Value.Text quoted -> text(quoted);
            case Value.Seq(List<Value> items, ListAlignment alignment) -> {
                List<Value> changed = changed(items.size(), items::get);
                yield changed == null ? value : new Value.Seq(changed, alignment);
            }
            case StructValue struct -> {
                List<Value> changed = changed(struct.size(), struct::value);
                if (changed == null) {
                    yield value;
                }
                StructValue.Builder copy = StructValue.builder();
                IntStream.range(0, struct.size()).forEach(at -> copy.put(struct.key(at), changed.get(at)));
                yield copy.build();
            }
            default -> value;
        };
    }

    private static Value text(Value.Text quoted) {
        String text = normalize(quoted.value());
        if (!text.isEmpty()
                && text.charAt(0) <= '9'
                && QUOTED_NUMBER.matcher(text).matches()) {
            return PrintedValueParser.parse(text);
        }
        return text.equals(quoted.value()) ? quoted : new Value.Text(text);
    }

    @SuppressWarnings("ReferenceEquality") // A value that needs no change comes back itself.
    private static @Nullable List<Value> changed(int count, IntFunction<Value> values) {
        List<Value> changed = null;
        for (int at = 0; at < count; at++) {
            Value value = values.apply(at);
            Value plain = normalize(value);
            if (plain != value) {
                if (changed == null) {
                    changed =
                            IntStream.range(0, count).mapToObj(values).collect(Collectors.toCollection(ArrayList::new));
                }
                changed.set(at, plain);
            }
        }
        return changed;
    }
}
