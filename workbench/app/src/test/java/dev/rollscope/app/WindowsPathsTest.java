package dev.rollscope.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.api.Command;
import dev.rollscope.api.Terminal;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.workspace.SavedWorkspace;
import dev.rollscope.session.workspace.WorkspaceFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/** Commands on an in-memory file system with the rules of Windows: drives, shares, backslashes and no case. */
class WindowsPathsTest {
    private final FileSystem windows = Jimfs.newFileSystem(Configuration.windows().toBuilder()
            .setRoots("C:\\", "D:\\", "\\\\ann-pc\\logs\\", "\\\\bob-pc\\logs\\")
            .setWorkingDirectory("C:\\work")
            .build());

    @AfterEach
    void close() throws IOException {
        windows.close();
    }

    private Path write(String name, byte[] content) throws IOException {
        Path file = windows.getPath(name).toAbsolutePath();
        Files.createDirectories(file.getParent());
        return Files.write(file, content);
    }

    /** Ten frames of a match, with no peer name. A log that desyncs does so on frame 4. */
    private static byte[] log(String match, boolean desyncs) {
        return ("{'type':'header','match':'" + match + "'}\r\n"
                        + TestLogWriter.passes(10, frame -> "{'x':" + (desyncs && frame >= 4 ? -1 : frame) + "}"))
                .replace('\'', '"')
                .getBytes(UTF_8);
    }

    private void match(String ann, String bob) throws IOException {
        write(ann, log("m", false));
        write(bob, log("m", true));
    }

