package dev.rollscope.adapters.godot.recording;

import static dev.rollscope.adapters.godot.GodotLogFixture.step;
import static dev.rollscope.adapters.godot.GodotTestVariant.dictionary;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.adapters.godot.GodotAdapter;
import dev.rollscope.adapters.godot.GodotLogFixture;
import dev.rollscope.adapters.godot.GodotMatchSimulator;
import dev.rollscope.adapters.godot.GodotRollbackSummary;
import dev.rollscope.adapters.godot.GodotTestVariant;
import dev.rollscope.adapters.godot.OpenedGodotLogs;
import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.model.Event;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GodotEntryToPassConverterTest {
    /** The recording in order, one word for each pass and event. */
    private static String outline(Recording recording) {
        StringJoiner outline = new StringJoiner(" ");
        recording.replay(new Recording.Visitor() {
            @Override
            public void pass(int pass) {
                outline.add(Long.toString(recording.passes().frame(pass)));
            }

            @Override
            public void event(int event) {
                outline.add(
                        switch (recording.events().get(event)) {
                            case Event.Restore restore -> "restore" + restore.frame();
                            case Event.Outcome outcome -> "state" + outcome.frame();
                            case Event.Mark mark -> mark.name() + mark.data();
                            case Event other -> other.getClass().getSimpleName();
                        });
            }
        });
        return outline.toString().replace("\"", "");
    }

    private static GodotTestVariant.Dictionary skipped(long tick) {
        return step(tick).put("skipped", GodotTestVariant.of(true)).put("skip_reason", 0);
    }

    @Test
    void recordsRollbacksStallsAndAFatalError() throws Exception {
        GodotTestVariant timings = dictionary()
                .put("rollback", GodotTestVariant.real(3))
                .put("current_tick", GodotTestVariant.real(0.5))
                .put("ai", GodotTestVariant.real(0.25));
        GodotLogFixture log = new GodotLogFixture(GodotLogDialect.GODOT_3, 7)
                .frame(step(-1))
                .frame(step(0))
                .state(0, dictionary())
                .frame(skipped(1))
                .state(0, dictionary())
                .frame(step(1))
                .frame(step(2))
                .frame(skipped(3).put("rollback_ticks", 1))
                .frame(skipped(3))
                .state(1, dictionary())
                .frame(step(3).put("rollback_ticks", 2).put("start_time", 100).put("timings", timings))
                .frame(step(4).put("fatal_error", GodotTestVariant.of(true))
                        .put("fatal_error_message", GodotTestVariant.of("!")));
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(log.bytes())) {
            RecordedPasses passes = opened.recording().passes();
            assertThat(outline(opened.recording()))
                    .isEqualTo("0 state0 stall{reason:ahead of a peer,frames:1} 1 2 restore1 2 "
                            + "stall{reason:ahead of a peer,frames:2} restore0 1 2 3 state1 fatal-errorText[value=!]");
            assertThat(IntStream.of(4, 5, 6).mapToObj(passes::timeMs)).containsExactly(100.0, 101.5, 103.0);
            assertThat(IntStream.of(4, 5, 6).mapToObj(passes::costMicros)).containsExactly(1_500.0, 1_500.0, 500.0);
            assertThat(passes.details(6).zones()).isEqualTo(Map.of("ai", 250.0));
            assertThat(opened.problems()).isEmpty();
        }
    }

    @Property(tries = 10)
    void infersEveryPredictionOfThreePlayersAndASpectator(@ForAll long seed) throws Exception {
        GodotMatchSimulator match = new GodotMatchSimulator(seed, 3, 1, 150, 0);
        for (int id = 1; id <= 4; id++) {
            try (OpenedGodotLogs opened = OpenedGodotLogs.of(match.log(id).bytes())) {
                Recording recording = opened.recording();
                long lastKnown = opened.outcomes().getLast().frame();
                List<String> knowable = match.misses(id).stream()
                        .filter(miss -> Long.parseLong(miss.substring(0, miss.indexOf(' '))) <= lastKnown)
                        .toList();
                assertThat(GodotRollbackSummary.of(recording).misses())
                        .isNotEmpty()
                        .containsExactlyElementsOf(knowable);
                assertThat(recording.header().tickRate()).hasValue(60);
                assertThat(recording.header().localPlayers()).hasSize(id == 4 ? 0 : 1);
                assertThat(recording.header().inputDelay().orElse(-1))
                        .isEqualTo(id == 4 ? -1 : GodotMatchSimulator.DELAY);
                assertThat(recording
                                .passes()
                                .inputs(recording.passes().size() - 1)
                                .players())
                        .extracting(Inputs.Used::player)
                        .containsExactly("1", "2", "3");
            }
        }
    }

    @Test
    void aRematchInTheSameFileIsAnotherRecording() throws Exception {
        GodotLogFixture log = new GodotLogFixture(GodotLogDialect.GODOT_4, 1);
        for (int match = 0; match < 2; match++) {
            for (int tick = -1; tick <= 3; tick++) {
                log.frame(step(tick).put("input_complete_tick", 0).put("start_time", 60_000L * match + tick));
            }
        }
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(log.bytes())) {
            assertThat(opened.matches()).hasSize(2).doesNotHaveDuplicates();
        }
    }

    @Test
    void matchesPastTheLimitAreRefusedAndNotJoinedToTheLast() throws Exception {
        GodotLogFixture log = new GodotLogFixture(GodotLogDialect.GODOT_4, 1);
        for (int step = 0; step < 3 * 1_002; step++) {
            log.frame(step(1 + step % 3).put("input_complete_tick", 0));
        }
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(log.bytes())) {
            assertThat(opened.reading().recordings())
                    .hasSize(1_000)
                    .extracting(GodotEntryToPassConverterTest::outline)
                    .containsOnly("0 1 2 3");
            assertThat(opened.problems()).singleElement().asString().contains("limit of 1,000 matches");
        }
    }

    @Test
    void readsJsonLinesUpToACut() throws Exception {
        byte[] log = """
                {"log_type":0,"peer_id":1,"match_info":{"seed":4}}
                {"log_type":2,"tick":0,"state":{"A":{"_a":1,"-1":2,"v":{"_":"Vector2","x":inf}},"$":7}}
                {"frame_type":1,"tick":1,"input_tick":1,"log_type":1}
                {"log_type":3,"tick":1,"input":{"1":{"A":{"_b":1,"fire":true},"$":3}}}
                {"log_type":2,"tick":1,"state":{"A":{"v":{"_":"Vector2","x":inf}},"$":7}}
                null
                {"frame_type":1,"tick":2,"log_
                {"frame_type":1,"tick":3,"log_type":1}
                {"frame_type":1,"ti""".getBytes(UTF_8);
        assertThat(new GodotAdapter().claims(log)).isTrue();
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(log)) {
            List<Event.Outcome> states = opened.outcomes();
            assertThat(outline(opened.recording())).isEqualTo("0 state0 1 state1 Gap 3");
            assertThat(OpenedGodotLogs.compared(states.getFirst().state().read()))
                    .isEqualTo(states.getLast().state().read());
            assertThat(StateRef.sameDigest(
                            states.getFirst().state(), states.getLast().state()))
                    .isTrue();
            assertThat(OpenedGodotLogs.compared(opened.recording().arrivals().value(0)))
                    .hasToString("{\"A\":{\"fire\":true}}");
            assertThat(opened.problems())
                    .extracting(problem -> problem.severity() + " " + problem.place())
                    .containsExactly("DAMAGE Line[number=7]", "CUT Line[number=9]");
        }
    }

    @Test
    void aJsonLogThatIsWrittenOverGivesNoWrongState(@TempDir Path folder) throws Exception {
        String log =
                "{\"log_type\":0,\"peer_id\":1}\n{\"log_type\":2,\"tick\":0,\"state\":{\"A\":{\"x\":4},\"$\":7}}\n";
        Path file = Files.writeString(folder.resolve("1.log"), log);
        try (OpenedGodotLogs opened = OpenedGodotLogs.paths(List.of(file))) {
            Files.writeString(file, log.replace('4', '5'));
            assertThatThrownBy(opened.outcomes().getFirst().state()::read).hasMessageContaining("has changed");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "GCP", "{\"frame\":1,\"state\":{\"log_type\":1}}", "{\n \"peer_id\": 1,\n \"log_type\": 0\n}"
            })
    void declinesOtherFiles(String content) {
        assertThat(new GodotAdapter().claims(content.getBytes(UTF_8))).isFalse();
    }
}
