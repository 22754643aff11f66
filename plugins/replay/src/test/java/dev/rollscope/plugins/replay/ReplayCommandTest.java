package dev.rollscope.plugins.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.plugins.replay.cli.ReplayCommand;
import dev.rollscope.plugins.replay.game.GameLaunchSettings;
import dev.rollscope.plugins.replay.result.ReplayResult;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ReplayCommandTest {
    private static final int FRAMES = 121;

    @TempDir
    Path scratch;

    private record Run(ExitCode code, JsonNode json) {}

    private static List<String> game(String... args) throws Exception {
        Path classes = Path.of(CounterGame.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        return Stream.concat(
                        Stream.of(java.toString(), "-cp", classes.toString(), CounterGame.class.getName()),
                        Stream.of(args))
                .toList();
    }

    /** Inputs on every frame and a hash on every tenth. From {@code cheatFrame} on, the total is one too high. */
    private void log(String peer, String fault, long cheatFrame) throws IOException {
        log(peer, fault, frame -> frame == cheatFrame ? 1 : 0);
    }

    private void log(String peer, String fault, LongUnaryOperator unloggedInput) throws IOException {
        CounterGame game = new CounterGame(fault);
        List<String> lines =
                new ArrayList<>(List.of("{\"type\":\"header\",\"match\":\"m\",\"peer\":\"" + peer + "\"}"));
        for (long frame = 0; frame < FRAMES; frame++) {
            game.step(frame, frame % 3 + unloggedInput.applyAsLong(frame));
            lines.add((frame % 10 == 0 ? game.pass(frame) : "{\"frame\":" + frame) + ",\"confirmed\":" + frame
                    + ",\"inputs\":{\"1\":" + frame % 3 + "}}");
        }
        Files.write(Files.createDirectories(scratch.resolve("logs")).resolve(peer + ".jsonl"), lines);
    }

    private void edit(String peer, String regex, String replacement) throws IOException {
        Path log = scratch.resolve("logs").resolve(peer + ".jsonl");
        Files.writeString(log, Files.readString(log).replaceAll(regex, replacement));
    }

    private Run replay(List<String> game, Object... options) throws UserException {
        List<String> args = Stream.of(
                        Stream.of(scratch.resolve("logs"), "--json"),
                        Stream.of(options),
                        Stream.of("--"),
                        game.stream())
                .flatMap(words -> words.map(Object::toString))
                .toList();
        ReplayCommand command = new ReplayCommand();
        new CommandLine(command).parseArgs(command.takeProgram(args).toArray(String[]::new));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(out, OutputStream.nullOutputStream(), false);
        ExitCode code = command.run(Workbench.load(), terminal);
        terminal.flush();
        return new Run(code, JsonMapper.shared().readTree(out.toByteArray()));
    }

    private static MatchAnalysis analysis(LogSession session) throws UserException {
        session.read();
        return session.analyse().getFirst();
    }

    @Test
    void aSoundGamePassesEveryExperiment() throws Exception {
        log("ann", "none", -1);
        Path junit = scratch.resolve("replay.xml");

        Run run = replay(game("none"), "--junit", junit);

        assertThat(run.code).isEqualTo(ExitCode.OK);
        assertThat(run.json.at("/replay/dependsOn").isNull()).isTrue();
        assertThat(run.json.at("/replay/reproduced/ann").asBoolean()).isTrue();
        assertThat(run.json.get("notChecked")).isEmpty();
        assertThat(junit).content().contains("tests=\"7\" failures=\"0\" errors=\"0\"");
    }

    @Test
    void aFaultThatTheLogsDoNotShowFailsTheTestAndIsKept() throws Exception {
        log("ann", "unsaved", -1);
        log("bob", "unsaved", -1);
        Path kept = scratch.resolve("kept");

        Run run = replay(game("unsaved"), "-o", kept, "--junit", scratch.resolve("replay.xml"));

        assertThat(run.json.at("/replay/dependsOn").asString()).isEqualTo("rollbacks");
        assertThat(run.json.get("frame").asLong()).isEqualTo(40);
        assertThat(run.json.at("/replay/runs").asInt()).isLessThanOrEqualTo(15);
        assertThat(scratch.resolve("replay.xml")).content().contains("<failure type=\"rollbacks\"");
        assertThat(Files.readAllLines(kept.resolve("break.script"))).containsSequence("break", "step\t40\ttrace");
        try (LogSession session = Workbench.load().open(List.of(kept), List.of())) {
            MatchAnalysis reopened = analysis(session);
            assertThat(reopened.divergence().orElseThrow().frame()).isEqualTo(40);
            assertThat(reopened.causes())
                    .map(Cause::id, Cause::isProven)
                    .containsExactly(Tuple.tuple("depends-on-rollbacks", true));
        }
        assertThatThrownBy(() -> replay(game("unsaved"), "-o", kept)).hasMessageContaining("--force");
    }

    @Test
    void anAttributeThatTheHashMissesIsNotTakenForALocalOne() throws Exception {
        log("ann", "unsent", -1);

        Run run = replay(game("unsent"));

        assertThat(run.json.at("/replay/dependsOn").asString()).isEqualTo("join");
        assertThat(run.json.at("/differences/0/path").asString()).isEqualTo("unsent");
        assertThat(run.json.get("frame").asLong()).isEqualTo(32);
    }

    @Test
    void anAddressInTheStateDoesNotHideTheLoggedDesync() throws Exception {
        log("ann", "none", -1);
        log("bob", "none", 55);
        Path bob = scratch.resolve("logs/bob.jsonl");
        Files.writeString(bob, Files.readString(bob).replace("55,\"inputs\":{\"1\":1}", "55,\"inputs\":{\"1\":2}"));

        Run run = replay(game("address"));

        assertThat(run.json.at("/replay/dependsOn").asString()).isEqualTo("inputs");
        assertThat(run.json.get("frame").asLong()).isEqualTo(55);
        assertThat(run.json.at("/findings/0/id").asString()).isEqualTo("varies");
    }

    @Test
    void anAddressDoesNotHideAFaultThatOnlyAnExperimentShows() throws Exception {
        log("ann", "unsaved", -1);
        log("bob", "unsaved", 55);
        assertThat(replay(game("unsaved", "address"))
                        .json
                        .at("/replay/dependsOn")
                        .asString())
                .isEqualTo("rollbacks");

        log("ann", "none", -1);
        log("bob", "none", 55);
        Run run = replay(game("address"));
        assertThat(run.json.at("/replay/dependsOn").asString()).isEqualTo("chance");
        assertThat(run.json.at("/differences/0/path").asString()).isEqualTo("address");
    }

    @Test
    void aJoinerIsNotBlamedForFramesThatItNeverRan() throws Exception {
        // Ann's setting adds to the total on frame 5, which bob gets in his snapshot. Being bob adds to it on frame 40.
        log("ann", "none", frame -> frame == 5 ? 31 : 0);
        log("bob", "none", frame -> frame == 5 || frame == 40 ? 31 : 0);
        edit("ann", "\"peer\"", "\"meta\":{\"loud\":true},\"peer\"");
        edit("bob", "\\{\"frame\":1?\\d,.*\\R", "");

        Run run = replay(game("local"));

        assertThat(run.json.at("/replay/dependsOn").asString()).isEqualTo("player");
        assertThat(run.json.get("frame").asLong()).isEqualTo(40);
    }

    @Test
    void aLogOfInputsAloneIsEnoughForADeterminismTest() throws Exception {
        log("ann", "none", -1);
        edit("ann", "\\{(\"frame\":\\d+).*:(\\d)}}", "{\"type\":\"input\",$1,\"player\":1,\"value\":$2}");

        assertThat(replay(game("bare")).code).isEqualTo(ExitCode.OK);
    }

    @Test
    void anEarlierDifferenceThatNoHashFollowsDoesNotTakeTheBlame() throws Exception {
        log("ann", "none", -1);
        log("bob", "none", 55);
        edit("bob", "55,\"inputs\":\\{\"1\":1", "55,\"inputs\":{\"1\":2");
        edit("bob", "\"peer\"", "\"meta\":{\"loud\":true},\"peer\"");

        Run run = replay(game("none"));

        assertThat(run.json.at("/replay/dependsOn").asString()).isEqualTo("inputs");
        assertThat(run.json.get("frame").asLong()).isEqualTo(55);
    }

    @Test
    void norDoesItEndTheExperimentsOnAPeerThatIsNotReproduced() throws Exception {
        log("ann", "unsaved", -1);
        log("bob", "unsaved", 55);
        edit("bob", "\"peer\"", "\"meta\":{\"loud\":true},\"peer\"");

        assertThat(replay(game("unsaved")).json.at("/replay/dependsOn").asString())
                .isEqualTo("rollbacks");
    }

    @Test
    void aPeerWithNoHashesOrAPartialOneIsNotOdd() throws Exception {
        log("ann", "none", -1);
        log("bob", "none", 55);
        log("host", "none", -1);
        edit("ann", "\"frame\":5,", "\"frame\":5,\"hash\":1,\"partialHash\":true,");
        edit("host", ",\"hash\":\\d+", "");

        Run run = replay(game("bare"));

        assertThat(run.json.get("odd").toString()).isEqualTo("[\"bob\"]");
        assertThat(run.json.at("/replay/reproduced").toString()).isEqualTo("{\"ann\":true,\"bob\":false}");
    }

    @Test
    void aSingleLogThatNamesNoPlayerIsRunAsEach() throws Exception {
        log("ann", "none", -1);
        edit("ann", "\"1\":(\\d)", "\"1\":$1,\"2\":$1");

        Run run = replay(game("local"));

        assertThat(run.json.at("/replay/dependsOn").asString()).isEqualTo("player");
        assertThat(run.json.get("frame").asLong()).isEqualTo(40);
    }

    @Test
    void chanceThatStrikesOneSideFourTimesRunningIsStillChance() throws Exception {
        log("ann", "none", -1);
        log("bob", "none", -1);

        Run run = replay(game("streak", scratch.toString()));

        assertThat(run.json.at("/replay/dependsOn").asString()).isEqualTo("chance");
    }

    @Test
    void experimentsThatTheDriverCannotDoAreNamedAndNeverSent() throws Exception {
        log("ann", "none", -1);
        Path kept = scratch.resolve("kept");

        Run run = replay(game("bare"), "-o", kept);

        assertThat(run.json.get("notChecked")).hasSize(2);
        assertThat(run.json.at("/replay/runs").asInt()).isEqualTo(2);
        assertThat(Files.readAllLines(kept.resolve(".runs/run-2.script")))
                .allMatch(line -> line.matches("(start|input|step)\t.*"));
    }

    @Test
    void aPeerThatNoRunReproducesIsOddAndGetsNoCause() throws Exception {
        log("ann", "none", -1);
        log("bob", "none", 55);
        Path kept = scratch.resolve("kept");

        Run run = replay(game("none"), "-o", kept);

        assertThat(run.code).isEqualTo(ExitCode.DESYNC);
        assertThat(run.json.get("odd").toString()).isEqualTo("[\"bob\"]");
        assertThat(run.json.at("/replay/dependsOn").isNull()).isTrue();
        assertThat(run.json.at("/replay/reproduced/bob").asBoolean()).isFalse();
        assertThat(run.json.get("causes")).isEmpty();
        assertThat(run.json.at("/findings/0/frame").asLong()).isEqualTo(60);
        assertThat(Files.readAllLines(kept.resolve("suspect.script")))
                .startsWith("start\tbob\t[]\t{}")
                .contains("step\t55\ttrace");
    }

    @Test
    void theWrongBuildAndAStubHashAreInconclusive() throws Exception {
        log("ann", "unsaved", -1);
        assertThat(replay(game("bare")).code).isEqualTo(ExitCode.INCONCLUSIVE);

        log("ann", "stub-hash", -1);
        assertThat(replay(game("stub-hash")).code).isEqualTo(ExitCode.INCONCLUSIVE);
    }

    @ParameterizedTest
    @CsvSource({
        "crash, exit code 1, out of ammo",
        "crash, after frame 19, run 1",
        "flood, flooded its output, noise",
        "garbage, damaged log, line 22",
        "skips, damaged log, frame 20",
        "no-end, cut short, frame 120"
    })
    void aGameThatFailsGetsAMessageAndNoVerdict(String fault, String what, String where) throws Exception {
        log("ann", "none", -1);
        Path junit = scratch.resolve("replay.xml");

        assertThatThrownBy(() -> replay(game(fault), "--junit", junit))
                .isInstanceOf(UserException.class)
                .hasMessageContainingAll(what, where);
        assertThat(junit).content().contains("errors=\"1\"");
    }

    @Test
    void aGameThatIsMissingOrHangsIsReported() throws Exception {
        log("ann", "none", -1);
        Path pids = Files.createDirectory(scratch.resolve("pids"));

        assertThatThrownBy(() -> replay(List.of("no-such-game")))
                .hasMessageContainingAll("cannot be started", "no-such-game");
        assertThatThrownBy(() -> replay(game("hang", pids.toString()), "--timeout", "0.5"))
                .hasMessageContaining("timeout");
        assertThatThrownBy(() -> replay(game("none"), "--command", "cho=x")).hasMessageContainingAll("cho", "ann");
    }

    @Test
    void aLogWithNeitherInputsNorHashesPassesNoTest() throws Exception {
        Files.writeString(
                Files.createDirectory(scratch.resolve("logs")).resolve("ann.jsonl"),
                "{\"frame\":0,\"state\":{\"x\":1}}\n");

        assertThatThrownBy(() -> replay(game("none")))
                .hasMessageContainingAll("ann.jsonl", "neither inputs nor hashes");
    }

    @Test
    void cancellingLeavesNoProcessAndNoFile() throws Exception {
        log("ann", "none", -1);
        Path pids = Files.createDirectory(scratch.resolve("pids"));
        GameLaunchSettings settings =
                new GameLaunchSettings(game("hang", pids.toString()), Map.of(), scratch, Optional.empty(), 2);
        Path runs;
        try (LogSession session = Workbench.load().open(List.of(scratch.resolve("logs")), List.of());
                ReplaySession replay = new ReplaySession(Workbench.load(), analysis(session), List.of(), settings)) {
            FutureTask<ReplayResult> running = new FutureTask<>(() -> replay.run(_ -> {}));
            Thread.ofPlatform().start(running);
            while (pids.toFile().list().length == 0 && !running.isDone()) {
                Thread.sleep(10);
            }
            replay.cancel();

            assertThatThrownBy(running::get).hasCauseInstanceOf(CancellationException.class);
            runs = replay.games().started().getFirst().log().getParent();
        }
        assertThat(ProcessHandle.of(Long.parseLong(
                        Files.readString(pids.toFile().listFiles()[0].toPath()))))
                .isEmpty();
        assertThat(runs).doesNotExist();
    }
}
