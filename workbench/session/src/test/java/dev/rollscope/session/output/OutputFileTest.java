package dev.rollscope.session.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    private static final OutputFileKind KIND = new OutputFileKind("a poem", false, OutputFileKind.startsWith("poem"));
    private static final OutputFileKind LOG = new OutputFileKind("a log", true, OutputFileKind.startsWith("log"));

    private final ProtectedFiles inputs = ProtectedFiles.none();

    @TempDir
    Path folder;

    private OutputFile claim(Path file, boolean force) throws UserException {
        return OutputFile.claim(file, KIND, OverwritePolicy.ownOutput(force), inputs);
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void onlyItsOwnKindOrAnEmptyFileIsReplacedUnforced() throws Exception {
        Path theirs = file("theirs.poem", "prose");
        assertThatThrownBy(() -> claim(theirs, false)).hasMessageContainingAll("theirs.poem", "not a poem", "--force");
        assertThat(theirs).hasContent("prose");
        claim(theirs, true).write("poem 2");
        claim(file("own.txt", "poem 1"), false).write("poem 2");
        claim(file("empty", ""), false).write("poem 2");
        assertThat(folder.toFile().listFiles())
                .hasSize(3)
                .allSatisfy(file -> assertThat(file).hasContent("poem 2"));
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Symbolic links need a privilege")
    void anInputIsNeverReplacedUnderAnyName() throws Exception {
        Path input = file("input", "poem 1");
        Path zip = file("night.zip", "poem 1");
        inputs.add(List.of(input, zip.resolve("0042")));
        for (Path name : List.of(
                input,
                zip,
                zip.resolve("0042/ann.jsonl"),
                folder.resolve("new/../input"),
                Files.createSymbolicLink(folder.resolve("soft"), input),
                Files.createSymbolicLink(folder.resolve("here"), folder).resolve("input"),
                Files.createLink(folder.resolve("hard"), input))) {
            assertThatThrownBy(() -> claim(name, true).write("poem 2"), "%s", name)
                    .isInstanceOf(UserException.class);
        }
        assertThat(List.of(input, zip)).allSatisfy(file -> assertThat(file).hasContent("poem 1"));
    }

    @Test
    void aFileThatTurnsOutToBeAnInputIsNotReplaced() throws Exception {
        Path input = file("input", "poem 1");
        OutputFile output = claim(input, true);
        inputs.add(List.of(input));
        assertThatThrownBy(() -> output.write("poem 2")).hasMessageContaining("never written to");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Symbolic links need a privilege")
    void theModeAndLinksStay() throws Exception {
        Path own = Files.setPosixFilePermissions(file("own", "poem 1"), PosixFilePermissions.fromString("rwxr-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("own"));
        Path dangling = Files.createSymbolicLink(folder.resolve("dangling"), Path.of("later"));
        claim(link, false).write("poem 2");
        claim(dangling, false).write("poem 3");
        assertThat(own).hasContent("poem 2");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(own)))
                .isEqualTo("rwxr-----");
        assertThat(List.of(link, dangling)).allMatch(Files::isSymbolicLink);
        assertThat(folder.resolve("later")).hasContent("poem 3");
    }

    @Test
    void noFileOfABatchAppearsUnlessAllAreWhole() throws Exception {
        Path own = file("own", "poem 1");
        OutputFile second = claim(folder.resolve("second"), false);
        try (OutputFileBatch batch = new OutputFileBatch()) {
            batch.write(claim(own, false), out -> out.write('x'));
            assertThatThrownBy(() -> batch.write(second, out -> {
                        out.write('x');
                        throw new IOException("the disk is full");
                    }))
                    .hasMessageContainingAll("second", "the disk is full");
        }
        assertThat(own).hasContent("poem 1");
        assertThat(folder.toFile().list()).containsExactly("own");
    }

    @Test
    void ofTwoWritersTheSecondToFinishFailsEvenIfForced() throws Exception {
        for (Path file : List.of(folder.resolve("new"), file("own", "poem 0"))) {
            OutputFile first = claim(file, true);
            OutputFile second = claim(file, true);
            first.write("poem 1");
            assertThatThrownBy(() -> second.write("poem 2")).hasMessageContaining("written by another program");
            assertThat(file).hasContent("poem 1");
        }
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("new", "own");
    }

    @Test
    void aLogThatIsStillBeingWrittenIsNotReplaced() throws Exception {
        Path log = folder.resolve("ann.jsonl");
        try (OutputStream out = LiveLogWriter.create(log)) {
            out.write("log".getBytes(UTF_8));
            assertThatThrownBy(() -> OutputFile.claim(log, LOG, OverwritePolicy.FORCED, inputs))
                    .hasMessageContaining("is being written");
        }
        OutputFile.claim(log, LOG, OverwritePolicy.ownOutput(false), inputs).write("log 2");
        assertThat(log).hasContent("log 2");
    }
}
