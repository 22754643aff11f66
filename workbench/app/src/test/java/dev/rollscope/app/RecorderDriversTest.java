package dev.rollscope.app;

import static dev.rollscope.app.RecorderPrograms.records;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.app.RecorderPrograms.Language;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** How each recorder's driver carries out a script. In the scripts here, | stands for a tab and ' for a quote. */
class RecorderDriversTest {
    private static final String START = "start|ann|['ann']|{'on':true}\n";
    private static RecorderPrograms programs;

    @TempDir
    Path folder;

    @BeforeAll
    static void buildIn(@TempDir Path built) {
        programs = new RecorderPrograms(built);
    }

    private CommandRun drive(ProcessBuilder game, String script) throws Exception {
        Path file = Files.writeString(
                folder.resolve("script"), script.replace('|', '\t').replace('\'', '"'));
        game.environment().putAll(Map.of("ROLLSCOPE_SCRIPT", file.toString(), "ROLLSCOPE_LOG", log().toString()));
        return CommandRun.process(game.directory(folder.toFile()), folder);
    }

    private Path log() {
        return folder.resolve("log.jsonl");
    }

    @ParameterizedTest
    @EnumSource(names = {"C", "CPP", "CSHARP", "JAVA"})
    void eachStepWritesOnePassInItsDetailAndInputsAreReadExactly(Language language) throws Exception {
        String input =
                "{'keys': {'a':0, 'a \\'b\\'':true}, 'chat':'悟\\t\\ud83c\\udfae\\u00e9,}', 'stick':[0.1, -1.25e-7],"
                        + " 'long':-9007199254740993}";
        CommandRun run = drive(
                programs.command(language, "Exercise"),
                "\uFEFF" + START + "input|0|" + input + "\r\nstep|-1|hash\n\nstep|0|state\n"
                        + "input|0|{'chat':null,'stick':[]}\nstep|1|trace\nshow|1");
        assertThat(run.code()).as(run.err()).isZero();
        List<JsonNode> records = records(log());
        assertThat(records).hasSize(6);
        assertThat(records.get(0).get("commands")).isEqualTo(CommandRun.expected("['show','break']"));
        assertThat(records.get(1)).isEqualTo(CommandRun.expected("{'frame':-1,'hash':1,'#':1}"));
        assertThat(records.get(2))
                .isEqualTo(CommandRun.expected("{'frame':0,'hash':1,'state':{'long':-9007199254740993,'float':0.1,"
                        + "'double':-1.25e-7,'bool':true,'string':'悟\\t🎮é,}','exists':true},'#':2}"));
        JsonNode absent =
                CommandRun.expected("{'long':0,'float':0.0,'double':0.0,'bool':false,'string':'','exists':false}");
        assertThat(records.get(3).get("state")).isEqualTo(absent);
        assertThat(records.get(3).get("probes")).hasSize(1);
        assertThat(records.get(4))
                .isEqualTo(CommandRun.expected("{'type':'restore','frame':1,'state':" + absent + ",'#':4}"));
        assertThat(records.get(5).get("type").asString()).isEqualTo("end");
    }

    @ParameterizedTest
    @EnumSource(names = {"C", "CSHARP", "JAVA"})
    void aBadLineOrAFailedCallbackIsNamedAndTheLogKeepsTheFrameReached(Language language) throws Exception {
        Map<String, String> complaints = Map.of(
                "jump|3", "(jump): there is no such command",
                "step|x|hash", "(step): this is not an integer: x",
                "step|5|all", "the detail must be hash, state or trace, not all",
                "input|0", "(input): it lacks its value",
                "input|0|{'button':", "(input): this is not JSON: {\"button\":",
                "input|7|0", "no such player",
                "save|256", "(save): slots run from 0 to 255",
                "import|missing.snapshot", "missing.snapshot",
                "start|bob|[]|{}", "start must come first, and only once");
        for (Map.Entry<String, String> bad : complaints.entrySet()) {
            CommandRun run = drive(
                    programs.command(language, "Faults", "none", "old", folder),
                    START + "step|4|hash\n" + bad.getKey() + "\nstep|6|hash\n");
            assertThat(run.code()).as(bad.getKey()).isEqualTo(2);
            assertThat(run.err().lines().toList().getLast())
                    .startsWith("Rollscope: line 3 of the script")
                    .contains(bad.getValue());
            List<JsonNode> records = records(log());
            assertThat(records.getFirst().get("commands"))
                    .isEqualTo(CommandRun.expected("['show','save','load','export','import','break']"));
            assertThat(records.getFirst().get("rng")).isEqualTo(CommandRun.expected("['rng']"));
            assertThat(records.getLast().path("frame").asInt(0)).isEqualTo(4);
        }
        drive(programs.command(language, "Exercise"), "").assertFails("the script is empty");
        drive(programs.command(language, "Exercise"), START + "save|0").assertFails("no callback for it");
    }
}
