package dev.rollscope.adapters.godot;

import static dev.rollscope.adapters.godot.GodotTestVariant.dictionary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.adapters.godot.variant.GodotHashVerifier;
import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.adapters.godot.variant.GodotVariantCursor;
import dev.rollscope.model.Event;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GodotStateTest {
    private static GodotLogFixture logOf(GodotTestVariant... states) {
        GodotLogFixture log = new GodotLogFixture(GodotLogDialect.GODOT_4, 1);
        IntStream.range(0, states.length).forEach(tick -> log.state(tick, states[tick]));
        return log;
    }

    @Test
    void marksLocalKeysByTheAddonsRule() throws Exception {
        GodotTestVariant node = dictionary()
                .put("_string", 1)
                .put(GodotTestVariant.of(-1), GodotTestVariant.of(1))
                .put(GodotTestVariant.of(-(1L << 40)), GodotTestVariant.of(1))
                .put("-2", 1)
                .put(GodotTestVariant.stringName("_name"), GodotTestVariant.of(1))
                .put("nested", dictionary().put("_deep", 1).put("$", 1))
                .put(
                        "tagged",
                        dictionary().put("_", GodotTestVariant.of("Custom")).put("_part", 1))
                .put("list", GodotTestVariant.array(dictionary().put("_inside", 1)));
        GodotTestVariant state = dictionary()
                .put("_node", node)
                .put("delta", GodotTestVariant.array(GodotTestVariant.of(-1)))
                .put("$", 5);
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(logOf(state).bytes())) {
            Event.Outcome outcome = opened.outcomes().getFirst();
            Value value = outcome.state().read();
            assertThat(outcome.hash()).isEqualTo(new Hash.Int(5));
            assertThat(OpenedGodotLogs.compared(value).toString().replace("\"", ""))
                    .isEqualTo(
                            "{_node:{-2:1,_name:1,nested:{$:1},tagged:{_:Custom,_part:1},list:[{_inside:1}]},delta:[-1]}");
            assertThat(((StructValue) AttributePath.parse("_node.list[0]").in(value)).isLocal("_inside"))
                    .isFalse();
            assertThat(AttributePath.parse("_node._string").in(value)).isEqualTo(new Value.Int(1));
        }
    }

    @Property(tries = 200)
    void digestsAreEqualExactlyWhenAllButLocalKeysIs(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        GodotTestVariant[] states = Stream.generate(() ->
                        dictionary().put("/root/A", randomDictionary(random, 2)).put("$", 7))
                .limit(30)
                .toArray(GodotTestVariant[]::new);
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(logOf(states).bytes())) {
            Map<Long, Value> byDigest = new HashMap<>();
            Map<Value, Long> byValue = new HashMap<>();
            for (Event.Outcome outcome : opened.outcomes()) {
                Value compared = OpenedGodotLogs.compared(outcome.state().read());
                long digest = outcome.state().digest();
                assertThat(byDigest.computeIfAbsent(digest, _ -> compared)).isEqualTo(compared);
                assertThat(byValue.computeIfAbsent(compared, _ -> digest)).isEqualTo(digest);
            }
            assertThat(opened.outcomes()).hasSameSizeAs(states);
        }
    }

    @Property(tries = 200)
    void skippingToAPathFindsWhatDecodingDoes(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        GodotTestVariant state =
                dictionary().put("$", 1).put("a", randomDictionary(random, 3)).put("_b", randomValue(random, 3));
        List<PathStep> steps =
                new ArrayList<>(List.of(new PathStep.Index(0), new PathStep.Index(1), new PathStep.Entity("a", "1")));
        Stream.of("a", "_b", "_c", "-1", "1", "x", "$").forEach(key -> steps.add(new PathStep.Key(key)));
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(logOf(state).bytes())) {
            assertSameBeneath(opened.outcomes().getFirst().state(), AttributePath.ROOT, steps);
        }
    }

    private static void assertSameBeneath(StateRef state, AttributePath path, List<PathStep> steps) throws Exception {
        Value plain = path.in(state.read());
        Value skipped = state.read(path);
        assertThat(skipped).as("%s", path).isEqualTo(plain);
        if (plain != null) {
            assertThat(OpenedGodotLogs.compared(skipped)).isEqualTo(OpenedGodotLogs.compared(plain));
            for (PathStep step : steps) {
                assertSameBeneath(state, path.child(step), steps);
            }
        }
    }

    private static GodotTestVariant randomDictionary(Random random, int depth) {
        GodotTestVariant.Dictionary dictionary = dictionary();
        for (GodotTestVariant key : List.of(
                GodotTestVariant.of("_b"),
                GodotTestVariant.of("a"),
                GodotTestVariant.of(-1),
                GodotTestVariant.stringName("_c"),
                GodotTestVariant.of(1))) {
            if (random.nextInt(3) == 0) {
                dictionary.put(key, randomValue(random, depth - 1));
            }
        }
        return dictionary;
    }

    private static GodotTestVariant randomValue(Random random, int depth) {
        return switch (random.nextInt(depth > 0 ? 6 : 3)) {
            case 0 -> GodotTestVariant.of(random.nextInt(3) - 1);
            case 1 -> GodotTestVariant.of("_text");
            case 2 -> GodotTestVariant.raw(5, 5).withFloats(1, 2);
            case 3 -> GodotTestVariant.array(GodotTestVariant.NULL, randomValue(random, depth - 1));
            default -> randomDictionary(random, depth);
        };
    }

    private static GodotTestVariant[] hashedStates(int wrongFrom, int wrongTo) {
        GodotTestVariant wrong =
                dictionary().put("/root/A", dictionary().put("hp", 1)).put("$", 99);
        return IntStream.range(0, 100)
                .mapToObj(tick -> tick >= wrongFrom && tick <= wrongTo ? wrong : GodotMatchSimulator.state(tick, 1))
                .toArray(GodotTestVariant[]::new);
    }

    @Test
    void aLoneStateThatDoesNotMatchItsHashIsDamage() throws Exception {
        try (OpenedGodotLogs opened =
                OpenedGodotLogs.of(logOf(hashedStates(50, 50)).bytes())) {
            assertThatThrownBy(() -> opened.outcomes().get(50).state().read())
                    .isInstanceOf(UnreadableException.class)
                    .hasMessageContaining("does not match its own hash");
            assertThat(opened.outcomes().get(51).state().read()).isInstanceOf(StructValue.class);
        }
    }

    @Test
    void hashesThatCannotBeRecomputedFromSomeTickOnAreNotDamage() throws Exception {
        try (OpenedGodotLogs opened =
                OpenedGodotLogs.of(logOf(hashedStates(50, 99)).bytes())) {
            assertThat(opened.outcomes().get(50).state().read()).hasToString("{\"/root/A\":{\"hp\":1}}");
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "0, 4", "5, 6", "5, 4", "5, 261"})
    void aStateUnderAWrongTickIsDamage(int tick, int loggedAs) throws Exception {
        GodotLogFixture log = new GodotLogFixture(GodotLogDialect.GODOT_4, 1);
        IntStream.range(0, 10)
                .forEach(i -> log.state(i == tick ? loggedAs : i, dictionary().put("tick", i)));
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(log.bytes())) {
            assertThat(opened.problems()).extracting(Problem::severity).containsExactly(Problem.Severity.DAMAGE);
            assertThat(opened.outcomes())
                    .hasSize(9)
                    .allSatisfy(outcome -> assertThat(outcome.state().read(AttributePath.parse("tick")))
                            .isEqualTo(new Value.Int(outcome.frame())));
        }
    }

    @Test
    void deltaRollbackHashesAreTrusted() throws Exception {
        GodotLogFixture log = logOf(hashedStates(50, 50))
                .add(dictionary().put("log_type", 4).put("tick", 9).put("event", dictionary()));
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(log.bytes())) {
            assertThat(opened.outcomes().get(50).state().read()).hasToString("{\"/root/A\":{\"hp\":1}}");
            assertThat(opened.problems()).isEmpty();
        }
    }

    /** With the hash that Godot 4 gives {@code hashed}. */
    private static GodotTestVariant stateHashedAs(
            GodotTestVariant.Dictionary logged, GodotTestVariant.Dictionary hashed) throws Exception {
        // The addon's filter leaves StringNames alone, and they hash as Strings do.
        GodotVariantCursor cursor = dictionary().put("/root/A", hashed).cursor(GodotLogDialect.GODOT_4);
        return dictionary()
                .put("/root/A", logged)
                .put("$", GodotHashVerifier.of(cursor).computed());
    }

    @Test
    void keysThatTheHashCoversAreComparedThoughTheyLookLocal() throws Exception {
        GodotTestVariant[] states = hashedStates(-1, -1);
        for (int kind = 0; kind < 2; kind++) {
            states[50 + kind] = stateHashedAs(
                    dictionary().put("_flash", 1).put("_type", kind).put("_", 9).put("damage", 3),
                    dictionary()
                            .put(GodotTestVariant.stringName("_type"), GodotTestVariant.of(kind))
                            .put("damage", 3));
        }
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(logOf(states).bytes())) {
            StateRef state = opened.outcomes().get(50).state();
            assertThat(OpenedGodotLogs.compared(state.read())).hasToString("{\"/root/A\":{\"_type\":0,\"damage\":3}}");
            assertThat(state.digest())
                    .isNotEqualTo(opened.outcomes().get(51).state().digest());
        }
    }
}
