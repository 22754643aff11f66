package dev.rollscope.adapters.godot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rollscope.adapters.support.json.JsonValueDecoder;
import dev.rollscope.model.Event;
import dev.rollscope.model.InputArrival;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.SameMatchEvidence;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks logs that the real addon wrote against what its own inspector and signals reported. */
class GodotCorpusTest {
    private static final Path CASES = Path.of(System.getProperty("rollscope.corpus", "absent"), "godot");

    @BeforeEach
    void needsCorpus() {
        assumeTrue(Files.isDirectory(CASES));
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        }
    }

    private static List<Path> cases() throws IOException {
        return list(CASES).stream()
                .filter(path -> Files.isDirectory(path) && !path.toString().endsWith(".truth"))
                .toList();
    }

    private static Value json(Path file) throws Exception {
        byte[] bytes = Files.readAllBytes(file);
        return new JsonValueDecoder(ListAlignment.BY_INDEX).read(bytes, 0, bytes.length);
    }

    private static Value expected(Path folder) throws Exception {
        return json(Path.of(folder + ".expected.json"));
    }

    private static int number(Value json, String path) {
        return (int) ((Value.Numeric) AttributePath.parse(path).in(json)).approximate();
    }

    private static List<Value> items(Value json, String path) {
        return ((Value.Seq) AttributePath.parse(path).in(json)).items();
    }

    @Test
    void rollbacksAndStallsMatchTheAddonsInspector() throws Exception {
        for (Path folder : cases()) {
            try (OpenedGodotLogs opened = OpenedGodotLogs.paths(list(folder))) {
                assertThat(opened.problems()).extracting(Problem::severity).isSubsetOf(Problem.Severity.CUT);
                assertThat(opened.recordings()).hasSameSizeAs(list(folder));
                for (Recording recording : opened.recordings()) {
                    Value peer = AttributePath.parse(
                                    "peers." + recording.header().peer())
                            .in(expected(folder));
                    GodotRollbackSummary summary = GodotRollbackSummary.of(recording);
                    int deepest =
                            summary.depths().stream().max(Integer::compare).orElse(0);
                    int stalled = recording
                            .events()
                            .ofType(Event.Mark.class)
                            .filter(mark -> mark.name().equals("stall"))
                            .mapToInt(mark -> number(mark.data(), "frames"))
                            .sum();
                    assertThat(List.of(summary.depths().size(), summary.resimulated(), deepest, stalled))
                            .as("%s", recording.origin())
                            .containsExactly(
                                    number(peer, "rollbacks"),
                                    number(peer, "rollback_ticks_total"),
                                    number(peer, "rollback_ticks_max"),
                                    IntStream.range(0, 3)
                                            .map(i -> number(peer, "skipped_by_reason[" + i + "]"))
                                            .sum());
                }
            }
        }
    }

    @Test
    void everyStateReadsAndDigestsDifferFromTheFirstMismatch() throws Exception {
        for (Path folder : cases()) {
            try (OpenedGodotLogs opened = OpenedGodotLogs.paths(list(folder))) {
                List<Event.Outcome> ours = opened.outcomes();
                List<Event.Outcome> theirs =
                        OpenedGodotLogs.outcomes(opened.recordings().getLast());
                Value first = Value.NULL;
                for (int tick = Math.min(ours.size(), theirs.size()) - 1; tick >= 0; tick--) {
                    StateRef a = ours.get(tick).state();
                    StateRef b = theirs.get(tick).state();
                    boolean equal = OpenedGodotLogs.compared(a.read()).equals(OpenedGodotLogs.compared(b.read()));
                    assertThat(StateRef.sameDigest(a, b))
                            .as("%s, tick %d", folder, tick)
                            .isEqualTo(equal);
                    first = equal ? first : new Value.Int(tick);
                }
                assertThat(first)
                        .as("%s", folder)
                        .isEqualTo(((StructValue) expected(folder)).get("first_state_mismatch_tick"));
            }
        }
    }

    @Test
    void predictionsExplainEverySignalledMissAndRollback() throws Exception {
        for (Path folder : cases().stream()
                .filter(path -> Files.exists(Path.of(path + ".truth")))
                .toList()) {
            try (OpenedGodotLogs opened = OpenedGodotLogs.paths(list(folder))) {
                for (Recording recording : opened.recordings()) {
                    Value signals = json(Path.of(
                            folder + ".truth",
                            "live-signals-" + recording.header().peer() + ".json"));
                    assertThat(GodotRollbackSummary.of(recording).misses())
                            .as("%s", recording.origin())
                            .containsAll(items(signals, "prediction_missed").stream()
                                    .map(miss -> number(miss, "tick") + " " + number(miss, "peer"))
                                    .toList());
                    assertThat(firstCorrectedTicks(recording))
                            .as("%s", recording.origin())
                            .isEqualTo(items(signals, "rollbacks").stream()
                                    .map(rollback -> number(rollback, "[0]") + 1L)
                                    .toList());
                }
            }
        }
    }

    /**
     * For each batch of arrivals that contradicts a prediction in use, the earliest such tick: where a rollback must
     * start.
     */
    private static List<Long> firstCorrectedTicks(Recording recording) {
        Map<Long, Inputs> inUse = new HashMap<>();
        Map<Integer, Long> byPassesBefore = new TreeMap<>();
        recording.replay(new Recording.Visitor() {
            @Override
            public void pass(int pass) {
                inUse.put(recording.passes().frame(pass), recording.passes().inputs(pass));
            }

            @Override
            public void event(int event) {}

            @Override
            public void arrival(int index) {
                InputArrival arrival = recording.arrivals().get(index);
                Inputs inputs = inUse.get(arrival.frame());
                int passes = recording.arrivals().passesBefore(index);
                if (inputs != null
                        && passes < recording.passes().size()
                        && !arrival.value().equals(inputs.of(arrival.player()).value())) {
                    byPassesBefore.merge(passes, arrival.frame(), Math::min);
                }
            }
        });
        return List.copyOf(byPassesBefore.values());
    }

    @Test
    void noHalfOfOneMatchPairsWithHalfOfAnother() throws Exception {
        Map<Path, SameMatchEvidence> logs = new HashMap<>();
        for (Path folder : cases()) {
            for (Path path : list(folder)) {
                try (OpenedGodotLogs opened = OpenedGodotLogs.paths(List.of(path))) {
                    logs.put(path, opened.recording().evidence());
                }
            }
        }
        logs.forEach((path, log) ->
                logs.forEach((otherPath, other) -> assertThat(log.linkTo(other) instanceof SameMatchEvidence.SameMatch)
                        .as("%s and %s", path, otherPath)
                        .isEqualTo(path.getParent().equals(otherPath.getParent()))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"g3-desync-rng", "g4-desync-spawn", "public-toku-desync"})
    void aFlippedBitNeverGivesAWrongState(String name) throws Exception {
        byte[] whole = Files.readAllBytes(list(CASES.resolve(name)).getFirst());
        Random random = new Random(1);
        int caught = 0;
        try (OpenedGodotLogs original = OpenedGodotLogs.of(whole)) {
            List<Event.Outcome> truths = original.outcomes();
            for (int i = 0; i < 60; i++) {
                byte[] file = whole.clone();
                file[random.nextInt(file.length)] ^= (byte) (1 << random.nextInt(8));
                try (OpenedGodotLogs opened = OpenedGodotLogs.of(file)) {
                    for (Event.Outcome outcome : opened.outcomes()) {
                        Event.Outcome truth = truths.get((int) outcome.frame());
                        if (!StateRef.sameDigest(outcome.state(), truth.state())
                                || !truth.hash().equals(outcome.hash())) {
                            caught += isCaught(outcome, truth) ? 1 : 0;
                        }
                    }
                }
            }
        }
        assertThat(caught).isPositive();
    }

    private static boolean isCaught(Event.Outcome outcome, Event.Outcome truth) throws UnreadableException {
        Value expected = OpenedGodotLogs.compared(truth.state().read());
        try {
            assertThat(OpenedGodotLogs.compared(outcome.state().read())).isEqualTo(expected);
            assertThat(outcome.hash()).isEqualTo(truth.hash());
            return false;
        } catch (UnreadableException e) {
            return true;
        }
    }
}
