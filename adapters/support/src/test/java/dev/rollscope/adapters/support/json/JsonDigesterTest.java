package dev.rollscope.adapters.support.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class JsonDigesterTest {
    private static final JsonValueDecoder JSON = new JsonValueDecoder(ListAlignment.BY_ID);
    private static final List<String> PATTERNS = List.of(
            "**._*",
            "**.-*",
            "a",
            "_c",
            "*.b",
            "a[*].id",
            "a[0]",
            "b[id=1].a",
            "**.é",
            "b[*]",
            "a.**.b",
            "**.a.id",
            "**.*d");

    private static AttributePathPatternMatcher mask(String... patterns) {
        return AttributePathPatternMatcher.of(
                Stream.of(patterns).map(PathPattern::parse).toList());
    }

    private static long digest(JsonDigester digester, String text) throws MalformedTextException {
        LogLine line = RandomJsonGenerator.line(text);
        assertThat(digester.walk(new JsonScanner(line), line.from())).isEqualTo(line.to());
        return digester.digest();
    }

    private static Value without(AttributePathPatternMatcher mask, Value value) {
        if (value instanceof Value.Seq seq) {
            return new Value.Seq(
                    seq.items().stream()
                            .map(item -> without(mask.anyElement(), item))
                            .toList(),
                    seq.alignment());
        }
        if (!(value instanceof StructValue struct)) {
            return value;
        }
        StructValue.Builder kept = StructValue.builder();
        for (String key : struct.keys()) {
            if (!mask.key(key).covered()) {
                kept.put(key, without(mask.key(key), struct.get(key)));
            }
        }
        return kept.build();
    }

    @Property(tries = 100)
    void equalDigestsMeanEqualStatesApartFromIgnoredPaths(@ForAll long seed) throws Exception {
        RandomJsonGenerator random = new RandomJsonGenerator(seed);
        AttributePathPatternMatcher mask = mask(random.pick(PATTERNS), random.pick(PATTERNS));
        JsonDigester digester = new JsonDigester(mask);
        Map<Long, Value> seen = new HashMap<>();
        for (int i = 0; i < 500; i++) {
            String text = random.object(1 + i % 3);
            Value compared = without(mask, JSON.read(RandomJsonGenerator.line(text)));
            assertThat(seen.computeIfAbsent(digest(digester, text), _ -> compared))
                    .isEqualTo(compared);
        }
    }

    @Property
    void anIgnoredMemberCountsAsNeverWritten(@ForAll long seed) throws Exception {
        RandomJsonGenerator random = new RandomJsonGenerator(seed);
        AttributePathPatternMatcher mask = mask(random.pick(PATTERNS), random.pick(PATTERNS));
        Value state = JSON.read(RandomJsonGenerator.line(random.object(4)));
        assertThat(digest(new JsonDigester(mask), JsonPrinter.text(state)))
                .isEqualTo(digest(
                        new JsonDigester(AttributePathPatternMatcher.NONE), JsonPrinter.text(without(mask, state))));
    }

    @Test
    void spacingAndEscapesDoNotHideALocalKey() throws Exception {
        JsonDigester digester = new JsonDigester(mask("**._*"));
        assertThat(digest(digester, "{\"_a\": 1, \"x\": [{\"y\": 2, \"\\u005fb\": {}}], \"_c\": 3}"))
                .isEqualTo(digest(digester, "{\"x\": [{\"y\": 2}]}"));
    }

    @Test
    void nestingFarPastTheLimitDoesNotOverflowTheStack() throws Exception {
        String deep = "{\"a\":".repeat(50_000) + "1" + "}".repeat(50_000);
        assertThat(digest(new JsonDigester(mask("**._*")), deep)).isNotEqualTo(StateRef.NO_DIGEST);
    }
}