    /** The last entry desyncs. */
    private void zip(String name, String... entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int at = 0; at < entries.length; at++) {
                zip.putNextEntry(new ZipEntry(entries[at]));
                zip.write(log("m", at == entries.length - 1));
            }
        }
        write(name, bytes.toByteArray());
    }

    private String run(String name, String... args) throws UserException {
        Workbench workbench = Workbench.load();
        Command command = workbench.plugins().load(Command.class, Command::name).stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
        new CommandLine(command).registerConverter(Path.class, windows::getPath).parseArgs(args);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(out, OutputStream.nullOutputStream(), false);
        command.run(workbench, terminal);
        terminal.flush();
        return out.toString(UTF_8);
    }

    /** The peers of the one match, which must desync on frame 4 without any problem, in a session and in triage. */
    private List<String> peers(String... args) throws UserException {
        String[] withJson = Stream.concat(Stream.of(args), Stream.of("--json")).toArray(String[]::new);
        JsonNode diff = CommandRun.parse(run("diff", withJson));
        JsonNode triage = CommandRun.parse(run("triage", withJson));
        assertThat(diff.get("problems")).isEmpty();
        assertThat(triage.get("problems")).isEmpty();
        assertThat(triage.get("matches")).hasSize(1);
        JsonNode match = triage.at("/matches/0");
        assertThat(List.of(diff.get("frame").asInt(), match.get("frame").asInt()))
                .containsOnly(4);
        assertThat(match.get("match").asString()).isNotEmpty();
        return match.get("peers").valueStream().map(JsonNode::asString).toList();
    }

    @Test
    void logsAreFoundHoweverThePathIsSpelled() throws Exception {
        match("Match 1\\ann\\game.jsonl", "Match 1\\bob\\game.jsonl");

        for (String path : List.of("Match 1", "MATCH 1\\", "c:/work/match 1", ".\\x\\..\\Match 1", "C:\\work")) {
            Files.createDirectories(windows.getPath("x"));
            assertThat(peers(path)).as(path).containsExactly("ann", "bob");
        }
    }

    @Test
    void logsOfOneNameOnTwoDrivesOrComputersAreTwoPeers() throws Exception {
        match("C:\\logs\\game.jsonl", "D:\\logs\\game.jsonl");
        match("\\\\ann-pc\\logs\\game.jsonl", "\\\\bob-pc\\logs\\game.jsonl");

        assertThat(peers("C:\\logs", "D:\\logs")).containsExactly("C:", "D:");
        assertThat(peers("\\\\ann-pc\\logs\\", "\\\\bob-pc\\logs\\")).containsExactly("\\\\ann-pc", "\\\\bob-pc");
    }

    @Test
    void anAssignmentHoldsForOneDriveOnly() throws Exception {
        match("C:\\logs\\game.jsonl", "D:\\logs\\game.jsonl");

        assertThat(peers("C:\\logs", "D:\\logs", "--peer-log", "ann=c:\\logs", "--peer-log", "bob=D:\\logs"))
                .containsExactly("ann", "bob");
    }

    @Test
    void anAssignmentHoldsInAnyCase() throws Exception {
        match("m\\ann.jsonl", "m\\bob.jsonl");
        write("m\\old\\cho.jsonl", log("m", false));

        assertThat(peers("m", "--skip", "M\\OLD", "--peer-log", "x=ANN.jsonl")).containsExactly("x", "bob");
    }

    @Test
    void aDriveIsReadWithoutTheFoldersOfWindowsItself() throws Exception {
        match("D:\\ann.jsonl", "D:\\bob.jsonl");
        write("D:\\$RECYCLE.BIN\\S-1-5\\$R1.jsonl", log("m", false));
        write("D:\\System Volume Information\\x.jsonl", log("m", false));

        assertThat(peers("D:\\")).containsExactly("ann", "bob");
    }

    @Test
    void peersComeInTheSameOrderAsOnOtherSystems() throws Exception {
        match("m\\ann.jsonl", "m\\Bob.JSONL");

        assertThat(peers("m")).containsExactly("Bob", "ann");
    }

    @Test
    void aPathLeadsIntoAZipWithEitherSeparator() throws Exception {
        zip("night.zip", "1\\old.jsonl", "2\\ann.jsonl", "2\\bob.jsonl");

        assertThat(peers("night.zip\\2")).containsExactly("ann", "bob");
        assertThat(peers("NIGHT.ZIP/2/ann.jsonl", "night.zip\\2\\bob.jsonl")).containsExactly("ann", "bob");
    }

    @ParameterizedTest
    @ValueSource(strings = {"12:30.jsonl", "what?.jsonl", "C:/logs/bob.jsonl", "ANN.jsonl"})
    void anEntryThatNoPathCanNameIsReadOnce(String entry) throws Exception {
        zip("m.zip", "ann.jsonl", entry);

        assertThat(peers("m.zip")).hasSize(2);
    }

    @Test
    void aProblemNamesItsFileWithThePathThatWasGiven() throws Exception {
        match("night\\1\\ann\\game.jsonl", "night\\1\\bob\\game.jsonl");
        Files.writeString(windows.getPath("night\\1\\bob\\game.jsonl"), "{\"frame\":", StandardOpenOption.APPEND);

        assertThat(CommandRun.parse(run("triage", "night", "--json"))
                        .at("/problems/0/file")
                        .asString())
                .isEqualTo("night\\1\\bob\\game.jsonl");
    }

    private static SavedWorkspace workspace(String... logs) {
        return new SavedWorkspace(
                1,
                List.of(logs),
                new SavedWorkspace.Identity("m", List.of("ann", "bob"), 0),
                "debug",
                new SavedWorkspace.Place(4, "ann", 1, 0, 10, null, ""),
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                Map.of());
    }

    private Path save(String name, List<Path> logs, LogToPeerAssignment... assignments) throws UserException {
        Path file = windows.getPath(name);
        WorkspaceFile.share(workspace(), logs, List.of(assignments), OutputFile.claimToEdit(file));
        return file;
    }

    @Test
    void aWorkspaceNamesLogsWithSlashesAndAnotherDriveInFull() throws Exception {
        match("logs\\m\\ann.jsonl", "D:\\bob\\game.jsonl");
        Path bob = windows.getPath("D:\\bob");

        Path file = save(
                "notes\\w.rollscope",
                List.of(windows.getPath("logs\\m"), bob),
                new LogToPeerAssignment(bob, 0, null, "bob", false));

        assertThat(WorkspaceFile.read(file).logs()).containsExactly("../logs/m", "D:/bob");
        assertThat(peers("NOTES\\W.ROLLSCOPE")).containsExactly("ann", "bob");
    }

    @Test
    void aWorkspaceFromAnotherSystemOpensWithItsLogsGivenBesideIt(@TempDir Path folder) throws Exception {
        match("m\\ann.jsonl", "m\\bob.jsonl");
        Path file = windows.getPath("w.rollscope");
        WorkspaceFile.write(workspace("run 12:30"), OutputFile.claimToEdit(file));
        Files.writeString(file, Files.readString(file).replaceFirst("\\{", """
                {"assignments": [{"log": "run 12:30/x", "run": 0, "match": null, "peer": null, "skipped": true}],"""));

        assertThatThrownBy(() -> run("diff", "w.rollscope"))
                .hasMessageContainingAll("not there", "run 12:30")
                .hasMessageNotContaining("damaged");
        assertThat(peers("w.rollscope", "m")).containsExactly("ann", "bob");

        Path moved =
                Files.copy(save("d.rollscope", List.of(windows.getPath("D:\\gone"))), folder.resolve("d.rollscope"));
        CommandRun.of("diff", moved).assertFails("not there");
    }

    @Test
    void anInputIsNeverReplacedUnderAnotherSpelling() throws Exception {
        match("m\\ann.jsonl", "D:\\m\\bob.jsonl");

        for (String output : List.of("M\\ANN.JSONL", "c:/work/m/ann.jsonl", "d:\\M\\Bob.jsonl")) {
            assertThatThrownBy(() -> run("convert", "m", "D:\\m", "--force", "-o", output))
                    .hasMessageContaining("never written to");
        }
        assertThat(peers("m", "D:\\m")).hasSize(2);
    }

    @Test
    void outputReplacesItsNamesakeOnAnotherDriveAndLeavesNothingBehind() throws Exception {
        match("C:\\m\\ann.jsonl", "C:\\m\\bob.jsonl");
        write("D:\\m\\ann.jsonl", log("old", false));

        run("convert", "C:\\m", "--force", "-o", "D:\\m");

        assertThat(peers("D:\\m")).containsExactly("ann", "bob");
        try (Stream<Path> files = Files.list(windows.getPath("D:\\m"))) {
            assertThat(files).hasSize(2);
        }
    }

    @Test
    void aPeerNamedLikeADeviceGetsAnOrdinaryFile() throws Exception {
        match("m\\a.jsonl", "m\\b.jsonl");

        run("convert", "m", "--peer-log", "Nul=a.jsonl", "--peer-log", "a:b=b.jsonl", "-o", "out");

        assertThat(List.of("out\\Nul_.jsonl", "out\\a_b.jsonl")).allMatch(name -> Files.exists(windows.getPath(name)));
    }
}
