package dev.rollscope.adapters.support.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class JsonScannerTest {
    private static final JsonValueDecoder JSON = new JsonValueDecoder(ListAlignment.BY_ID);
    private static final List<PathStep> STEPS = List.of(
            new PathStep.Key("a"),
            new PathStep.Key("_c"),
            new PathStep.Key("é"),
            new PathStep.Key("a\"_"),
            new PathStep.Index(0),
            new PathStep.Index(2),
            new PathStep.Entity("id", "1"),
            new PathStep.Entity("a", "0"));

    @Property
    void findsTheEndOfAnyValue(@ForAll long seed) throws Exception {
        String text = new RandomJsonGenerator(seed).value(5);
        LogLine line = RandomJsonGenerator.line(text + ",[\"]\"]}");
        assertThat(new JsonScanner(line).endOfValue(line.from())).isEqualTo(line.from() + text.getBytes(UTF_8).length);
    }

    @Property(tries = 50)
    void noticesACutOrAZeroAnywhere(@ForAll long seed) {
        LogLine line = RandomJsonGenerator.line(new RandomJsonGenerator(seed).object(3));
        for (int at = line.from() + 1; at < line.to(); at++) {
            JsonScanner cut = new JsonScanner(new LogLine(line.buffer(), line.from(), at, 1, 0, false));
            assertThatThrownBy(() -> cut.endOfValue(line.from())).hasMessageContaining("stops short");
            assertThat(cut.stoppedShort()).isTrue();

            byte[] zeroed = line.buffer().clone();
            zeroed[at] = 0;
            JsonScanner damaged = new JsonScanner(new LogLine(zeroed, line.from(), line.to(), 1, 0, true));
            assertThatThrownBy(() -> damaged.endOfValue(line.from())).hasMessageContaining("zeros");
        }
    }

    @Property
    void seekingGivesWhatDecodingGives(@ForAll long seed) throws Exception {
        LogLine line = RandomJsonGenerator.line(new RandomJsonGenerator(seed).value(4));
        assertSeeks(new JsonPathSeeker(new JsonScanner(line), JSON), line.from(), JSON.read(line), AttributePath.ROOT);
    }

    private static void assertSeeks(JsonPathSeeker seeker, int from, Value whole, AttributePath path) throws Exception {
        Value expected = path.in(whole);
        assertThat(seeker.find(from, path)).as("%s", path).isEqualTo(expected);
        if (expected != null) {
            for (PathStep step : STEPS) {
                assertSeeks(seeker, from, whole, path.child(step));
            }
        }
    }

    @Property(tries = 3_000)
    void plainScalarsAreReadAsTheParserReadsThem(@ForAll long seed) throws Exception {
        RandomJsonGenerator random = new RandomJsonGenerator(seed);
        String text = Stream.generate(() -> random.pick(List.of("-", "0", "7", "90071992", ".", "\"", "e", "\\")))
                .limit(random.pick(List.of(1, 2, 3, 4, 5)))
                .collect(Collectors.joining());
        LogLine line = RandomJsonGenerator.line(text);
        Value plain = JsonScalarFastPath.read(line.buffer(), line.from(), line.to());
        if (plain != null) {
            assertThat(plain).isEqualTo(JSON.read(RandomJsonGenerator.line(" " + text)));
        }
    }
}
