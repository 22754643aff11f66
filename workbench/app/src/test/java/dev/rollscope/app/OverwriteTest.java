package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.plugins.lab.match.LabLogFolder;
import dev.rollscope.plugins.lab.match.LabMatchRunner;
import dev.rollscope.plugins.lab.match.LabProgressListener;
import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.OverwritePolicy;
import dev.rollscope.session.output.PngWriter;
import dev.rollscope.session.output.ProtectedFiles;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every command that writes keeps the same rule. */
class OverwriteTest {
    @TempDir
    Path match;

    @TempDir
    Path out;

    private Path ann;

    @BeforeEach
    void play() throws IOException {
        ann = new TestLogWriter(match).sound("ann");
        new TestLogWriter(match).sound("bob");
    }

    private CommandRun run(String command, Object... rest) {
        return CommandRun.of(
                Stream.concat(Stream.of(command.split(" ")), Stream.of(rest)).toArray());
    }

    @ParameterizedTest
    @CsvSource({"triage --junit, pom.xml", "report -o, index.html", "report --performance -o, index.html"})
    void ownOutputIsToldFromItsContent(String command, String name) throws IOException {
        Path file = Files.writeString(match.resolve(name), "<!DOCTYPE html><title>Notes on Rollscope</title>");
        run(command, file, match).assertFails(name, "that Rollscope wrote", "--force");
        assertThat(file).content().contains("Notes on");
        assertThat(run(command, file, match, "--force").code()).isZero();
        assertThat(run(command, Files.move(file, out.resolve("renamed")), match).code())
                .isZero();
    }

    @Test
    void outputOfAnotherKindIsNotReplaced() {
        Path file = out.resolve("result");
        run("report -o", file, match);
        run("triage --junit", file, match).assertFails("is not JUnit XML");
    }

    @ParameterizedTest
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Symbolic links need a privilege")
    @ValueSource(strings = {"triage --junit", "report -o", "convert -o", "--screenshot"})
    void noInputIsReplacedEvenWhenForced(String command) throws IOException {
        Path empty = Files.createFile(match.resolve("cho.jsonl"));
        Path hard = Files.createLink(out.resolve("hard.jsonl"), ann);
        Path soft = Files.createSymbolicLink(out.resolve("soft.jsonl"), ann);
        String before = Files.readString(ann);
        for (Path target : List.of(ann, empty, hard, soft)) {
            run(command, target, match, "--force").assertFails("never written to");
        }
        assertThat(ann).hasContent(before);
        assertThat(empty).isEmptyFile();
    }

    @ParameterizedTest
    @ValueSource(strings = {"triage --junit", "report -o", "--screenshot"})
    void tablesAndIgnoreRulesAreInputsToo(String command) throws IOException {
        Path rules = Files.writeString(match.resolve("rules"), "x\n");
        Path table = Files.writeString(out.resolve("ann.csv"), "frame,x\n0,1\n1,2\n");
        Files.copy(table, out.resolve("bob.csv"));
        for (Path target : List.of(rules, table)) {
            run(command, target, out, "--ignore-file", rules, "--force").assertFails("never written to");
        }
    }

    @Test
    void aPictureIsKnownByItsTextChunk() throws Exception {
        BufferedImage picture = new BufferedImage(3, 2, BufferedImage.TYPE_INT_RGB);
        Path file = out.resolve("shot.png");
        ImageIO.write(picture, "png", file.toFile());
        run("--screenshot", file, match).assertFails("not a picture");
        for (boolean force : List.of(true, false)) {
            PngWriter.write(
                    picture,
                    OutputFile.claim(file, PngWriter.KIND, OverwritePolicy.ownOutput(force), ProtectedFiles.none()));
        }
        assertThat(ImageIO.read(file.toFile()).getWidth()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lab run", "lab run --udp", "lab soak --matches 1 --keep-all"})
    void theLabOverwritesOnlyItsOwnLogs(String command) throws IOException {
        Path folder = Files.createDirectory(out.resolve("seed-0001"));
        Path target = command.contains("soak") ? out : folder;
        Path theirs = Files.copy(ann, folder.resolve("ann.jsonl"));
        Path bystander = Files.copy(ann, folder.resolve("dev.jsonl"));
        run(command + " --frames 20 --players 2 --overwrite -o", target).assertFails("is not a lab log", "--force");
        assertThat(theirs).hasSameTextualContentAs(ann);

        assertThat(run(command + " --frames 20 --players 2 --force -o", target).code())
                .isZero();
        assertThat(theirs).content().contains("lab arena");
        assertThat(bystander).hasSameTextualContentAs(ann);
    }

    @Test
    void packedLabLogsAreItsOwnToo() {
        run("lab run --frames 20 --players 2 --gzip -o", out);
        assertThat(run("lab run --frames 20 --players 2 --overwrite -o", out).code())
                .isZero();
        assertThat(out.toFile().list()).containsExactlyInAnyOrder("ann.jsonl", "bob.jsonl", "server.jsonl");
    }

    @Test
    void ofTwoLabMatchesInOneFolderTheLaterFails() throws UserException {
        LabMatchSettings settings = LabMatchSettings.DEFAULT.with(shorter -> shorter.frames = 20);
        LabLogFolder later = LabLogFolder.withoutLogs(out);
        run("lab run --frames 20 --players 2 --gzip -o", out);
        assertThatThrownBy(() -> LabMatchRunner.record(settings, later, LabProgressListener.NONE))
                .hasMessageContaining("another program");
        assertThat(out.toFile().list()).containsExactlyInAnyOrder("ann.jsonl.gz", "bob.jsonl.gz", "server.jsonl.gz");
    }

    @Test
    void anExtractAmongStateDumpsIsNotTakenForAPeer() throws IOException {
        for (String peer : List.of("ann", "bob")) {
            for (int frame = 1; frame <= 3; frame++) {
                Files.writeString(
                        Files.createDirectories(out.resolve(peer)).resolve("state_" + frame + ".json"),
                        "{\n \"units\": [{\"id\": 1, \"x\": " + (peer.equals("bob") && frame == 3 ? 9 : frame)
                                + "}]\n}\n");
            }
        }
        for (int again = 0; again < 2; again++) {
            assertThat(run("extract --force -o", out.resolve("repro"), out).out())
                    .startsWith("Wrote the state");
        }
        assertThat(run("diff --json", out).json().get("passedOver").toString()).contains("state.json", "expected.json");
    }

    @Test
    void aForcedExtractDeletesNothingThatItDidNotWrite() throws IOException {
        Path theirs = Files.writeString(out.resolve("state.bin"), "a saved game");
        for (int again = 0; again < 2; again++) {
            run("extract --frame 1 --force -o", out, match);
            assertThat(out.resolve("extract.json")).exists();
            assertThat(theirs).hasContent("a saved game");
        }
    }
}
