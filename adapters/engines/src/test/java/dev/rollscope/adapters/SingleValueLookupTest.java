package dev.rollscope.adapters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.adapters.loose.LooseStateDumpAdapter;
import dev.rollscope.adapters.table.CsvTableAdapter;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Looking up one path in a random state gives the same value as decoding the whole state. */
class SingleValueLookupTest {
    private static final List<String> KEYS = List.of("id", "hp", "state", "units", "items", "text", "value", "hash");
    private static final List<String> VALUES = List.of("1", "2", "2.0", "\"2\"", "\"２\"", "\"a\"", "true", "null");

    private final Random random = new Random(1);

    @TempDir
    Path folder;

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String several(int most, String separator, Supplier<String> each) {
        return Stream.generate(each).limit(1 + random.nextInt(most)).collect(Collectors.joining(separator));
    }

    private String object(int depth) {
        return "{" + several(3, ",", () -> '"' + any(KEYS) + "\":" + json(depth - 1)) + "}";
    }

    private String json(int depth) {
        return switch (depth <= 0 ? 0 : random.nextInt(3)) {
            case 0 -> any(VALUES);
            case 1 -> object(depth);
            default ->
                IntStream.rangeClosed(1, 1 + random.nextInt(3))
                        .mapToObj(id -> entity(id, depth))
                        .collect(Collectors.joining(",", "[", "]"));
        };
    }

    /** Ids are unique within a list, but spelled in different ways. */
    private String entity(int id, int depth) {
        String spelt = any(List.of("%d", "%d.0", "\"%d\"", "\"%d.0\"")).formatted(id);
        return "{\"id\":" + spelt + "," + object(depth).substring(1);
    }

    private String line() {
        return "  ".repeat(random.nextInt(3))
                + any(List.of("", "", "- ", "- id: " + any(VALUES) + "\n  ", "- - "))
                + any(KEYS)
                + any(List.of(":", ": {", "", ": " + any(VALUES), " = " + any(VALUES), ": (1, 2)", ": " + json(1)));
    }

    @Test
    void inAJsonDump() throws Exception {
        check(
                new LooseStateDumpAdapter(),
                () -> any(List.of("%s", "[%s]", "{\"hash\":7,\"state\":%s}")).formatted(object(4)));
    }

    @Test
    void inATextDump() throws Exception {
        check(
                new LooseStateDumpAdapter(),
                () -> any(List.of("hash: 7\n", "hash: 7\nstate:\n   ", "- hp: 1\n- "))
                        + several(14, "\n", this::line).replace("\n", any(List.of("\n", "\n   "))));
    }

    @Test
    void inATable() throws Exception {
        check(
                new CsvTableAdapter(),
                () -> "frame,id,hp\n1,0,0\n"
                        + several(
                                6,
                                "",
                                () -> "1," + any(List.of("", "1", "01", "2.0", "2", "a")) + "," + any(VALUES) + "\n"));
    }

    private void check(Adapter adapter, Supplier<String> contents) throws Exception {
        for (int round = 0; round < 100; round++) {
            String content = contents.get();
            try (LogFile file = LogFile.open(Files.writeString(folder.resolve("ann"), content), 0)) {
                Reading reading = new Reading(List.of());
                adapter.read(List.of(file), reading);
                StateRef state = reading.recordings().getFirst().passes().state(0);
                Value whole = state.read();
                for (AttributePath path : paths(AttributePath.ROOT, whole).toList()) {
                    assertThat(state.read(path)).as("%s in%n%s", path, content).isEqualTo(path.in(whole));
                }
            }
        }
    }

    /** Every path in the value, and below each some that may not exist. */
    private static Stream<AttributePath> paths(AttributePath path, Value value) {
        Stream<PathStep> steps = Stream.of(
                        Stream.of("hp", "hash", "state").<PathStep>map(PathStep.Key::new),
                        value instanceof StructValue struct
                                ? struct.keys().stream().<PathStep>map(PathStep.Key::new)
                                : null,
                        IntStream.range(0, 3).<PathStep>mapToObj(PathStep.Index::new),
                        Stream.of("1", "2", "a").<PathStep>map(id -> new PathStep.Entity("id", id)))
                .flatMap(Function.identity())
                .distinct();
        return Stream.concat(
                Stream.of(path),
                value == null ? Stream.empty() : steps.flatMap(step -> paths(path.child(step), step.in(value))));
    }
}
