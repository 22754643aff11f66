package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The options that state which logs are which peer of which match. */
public class AssignmentTest {
    @TempDir
    Path folder;

    /** Runs are alike on frames 0 and 1. */
    public static String run(String header, int seed) {
        return ("{'type':'header'" + header + "}\n").replace('\'', '"')
                + IntStream.range(0, 50)
                        .mapToObj(frame -> "{\"frame\":" + frame + ",\"hash\":"
                                + (frame < 2 ? 7 + frame : 1000 * seed + frame) + "}\n")
                        .collect(Collectors.joining());
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void aRunOfAFileIsPutInAMatch() throws IOException {
        write("ann.jsonl", run("", 1) + run("", 2));
        Path bob = write("bob.jsonl", run("", 3));
        CommandRun unclear = CommandRun.of("diff", folder);
        assertThat(unclear.code()).isEqualTo(3);
        assertThat(unclear.out()).contains("ann.jsonl#1", "bob.jsonl", "--match-log");
        assertThat(CommandRun.of("triage", folder).out()).contains("--match-log");

        CommandRun stated = CommandRun.of(
                "diff", folder, "--match-log", "final=ann.jsonl#2", "--match-log", "final=" + bob, "--json");
        assertThat(stated.code()).isEqualTo(1);
        assertThat(stated.json().get("match").asString()).isEqualTo("final");
        assertThat(stated.json().get("frame").asInt()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"diff", "triage"})
    void oneMatchOverrulesTheIds(String command) throws IOException {
        write("ann.jsonl", run(",'match':'a'", 1));
        write("bob.jsonl", run(",'match':'b'", 1));
        assertThat(CommandRun.of(command, folder).code()).isEqualTo(3);
        assertThat(CommandRun.of(command, folder, "--one-match").code()).isZero();
    }

    @Test
    void peersThatShareANameAreToldApart() throws IOException {
        write("x/log.jsonl", run(",'peer':'Player'", 1));
        write("y/log.jsonl", run(",'peer':'Player'", 1));
        assertThat(CommandRun.of("diff", folder).out()).contains("given twice", "--peer-log");
        CommandRun named = CommandRun.of("diff", folder, "--peer-log", "guest=y", "--json");
        assertThat(named.code()).isZero();
        assertThat(named.json().get("peers")).isEqualTo(CommandRun.expected("['Player','guest']"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"diff", "triage"})
    void aFileThatMayBeAPeerIsSkipped(String command) throws IOException {
        write("ann.log", run("", 1));
        write("bob.log", run("", 1));
        write("launcher.log", "Starting the game");
        CommandRun doubtful = CommandRun.of(command, folder);
        assertThat(doubtful.code()).isEqualTo(3);
        assertThat(doubtful.out()).contains("launcher.log", "--skip");
        assertThat(CommandRun.of(command, folder, "--skip", "launcher.log").code())
                .isZero();
    }

    @Test
    void whatNamesNoLogIsRefused() throws IOException {
        write("ann.jsonl", run("", 1));
        CommandRun.of("diff", folder, "--peer-log", "ann.jsonl").assertFails("--peer-log takes NAME=LOG");
        CommandRun.of("diff", folder, "--skip", "bob.jsonl").assertFails("bob.jsonl", "not among");
        CommandRun.of("diff", folder, "--match-log", "m=ann.jsonl#2").assertFails("ann.jsonl", "#2");
        CommandRun.of("diff", folder, "--skip", "ann.jsonl#1").assertFails("Every log is skipped");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        cho.csv  | frame,hash | %d,abcd%<d                      | 3
        cho.txt  | starting   | frame %d hash abcd%<d           | 3
        cho.py   | starting   | {'frame': %d, 'hash': 'abc1%<d'} | 3
        cho.txt  | starting   | frame %d took 16 ms             | 0
        """)
    void aFileThatIsPassedOverAndHasAHashForEachFrameMayBeAPeer(String name, String first, String line, int code)
            throws IOException {
        write("ann.jsonl", run("", 1));
        write("bob.jsonl", run("", 1));
        write(
                name,
                IntStream.range(0, 9).mapToObj(line::formatted).collect(Collectors.joining("\n", first + "\n", "\n")));
        assertThat(CommandRun.of("diff", folder).code()).isEqualTo(code);
        assertThat(CommandRun.of("diff", folder, "--skip", folder.resolve(name)).code())
                .isZero();
    }

    @Test
    void soMayAConsoleWithoutRecordsThatIsNamedLikeTheLogs() throws IOException {
        String banner = "Initialize engine version: 6000.0.1f1\n";
        write("ann/Player.log", banner + run("", 1));
        write("bob/Player.log", banner + run("", 1));
        write("cho/Player.log", banner);
        assertThat(CommandRun.of("diff", folder).out())
                .startsWith("Inconclusive")
                .contains("cho/Player.log");
    }

    @Test
    void aSecondTableOfEachPeerIsNotPassedOverInSilence() throws IOException {
        for (String peer : List.of("ann", "bob")) {
            write(peer + "/units.csv", "frame,id,hp,x\n0,1,9,0\n1,1,8,1\n2,1,7,2\n");
            write(peer + "/world.csv", "frame,rng,wind\n0,5,1\n1,6,1\n2," + peer.charAt(0) % 9 + ",1\n");
        }
        assertThat(CommandRun.of("diff", folder).out())
                .startsWith("Inconclusive")
                .contains("world.csv");
    }

    @Test
    void aCopyOfALogIsNoSecondPeer() throws IOException {
        write("ann.jsonl", run("", 1));
        write("ann - Copy.jsonl", run("", 1));
        assertThat(CommandRun.of("diff", folder).code()).isEqualTo(3);
    }

    @Test
    void aRecordersSecondRunIsAMatchOfItsOwn() throws IOException {
        for (String peer : List.of("ann", "bob")) {
            write(peer + "-pc/" + peer + ".jsonl", run("", 1));
            write(peer + "-pc/run-2/" + peer + ".jsonl", run("", 2));
        }
        assertThat(CommandRun.of("diff", folder, "--json").json().get("matches").findValuesAsString("verdict"))
                .containsExactly("in-sync", "in-sync");
    }
}
