package dev.rollscope.app;

import static dev.rollscope.app.TestLogWriter.header;
import static dev.rollscope.app.TestLogWriter.passes;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import tools.jackson.databind.JsonNode;

/** The command as a script sees it. How matches are found is tested in the plugin. */
class TriageTest {
    @TempDir
    Path folder;

    @TempDir
    Path out;

    private TestLogWriter match(String name) throws IOException {
        return new TestLogWriter(Files.createDirectories(folder.resolve(name)));
    }

    private void play(String name, int wrongFrom) throws IOException {
        match(name).append("ann.jsonl", header(name, "ann") + passes(10, _ -> "{'units':[{'id':7,'hp':1}]}"));
        match(name)
                .append(
                        "bob.jsonl",
                        header(name, "bob")
                                + passes(10, frame -> "{'units':[{'id':7,'hp':" + (frame < wrongFrom ? 1 : 5) + "}]}"));
    }

    @Test
    void jsonHasTheKeysThatScriptsDependOn() throws IOException {
        play("m1", 99);
        play("m2", 4);
        CommandRun run = CommandRun.of("triage", folder, "--json");
        JsonNode desync = run.json().at("/matches/1");
        assertThat(run.code()).isOne();
        assertThat(desync.get("match").asString()).isEqualTo("m2");
        assertThat(desync.get("path").asString()).isEqualTo(folder.resolve("m2").toString());
        assertThat(desync.get("verdict").asString()).isEqualTo("desync");
        assertThat(desync.get("frame").asInt()).isEqualTo(4);
        assertThat(desync.get("signature").asString()).isEqualTo("unknown units[*].hp");
        assertThat(run.json().at("/matches/0/signature").isNull()).isTrue();
        assertThat(run.json().at("/groups/0/signature")).isEqualTo(desync.get("signature"));
        assertThat(run.json().at("/groups/0/count").asInt()).isOne();
    }

    @Test
    void aSignatureStartsWithTheCause() {
        Path sample = Path.of(System.getProperty("rollscope.root"), "sample-data", "float-drift");
        String cause = CommandRun.of("diff", sample, "--json")
                .json()
                .at("/causes/0/id")
                .asString("unknown");
        assertThat(CommandRun.of("triage", sample).out()).contains(cause + " units[*].x");
    }

    @Test
    void theExitCodeIsThatOfTheWorstMatch() throws IOException {
        CommandRun.of("triage", folder).assertFails("No log was found");
        CommandRun.of("triage", folder.resolve("gone")).assertFails("no file or folder");
        play("m1", 99);
        assertThat(CommandRun.of("triage", folder).code()).isZero();
        match("m2").append("ann.jsonl", "");
        assertThat(CommandRun.of("triage", folder).code()).isEqualTo(3);
        play("m3", 4);
        assertThat(CommandRun.of("triage", folder).code()).isOne();
        CommandRun ignoring = CommandRun.of("triage", folder, "--ignore", "**.hp");
        assertThat(ignoring.code()).isEqualTo(3);
        assertThat(ignoring.out()).contains("1 ignore rule", "in 2 matches", "differ in 1");
    }

    @Test
    void junitXmlIsWellFormedWhateverTheLogsSay() throws Exception {
        String nasty = "]]><b>&\\u0000\\u001b\\uffff";
        play("m1", 99);
        match("m2").append("ann.jsonl", "");
        match("m3").append("ann.jsonl", header(nasty, nasty + "\\ud800") + passes(3, _ -> "{'" + nasty + "':1}"));
        match("m3").append("bob.jsonl", header(nasty, "bob") + passes(3, _ -> "{'" + nasty + "':5}"));
        Path file = out.resolve("reports/triage.xml");
        assertThat(CommandRun.of("triage", folder, "--junit", file).code()).isOne();

        Document xml =
                DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(file.toFile());
        Element suite = (Element) xml.getElementsByTagName("testsuite").item(0);
        assertThat(Stream.of("tests", "failures", "errors").map(suite::getAttribute))
                .containsExactly("3", "1", "1");
        assertThat(xml.getElementsByTagName("testcase").getLength()).isEqualTo(3);
        assertThat(xml.getElementsByTagName("error").getLength()).isOne();
        assertThat(xml.getElementsByTagName("b").getLength()).isZero();
        assertThat(((Element) xml.getElementsByTagName("failure").item(0)).getAttribute("message"))
                .contains(nasty);
    }

    @Test
    void junitXmlNeverReplacesALog() throws IOException {
        play("m1", 99);
        Path log = folder.resolve("m1/ann.jsonl");
        String before = Files.readString(log);
        CommandRun.of("triage", folder, "--junit", log).assertFails("never written to");
        assertThat(log).hasContent(before);
    }
}
