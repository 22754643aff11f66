package dev.rollscope.adapters.zeroad;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.adapters.TextAdapterKit;
import dev.rollscope.adapters.kit.AdapterTestMatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZeroAdAdapterTest extends TextAdapterKit {
    private static final String DUMP = """
            rng: "42"
            entities:
            - id: 1
              TemplateManager:
                value: 5
                value: 6
              Timer:
                comp: {
              "time": 800,
              "turnLength": 200
            }

            - id: 5
              AIProxy:
                comp: {
              "seen": "%s"
            }
              Health:
                comp: {
              "hitpoints": %d
            }

            - id: 6
              Position:
                #: 30
                rot y: -1.4989

            """;
    private static final String HITPOINTS = "entities[id=5].Health.hitpoints";

    ZeroAdAdapterTest() {
        super(new ZeroAdAdapter(), "0ad");
    }

    /** A peer's dumps outlast a cut in its commands. */
    @Override
    protected boolean seesEveryCut() {
        return false;
    }

    private static String hash(int number) {
        return "%032x".formatted(number);
    }

    private static String commands(int desyncFrom) {
        StringBuilder text = new StringBuilder("start {\"matchID\":\"AB\",\"settings\":{}}\n");
        for (int turn = 0; turn < 5; turn++) {
            text.append("turn %d 200\n%send\n%s %s\n"
                    .formatted(
                            turn,
                            turn == 1 ? "cmd 1 {\"type\":\"walk\"}\n" : "",
                            turn == 0 ? "hash" : "hash-quick",
                            hash(turn < desyncFrom ? turn : 99)));
        }
        return text.toString();
    }

    private static String logged(String peer, int hitpoints) {
        return "State hash: " + hash(1_000 + hitpoints) + "\n\n" + DUMP.formatted(peer, hitpoints);
    }

    @Override
    protected List<AdapterTestMatch> fixtures() {
        String local = "- id: 536870912\n  type: local\n  Position:\n    x: 1\n\n";
        return List.of(
                AdapterTestMatch.inconclusive("local data differs, and one peer has only the dump of one turn")
                        .file("ann/commands.txt", commands(9))
                        .file("ann/oos_logs/00002.txt", logged("ann", 9))
                        .file("bob/oos_logs/00002.txt", logged("bob", 9) + local),
                AdapterTestMatch.desync("in the game's own folders", 3, HITPOINTS)
                        .file("ann/replays/0.0.26/2027-01-02_0001/commands.txt", commands(9))
                        .file("ann/logs/oos_dump.txt", "oos turn: 2\nnet client turn: 4\n" + DUMP.formatted("", 9))
                        .file("bob/replays/0.0.26/2027-01-02_0007/commands.txt", commands(9))
                        .file("bob/logs/oos_dump.txt", "oos turn: 2\nnet client turn: 4\n" + DUMP.formatted("", 8)));
    }

    @Test
    void hashesAloneGiveTheTurn(@TempDir Path root) throws IOException {
        assertAnswer(
                AdapterTestMatch.desync("renamed", 2)
                        .file("commands_ann.txt", commands(9))
                        .file("commands_bob.txt", commands(2)),
                root);
    }

    @Test
    void aRejoinTestIsNumberedByItsTimerAndHasItsHashes(@TempDir Path root) throws IOException {
        assertAnswer(
                AdapterTestMatch.desync("states", 3, HITPOINTS)
                        .file("debug.after.a", DUMP.formatted("a", 9))
                        .file("debug.after.b", DUMP.formatted("b", 8)),
                root);
        assertAnswer(
                AdapterTestMatch.desync("hidden in a Set", 3)
                        .file("debug.after.a", DUMP.formatted("a", 9))
                        .file("debug.after.b", DUMP.formatted("b", 9))
                        .file("hash.after.a", hash(1))
                        .file("hash.after.b", hash(2)),
                root);
    }

    @Test
    void lostLinesDoNotGiveATurnAnothersHash(@TempDir Path root) throws IOException {
        String damaged = commands(9).replace("end\nhash-quick " + hash(2) + "\nturn 3 200\n", "");
        assertThat(assertAnswer(
                        AdapterTestMatch.inconclusive("lost")
                                .file("a/commands.txt", commands(9))
                                .file("b/commands.txt", damaged),
                        root))
                .containsExactly("records are missing after the start of turn 2");
    }

    @Test
    void aDumpWithAUniqueSuffixIsOfThePeerBesideIt(@TempDir Path root) throws IOException {
        String header = "oos turn: 2\nnet client turn: 4\n";
        AdapterTestMatch dumps = AdapterTestMatch.desync("unique logs", 3, HITPOINTS)
                .file("ann/oos_dump_1798990000_41.txt", header + DUMP.formatted("", 9))
                .file("bob/oos_dump_1798990001_977.txt", header + DUMP.formatted("", 8));
        assertAnswer(dumps.file("ann/commands.txt", commands(9)).file("bob/commands.txt", commands(9)), root);
        assertAnswer(
                AdapterTestMatch.desync("one machine", 3, HITPOINTS)
                        .file("logs/oos_dump_1798990000_41.txt", header + DUMP.formatted("", 9))
                        .file("logs/oos_dump_1798990001_977.txt", header + DUMP.formatted("", 8)),
                root);
    }

    @Test
    void aDumpWhoseHeaderIsDamagedIsReported(@TempDir Path root) throws IOException {
        for (String header : List.of("\0\0s turn: 2\nnet client turn: 4\n", "oos turn: 2\nnet client tur\0\0\0")) {
            AdapterTestMatch damaged = AdapterTestMatch.inconclusive("damaged")
                    .file("a/commands.txt", commands(9))
                    .file("b/commands.txt", commands(9))
                    .file("b/oos_dump.txt", header + DUMP.formatted("", 9));
            assertThat(assertAnswer(damaged, root))
                    .containsExactly("its first lines are damaged or cut, so its turn is not known");
        }
    }

    @Test
    void aDumpWithADamagedStartIsNotReadAsAnotherFormat(@TempDir Path root) throws IOException {
        String damaged = DUMP.formatted("b", 9).replace("rng", "\0\0\0");
        assertAnswer(
                AdapterTestMatch.inconclusive("a test")
                        .file("debug.after.a", DUMP.formatted("a", 9))
                        .file("debug.after.b", damaged),
                root);
        assertAnswer(
                AdapterTestMatch.inconclusive("every turn")
                        .file("a/oos_logs/00002.txt", logged("a", 9))
                        .file("b/oos_logs/00002.txt", logged("b", 9))
                        .file("b/oos_logs/00003.txt", logged("b", 9).replace("State", "\0\0\0\0\0")),
                root);
    }

    @Test
    void aCommandOfPlayer100IsDamage(@TempDir Path root) throws IOException {
        AdapterTestMatch crowd = AdapterTestMatch.inconclusive("crowd")
                .file("a/commands.txt", commands(9))
                .file("b/commands.txt", commands(9).replace("cmd 1 ", "cmd 100 "));
        assertThat(assertAnswer(crowd, root)).containsExactly("the record is damaged or out of order");
    }

    @Test
    void hashesOfATestAloneSayThatTheirTurnIsNotKnown(@TempDir Path root) throws IOException {
        assertThat(assertAnswer(
                        AdapterTestMatch.desync("hashes", 0)
                                .file("hash.after.a", hash(1))
                                .file("hash.after.b", hash(2)),
                        root))
                .contains("it does not name its turn, and is shown as turn 0 since it has no timer");
    }

    @Test
    void invalidUtf8IsDamageAndNotADesync(@TempDir Path root) throws IOException {
        assertThat(messagesAfter("ann/oos_logs/00002.txt", text -> text.replaceFirst("rot", "\377\377"), root))
                .anyMatch(message -> message.contains("is not UTF-8"));
    }

    @Test
    void aDumpThatStopsAtItsVeryStartIsNeitherADesyncNorAgreement(@TempDir Path root) throws IOException {
        String whole = logged("", 9);
        assertAnswer(
                AdapterTestMatch.inconclusive("within the first entity's line")
                        .file("a/00002.txt", whole)
                        .file("b/00002.txt", whole.substring(0, whole.indexOf("id: 1"))),
                root);
        assertAnswer(
                AdapterTestMatch.inconclusive("before its turn")
                        .file("a/commands.txt", commands(9))
                        .file("b/commands.txt", commands(9))
                        .file("b/oos_dump.txt", "oos turn: 2\n"),
                root);
    }

    /** The dump of a turn, with the timer and the hash that it has then. */
    private static String loggedOn(int turn, int hitpoints) {
        return logged("", hitpoints)
                .replace("800", Integer.toString(200 * (turn + 1)))
                .replace("\"42\"", "\"4" + turn + "\"");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theDumpsOfAPeerThatJoinedLateAreMovedToItsTurns(boolean withCommands, @TempDir Path root) throws IOException {
        for (AdapterTestMatch fixture :
                List.of(AdapterTestMatch.inSync("clean"), AdapterTestMatch.desync("desync", 4, HITPOINTS))) {
            AdapterTestMatch match = !withCommands
                    ? fixture
                    : fixture.file("host/commands.txt", commands(9))
                            .file("guest/commands.txt", commands(9).replaceAll("(?s)turn 0 .*(?=turn 3 )", ""));
            for (int turn = 0; turn < 5; turn++) {
                match = match.file("host/oos_logs/0000" + turn + ".txt", loggedOn(turn, 9 + turn));
            }
            int last = fixture.answer() instanceof AdapterTestMatch.Desync ? 1 : 13;
            assertAnswer(
                    match.file("guest/oos_logs/00000.txt", loggedOn(3, 12))
                            .file("guest/oos_logs/00001.txt", loggedOn(4, last)),
                    root);
        }
    }

    @Test
    void aRejoinersMismatchDumpGoesByTheNetworksTurn(@TempDir Path root) throws IOException {
        String header = "oos turn: 2\nnet client turn: 4\nsim turn: %d\n";
        assertAnswer(
                AdapterTestMatch.desync("rejoined", 3, HITPOINTS)
                        .file("ann/oos_dump.txt", header.formatted(4) + DUMP.formatted("", 9))
                        .file("bob/oos_dump.txt", header.formatted(2) + DUMP.formatted("", 8)),
                root);
    }

    @Test
    void turnsThatComeAgainReplaceNothing(@TempDir Path root) throws IOException {
        assertAnswer(
                AdapterTestMatch.desync("joined", 2)
                        .file("a/commands.txt", commands(9))
                        .file("b/commands.txt", commands(2) + commands(9)),
                root);
    }

    @Test
    void theFullHashesOfTheLastDumpsCountOnATurnWithQuickOnes(@TempDir Path root) throws IOException {
        assertAnswer(
                AdapterTestMatch.desync("hidden in a Set", 2)
                        .file("a/commands.txt", commands(9))
                        .file("a/oos_logs/00002.txt", logged("", 9))
                        .file("b/commands.txt", commands(9))
                        .file("b/oos_logs/00002.txt", logged("", 9).replace(hash(1_009), hash(7))),
                root);
    }
}
