package dev.rollscope.plugins.triage;

import static dev.rollscope.plugins.triage.Night.NEVER;
import static dev.rollscope.plugins.triage.Night.hashes;
import static dev.rollscope.plugins.triage.Night.header;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.api.Session;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutsTest {
    private static final List<String> PEERS = List.of("ann", "bob", "cho");

    /** In a name, # stands for the match, @ for the peer and % for the peer's number. */
    private static final List<String> LAYOUTS = List.of(
            "000#/@.jsonl",
            "000#/@.jsonl.gz",
            "match-#/%.jsonl",
            "@/000#.jsonl",
            "client%/match#.jsonl",
            "%/#.jsonl",
            "@/@-game-#.jsonl",
            "000#/@/game.log",
            "000#/@/@.jsonl",
            "@/000#/game.log",
            "@/logs/000#/game.log",
            "m#-@.jsonl",
            "000#_peer-%.jsonl",
            "@_000#.jsonl",
            "run#_peer%.jsonl",
            "@/game#/log.jsonl",
            "3f2a9c0#-1b2c-4d5e-8f90-a1b2c3d4e5f6_@.jsonl",
            "@/20270104-0#00%0.jsonl");

    private static final List<String> HEADERS = List.of("", "'peer':'@'", "'match':'m#'", "'match':'m#','peer':'@'");

    private Night night;

    @BeforeEach
    void start(@TempDir Path folder) {
        night = new Night(folder);
    }

    static Stream<Arguments> layoutsAndHeaders() {
        return LAYOUTS.stream().flatMap(layout -> HEADERS.stream().map(header -> Arguments.of(layout, header)));
    }

    /** Five matches, of which the second desyncs on frame 40. */
    private void play(String layout, String header) throws IOException {
        for (int match = 1; match <= 5; match++) {
            for (String peer : PEERS) {
                night.append(
                        fill(layout, match, peer),
                        header(fill(header, match, peer))
                                + hashes(match, match == 2 && peer.equals("bob") ? 40 : NEVER));
            }
        }
    }

    private static String fill(String template, int match, String peer) {
        return template.replace("#", "" + match).replace("@", peer).replace("%", "" + (PEERS.indexOf(peer) + 1));
    }

    private void assertFiveMatches() throws UserException {
        assertThat(night.verdicts()).containsExactly("3 in-sync", "3 desync 40", "3 in-sync", "3 in-sync", "3 in-sync");
    }

    @ParameterizedTest
    @MethodSource("layoutsAndHeaders")
    void matchesAreFoundInAnyLayoutWithOrWithoutIds(String layout, String header) throws Exception {
        play(layout, header);
        assertFiveMatches();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "'peer':'@'", "'match':'m#'", "'match':'same','peer':'@'"})
    void oneLongLogPerClient(String header) throws Exception {
        play("@/night.jsonl", header);
        assertFiveMatches();
    }

    @ParameterizedTest
    @ValueSource(strings = {"000#/@.jsonl", "@/000#.jsonl.gz", "m#-@.jsonl", "@.jsonl"})
    void aWholeNightInOneZip(String layout) throws Exception {
        play("night/" + layout, "");
        night.zip("night");
        assertFiveMatches();
    }

    @Test
    void aZipPerMatchIsNamedAfterIt() throws Exception {
        play("000#/@.jsonl", "");
        for (int match = 1; match <= 5; match++) {
            night.zip("000" + match);
        }
        assertFiveMatches();
        Triaged second = night.triage().matches().get(1);
        assertThat(second.name()).isEqualTo("0002");
        assertThat(second.path()).isEqualTo(night.folder().resolve("0002.zip"));
    }

    @Test
    void aTarPerClient() throws Exception {
        play("@/m#.jsonl", "");
        for (String peer : PEERS) {
            night.tar(peer);
        }
        assertFiveMatches();
    }

    @Test
    void aZipPerClient() throws Exception {
        play("@/m#.jsonl", "");
        for (String peer : PEERS) {
            night.zip(peer);
        }
        assertFiveMatches();
        assertThat(night.triage().matches()).extracting(Triaged::name).containsExactly("m1", "m2", "m3", "m4", "m5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"000#/@.jsonl", "@/000#.jsonl", "m#-@.jsonl"})
    void anIdThatEveryMatchHasJoinsNothing(String layout) throws Exception {
        play(layout, "'match':'test','peer':'@'");
        assertFiveMatches();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "'peer':'@'", "'match':'m#','peer':'@'"})
    void theSameSeedsOnTwoNightsAreTwiceTheMatches(String header) throws Exception {
        play("monday/000#/@.jsonl", header);
        play("tuesday/000#/@.jsonl", header);
        assertThat(night.verdicts())
                .hasSize(10)
                .filteredOn("3 desync 40"::equals)
                .hasSize(2);
        assertThat(night.triage().count(Status.IN_SYNC)).isEqualTo(8);
    }

    @Test
    void layoutsMayBeMixed() throws Exception {
        play("a/000#/@.jsonl", "");
        play("b/@/game#.jsonl", "");
        play("c/m#-@.jsonl", "");
        assertThat(night.verdicts()).hasSize(15).containsOnly("3 in-sync", "3 desync 40");
    }

    @ParameterizedTest
    @ValueSource(strings = {"000#/@.jsonl", "@/000#.jsonl", "m#-@.jsonl", "run#-@.jsonl", "@-2027-01-04T1#.log"})
    void namesDecideWhereAllMatchesPlayAlikeAndOneDiffersFromItsStart(String layout) throws Exception {
        for (int match = 1; match <= 3; match++) {
            night.append(fill(layout, match, "ann"), hashes(0, NEVER));
            night.append(fill(layout, match, "bob"), hashes(0, match == 2 ? 0 : NEVER));
        }
        assertThat(night.verdicts()).containsExactly("2 in-sync", "2 desync 0", "2 in-sync");
    }

    @Test
    void teamsThatEachAgreeAreStillOneMatch() throws Exception {
        for (String name : List.of("red-1", "red-2", "blue-1", "blue-2")) {
            night.append(name + ".jsonl", hashes(1, name.startsWith("red") ? 9 : NEVER));
        }
        assertThat(night.verdicts()).containsExactly("4 desync 9");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "'peer':'ann'", "'match':'m#'"})
    void theMatchesOfOneClientAreNeverComparedWithEachOther(String header) throws Exception {
        for (int match = 1; match <= 4; match++) {
            night.append("ann/000" + match + ".jsonl", header(fill(header, match, "ann")) + hashes(match, NEVER));
        }
        assertThat(night.verdicts()).hasSize(4).containsOnly("1 inconclusive");
    }

    @Test
    void loneLogsOfDifferentMatchesStayApart() throws Exception {
        play("000#/@.jsonl", "");
        night.append("0006/ann.jsonl", hashes(6, NEVER));
        night.append("0007/bob.jsonl", hashes(7, NEVER));
        assertThat(night.verdicts()).hasSize(7).endsWith("1 inconclusive", "1 inconclusive");
    }

    @Test
    void theDumpsOfSingleFramesAreNoMatchesOfTheirOwn() throws Exception {
        for (int frame = 10; frame < 15; frame++) {
            for (String peer : List.of("ann", "bob")) {
                int hp = peer.equals("bob") && frame >= 12 ? 1 : 9;
                night.append(peer + "/0000" + frame + ".json", "{\n  'hp': " + hp + ",\n  'x': 1,\n  'y': 2\n}\n");
            }
        }
        assertThat(night.verdicts()).containsExactly("2 desync 12");
    }

    @Test
    void aLogThatLostItsHeaderJoinsItsNamesakes() throws Exception {
        play("@/000#.jsonl", "'match':'m#','peer':'@'");
        Files.delete(night.folder().resolve("bob/0002.jsonl"));
        night.append("bob/0002.jsonl", hashes(2, 40));
        assertFiveMatches();
    }

    @Test
    void aFolderOfMoreLogsThanAreOpenedAtOnce() throws Exception {
        for (int match = 1; match <= 40; match++) {
            night.append(UUID.randomUUID() + ".jsonl", header(match, "ann") + hashes(match, NEVER));
            night.append(UUID.randomUUID() + ".jsonl", header(match, "bob") + hashes(match, NEVER));
        }
        assertThat(night.verdicts()).hasSize(40).containsOnly("2 in-sync");
    }

    @ParameterizedTest
    @ValueSource(strings = {"000#/@.jsonl", "@/000#.jsonl", "@.jsonl", "zipped"})
    void whatIsToBeOpenedHoldsThatVeryMatch(String layout) throws Exception {
        play(layout.equals("zipped") ? "night/@/m#.jsonl" : layout, "");
        if (layout.equals("zipped")) {
            night.zip("night");
        }
        Triaged match = night.triage().matches().get(1);
        try (Session session = Workbench.load().open(match.toOpen(), List.of())) {
            session.read();
            assertThat(session.analyse())
                    .filteredOn(analysis -> match.outcome().isOf(analysis.match()))
                    .extracting(analysis -> analysis.divergence().orElseThrow().frame())
                    .containsExactly(40L);
        }
    }
}
