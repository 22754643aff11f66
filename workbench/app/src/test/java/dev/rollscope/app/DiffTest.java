package dev.rollscope.app;

import static dev.rollscope.app.CommandRun.expected;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class DiffTest {
    @TempDir
    Path folder;

    private TestLogWriter logs;

    @BeforeEach
    void createLogs() {
        logs = new TestLogWriter(folder);
    }

    @Test
    void aDesyncHasEveryKeyOfTheContract() throws IOException {
        logs.sound("ann");
        logs.peer("bob", 4);
        logs.sound("cho");
        CommandRun run = CommandRun.of("diff", folder, "--json");
        assertThat(run.code()).isEqualTo(1);
        assertThat(run.err()).isEmpty();
        assertThat(run.json().properties()).containsAll(expected("""
                {'verdict': 'desync', 'frame': 4, 'lastAgreed': 3, 'hashFrame': null, 'inputFrame': null,
                 'probe': null, 'odd': ['bob'], 'match': 'm1', 'peers': ['ann', 'bob', 'cho'],
                 'differences': [{'path': 'x', 'kind': 'value', 'values': {'ann': 4, 'bob': -1, 'cho': 4}}],
                 'ranges': [[4, 9]], 'coverage': {'first': 0, 'last': 9, 'compared': 10},
                 'causes': [], 'problems': [], 'reasons': [], 'passedOver': []}""").properties());
    }

    @Test
    void peopleGetTheVerdictFirstAndThenTheValues() throws IOException {
        logs.sound("ann");
        logs.peer("bob", 4);
        logs.sound("cho");
        assertThat(CommandRun.of("diff", folder).out())
                .startsWith("Desync at frame 4: bob")
                .contains("""
                  At frame 4   ann   bob (odd)   cho
                  x            4     -1          4
                """);
    }

    @Test
    void aCauseComesWithItsEvidenceAndTheSpread() throws IOException {
        logs.peer("ann", _ -> "{'x':1.5,'y':0}");
        logs.peer("bob", frame -> "{'x':" + (frame < 4 ? "1.5" : "1.5000001") + ",'y':" + (frame < 7 ? 0 : 1) + "}");

        JsonNode report = CommandRun.of("diff", folder, "--json").json();

        assertThat(report.at("/causes/0").properties())
                .containsAll(expected("""
        {'id': 'float-drift', 'confidence': 'suspected', 'evidence': ['x is 1.5 on ann and 1.5000001 on bob.'],
         'links': [{'frame': 4, 'peer': 'bob', 'pass': 1, 'path': 'x'}]}""").properties());
        assertThat(report.get("notChecked").findValuesAsString("id")).contains("input-mismatch", "local-in-hash");
        assertThat(report.get("spread")).isEqualTo(expected("""
        {'through': 9, 'complete': true, 'attributes': [{'path': 'x', 'frame': 4}, {'path': 'y', 'frame': 7}]}"""));
        assertThat(CommandRun.of("diff", folder).out()).contains("Float drift (suspected)", "  7  y", "Log `inputs`");
    }

    @Test
    void theSpreadOfALongDesyncIsFollowedOnlySoFar() throws IOException {
        logs.append("ann.jsonl", TestLogWriter.passes(100, _ -> "{'x':0,'y':0}"));
        logs.append("bob.jsonl", TestLogWriter.passes(100, frame -> "{'x':1,'y':" + frame / 90 + "}"));

        assertThat(CommandRun.of("diff", folder, "--json").json().get("spread"))
                .isEqualTo(expected("{'through':31,'complete':false,'attributes':[{'path':'x','frame':0}]}"));
    }

    @Test
    void aSpreadThatWasNotFollowedToItsEndSaysSo() throws IOException {
        logs.append("ann.jsonl", TestLogWriter.passes(100, _ -> "{'x':0,'y':0,'z':0}"));
        logs.append(
                "bob.jsonl",
                TestLogWriter.passes(
                        100, frame -> "{'x':%d,'y':%d,'z':%d}".formatted(frame < 2 ? 0 : 1, frame / 9, frame / 90)));

        assertThat(CommandRun.of("diff", folder).out()).contains("at least 2 attributes", "frame 33", "frame 99");
    }

    @Test
    void ignoringTheFieldLeavesTheMatchInSync() throws IOException {
        CommandRun run = CommandRun.of(
                "diff",
                logs.peer("ann", frame -> "{'x':1,'y':" + frame + "}"),
                logs.peer("bob", frame -> "{'x':2,'y':" + frame + "}"),
                "--ignore",
                "x",
                "--json");
        assertThat(run.code()).isZero();
        assertThat(run.json().properties())
                .containsAll(expected("{'verdict':'in-sync','frame':null,'lastAgreed':null}")
                        .properties());
    }

    @Test
    void aLoneLogAndALogGivenTwiceAreInconclusive() throws IOException {
        Path ann = logs.sound("ann");
        CommandRun alone = CommandRun.of("diff", ann, "--json");
        assertThat(alone.code()).isEqualTo(3);
        assertThat(alone.json().get("coverage")).isEqualTo(expected("{'first':null,'last':null,'compared':0}"));
        assertThat(alone.json().get("reasons")).isNotEmpty();
        assertThat(CommandRun.of("diff", ann, ann).code()).isEqualTo(3);
    }

    @Test
    void everyDigitSurvives() throws IOException {
        logs.peer("ann", _ -> "{'seed':18446744073709551615,'v':NaN}");
        logs.peer("bob", _ -> "{'seed':18446744073709551614,'v':0.30000000000000004}");
        assertThat(CommandRun.of("diff", folder, "--json").out())
                .contains("18446744073709551615", "18446744073709551614", "\"NaN\"", "0.30000000000000004");
    }

    @Test
    void ofSeveralMatchesTheFirstNotInSyncIsReported() throws IOException {
        logs.sound("ann");
        logs.sound("bob");
        logs.append("ann.jsonl", TestLogWriter.header("m2", "ann") + TestLogWriter.passes(3, _ -> "{'x':1}"));
        logs.append("bob.jsonl", TestLogWriter.header("m2", "bob") + TestLogWriter.passes(3, _ -> "{'x':2}"));
        JsonNode report = CommandRun.of("diff", folder, "--json").json();
        assertThat(report.get("match").asString()).isEqualTo("m2");
        assertThat(report.get("matches").findValuesAsString("verdict")).containsExactly("in-sync", "desync");
        assertThat(CommandRun.of("diff", folder).out()).contains("  match 1 (m1): In sync", "> match 2 (m2): Desync");
        assertThat(CommandRun.of("diff", folder, "--match", "m1").code()).isZero();
        assertThat(CommandRun.of("diff", folder, "--match", 2).code()).isEqualTo(1);
        CommandRun.of("diff", folder, "--match", "m3").assertFails("match 1 (m1) and match 2 (m2)");
    }

    @Test
    void aZipWithAGzipInItGivesTheSameReportAsTheFolder(@TempDir Path elsewhere) throws IOException {
        Path zip = elsewhere.resolve("match.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            out.putNextEntry(new ZipEntry("ann.jsonl"));
            Files.copy(logs.sound("ann"), out);
            out.putNextEntry(new ZipEntry("bob.jsonl.gz"));
            try (GZIPOutputStream packed = new GZIPOutputStream(out)) {
                Files.copy(logs.peer("bob", 4), packed);
            }
        }
        assertThat(CommandRun.of("diff", zip, "--json")).isEqualTo(CommandRun.of("diff", folder, "--json"));
    }

    @Test
    void aCutLogIsComparedAsFarAsItGoes() throws IOException {
        logs.sound("ann");
        logs.sound("bob");
        logs.append("bob.jsonl", "{'frame':10,'sta");
        logs.append("notes.txt", "played on Tuesday");
        CommandRun run = CommandRun.of("diff", folder, "--json");
        assertThat(run.code()).isZero();
        assertThat(run.json().at("/problems/0").properties())
                .containsAll(expected("{'file':'bob.jsonl','line':12,'severity':'cut'}")
                        .properties());
        assertThat(run.json().get("passedOver")).isEqualTo(expected("['notes.txt']"));
    }

    @Test
    void damageAndEmptyLogsNeverReadAsAgreement() throws IOException {
        Path ann = logs.sound("ann");
        Path bob = logs.sound("bob");
        logs.append("cho.jsonl", "");
        CommandRun withEmpty = CommandRun.of("diff", folder);
        assertThat(withEmpty.code()).isEqualTo(3);
        assertThat(withEmpty.out()).contains("cho.jsonl: the file is empty");

        Files.writeString(bob, Files.readString(bob).replace("{\"frame\":5", "#####"));
        CommandRun damaged = CommandRun.of("diff", ann, bob);
        assertThat(damaged.code()).isEqualTo(3);
        assertThat(damaged.out()).contains("bob.jsonl, line 7");
    }

    @Test
    void nothingReadableIsAnErrorThatNamesEachFile() throws IOException {
        CommandRun.of("diff", logs.append("a.log", ""), logs.append("b.txt", "notes"), "--json")
                .assertFails("a.log: the file is empty", "b.txt: not a ");
        CommandRun.of("diff", folder.resolve("gone")).assertFails("no file or folder", "gone");
    }

    @Test
    void aLogCannotSteerTheTerminal() throws IOException {
        logs.append(
                "a",
                TestLogWriter.header("m", "a\\u001b[2J\\nb") + TestLogWriter.passes(2, _ -> "{'k\\u009b':'\\u202e1'}"));
        logs.append("b", TestLogWriter.header("m", "bob") + TestLogWriter.passes(2, _ -> "{'k\\u009b':2}"));
        assertThat(CommandRun.of("diff", folder).out())
                .contains("a\\u001b[2J\\u000ab")
                .matches("[ -~\n]*");
        assertThat(CommandRun.of("diff", folder, "--json").json().at("/peers/0").asString())
                .isEqualTo("a\033[2J\nb");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Loading asset bundle ......", "shader: compiled", "12:00:01 INFO {\"asset\":1} ready"})
    void aConsoleMayPrintMuchBeforeItsFirstRecord(String noise) throws IOException {
        Path ann = logs.sound("ann");
        logs.sound("bob");
        logs.append(
                "cho.log",
                (noise + "\n").repeat(20_000)
                        + TestLogWriter.header("m1", "cho")
                        + TestLogWriter.passes(10, _ -> "{'x':0}"));
        assertThat(CommandRun.of("diff", ann.getParent()).out()).startsWith("Desync at frame 1: cho differs");
    }
}
