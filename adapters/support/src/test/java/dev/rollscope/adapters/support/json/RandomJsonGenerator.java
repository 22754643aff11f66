package dev.rollscope.adapters.support.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.support.text.LogLine;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** JSON text that is hard on a scanner: few keys, so that they collide, and brackets and escapes inside strings. */
final class RandomJsonGenerator {
    private static final List<String> KEYS =
            List.of("a", "b", "id", "_c", "-1", "\\u005fc", "\\u0061", "a\\\"_", "é", "", "a long key }", "_\\\\");
    private static final List<String> SCALARS = List.of(
            "0",
            "1",
            "1.0",
            "\"1\"",
            "-0",
            "19.893378918515758",
            "1e+5",
            "true",
            "null",
            "nan",
            "-inf",
            "\"}]|\"",
            "\"\\n\\\\\\\"]\"",
            "\"\\\\\"",
            "\"\\\",\\\"_c\\\":{[\"",
            "\"ÝÛ¢ 中\"",
            "\"\"");

    private final Random random;
    private final boolean spaced;

    RandomJsonGenerator(long seed) {
        random = new Random(seed);
        spaced = random.nextBoolean();
    }

    /** The text between other bytes, as a line is in its buffer. */
    static LogLine line(String text) {
        byte[] bytes = ("\"[" + text + "\n}]\"}]\"}]").getBytes(UTF_8);
        return new LogLine(bytes, 2, 2 + text.getBytes(UTF_8).length, 1, 0, true);
    }

    String value(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(4)) {
            case 0 -> pick(SCALARS);
            case 1 -> container("[", "]", () -> value(depth - 1));
            default -> object(depth);
        };
    }

    String object(int depth) {
        return container("{", "}", () -> '"' + pick(KEYS) + '"' + space() + ':' + space() + value(depth - 1));
    }

    private String container(String opening, String closing, Supplier<String> item) {
        return Stream.generate(() -> space() + item.get() + space())
                .limit(random.nextInt(4))
                .collect(Collectors.joining(",", opening, closing));
    }

    private String space() {
        return spaced && random.nextInt(3) == 0 ? " \t" : "";
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
