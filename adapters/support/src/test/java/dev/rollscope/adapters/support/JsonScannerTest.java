package dev.rollscope.adapters.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class JsonScannerTest {
    private static final JsonValues JSON = new JsonValues(Alignment.BY_ID);
    private static final List<Step> STEPS = List.of(
            new Step.Key("a"),
            new Step.Key("_c"),
            new Step.Key("é"),
            new Step.Key("a\"_"),
            new Step.Index(0),
            new Step.Index(2),
            new Step.Entity("id", "1"),
            new Step.Entity("a", "0"));

    @Property
    void findsTheEndOfAnyValue(@ForAll long seed) throws Exception {
        String text = new RandomJson(seed).value(5);
        Line line = RandomJson.line(text + ",[\"]\"]}");
        assertThat(new JsonScanner(line).endOfValue(line.from())).isEqualTo(line.from() + text.getBytes(UTF_8).length);
    }

    @Property(tries = 50)
    void noticesACutOrAZeroAnywhere(@ForAll long seed) {
        Line line = RandomJson.line(new RandomJson(seed).object(3));
        for (int at = line.from() + 1; at < line.to(); at++) {
            JsonScanner cut = new JsonScanner(new Line(line.buffer(), line.from(), at, 1, 0, false));
            assertThatThrownBy(() -> cut.endOfValue(line.from())).hasMessageContaining("stops short");
            assertThat(cut.stoppedShort()).isTrue();

            byte[] zeroed = line.buffer().clone();
            zeroed[at] = 0;
            JsonScanner damaged = new JsonScanner(new Line(zeroed, line.from(), line.to(), 1, 0, true));
            assertThatThrownBy(() -> damaged.endOfValue(line.from())).hasMessageContaining("zeros");
        }
    }

    @Property
    void seekingGivesWhatDecodingGives(@ForAll long seed) throws Exception {
        Line line = RandomJson.line(new RandomJson(seed).value(4));
        assertSeeks(new JsonSeeker(new JsonScanner(line), JSON), line.from(), JSON.read(line), AttributePath.ROOT);
    }

    private static void assertSeeks(JsonSeeker seeker, int from, Value whole, AttributePath path) throws Exception {
        Value expected = path.in(whole);
        assertThat(seeker.find(from, path)).as("%s", path).isEqualTo(expected);
        if (expected != null) {
            for (Step step : STEPS) {
                assertSeeks(seeker, from, whole, path.child(step));
            }
        }
    }

    @Property(tries = 3_000)
    void plainScalarsAreReadAsTheParserReadsThem(@ForAll long seed) throws Exception {
        RandomJson random = new RandomJson(seed);
        String text = Stream.generate(() -> random.pick(List.of("-", "0", "7", "90071992", ".", "\"", "e", "\\")))
                .limit(random.pick(List.of(1, 2, 3, 4, 5)))
                .collect(Collectors.joining());
        Line line = RandomJson.line(text);
        Value plain = PlainScalars.read(line.buffer(), line.from(), line.to());
        if (plain != null) {
            assertThat(plain).isEqualTo(JSON.read(RandomJson.line(" " + text)));
        }
    }
}
