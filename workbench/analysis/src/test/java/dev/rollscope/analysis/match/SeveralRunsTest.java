package dev.rollscope.analysis.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.LogTestBase;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.VerdictFacts;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs of several runs that were collected together. */
class SeveralRunsTest extends LogTestBase {
    private static final int NEVER = Integer.MAX_VALUE;

    /** All runs start alike for three frames. */
    private static String run(int seed, int wrongFrom) {
        return run(seed, wrongFrom, 3);
    }

    private static String run(int seed, int wrongFrom, int alike) {
        return IntStream.range(0, 100)
                .mapToObj(frame -> "{'frame':" + frame + ",'hash':"
                        + (frame >= wrongFrom ? -1 - frame : frame < alike ? 7 + frame : 1000 * seed + frame) + "}")
                .collect(Collectors.joining("\n"));
    }

    private static String summary(MatchAnalysis analysis) {
        return analysis.match().peerNames() + " " + VerdictFacts.of(analysis).verdict()
                + analysis.divergence().map(found -> " " + found.frame()).orElse("");
    }

    private String reported() {
        return summary(MatchAnalysis.mostRelevant(logs.analyse()));
    }

    private List<String> verdicts() {
        return logs.analyse().stream().map(SeveralRunsTest::summary).toList();
    }

    @ParameterizedTest
    @CsvSource({
        "@/Player, @/Player-prev, ''",
        "@/game, @/game.old, 'peer':'@'",
        "@/latest, @/previous, ''",
        "@/game, @/old/game, ''",
        "@/game, @/game-backup-2027.01.04-10.00.%, ''",
        "@/godot, @/godot2027-01-04T10.00.%, ''",
        "@/godot, @/godot2027-01-04T10.00.%, 'peer':'@'",
        "@/game, @/game.1, ''",
        "@, @_prev, ''",
        "@/Player, @/Player-prev, 'match':'lobby'"
    })
    void theVerdictIsThatOfTheLatestRun(String latest, String earlier, String header) {
        String fields = header.isEmpty() ? "" : "'" + header.replaceAll("^'|'$", "") + "'";
        for (String peer : List.of("ann", "bob")) {
            String start = fields.isEmpty() ? "" : header(fields.replace("@", peer));
            logs.add(
                    earlier.replace("@", peer).replace("%", peer.equals("ann") ? "10" : "11"),
                    start,
                    run(1, peer.equals("bob") ? 40 : NEVER));
            logs.add(latest.replace("@", peer), start, run(2, NEVER));
        }
        assertThat(verdicts()).containsExactly("[ann, bob] desync 40", "[ann, bob] in-sync");
        assertThat(reported()).isEqualTo("[ann, bob] in-sync");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 40})
    void aDesyncOfTheLatestRunIsFoundBesideEarlierOnes(int frame) {
        logs.add("ann/Player-prev", run(1, NEVER))
                .add("ann/Player", run(2, NEVER))
                .add("bob/Player-prev", run(1, NEVER))
                .add("bob/Player", run(2, frame));
        assertThat(reported()).isEqualTo("[ann, bob] desync " + frame);
    }

    @Test
    void earlierRunsAreNotComparedForTheirNamesAlone() {
        logs.add("ann/Player-prev", run(1, NEVER, 0))
                .add("ann/Player", run(2, NEVER))
                .add("bob/Player-prev", run(3, NEVER, 0))
                .add("bob/Player", run(2, NEVER));
        assertThat(verdicts()).containsExactly("[Player] inconclusive", "[ann, bob] in-sync", "[Player] inconclusive");
        assertThat(reported()).isEqualTo("[ann, bob] in-sync");
    }

    @Test
    void aPeerThatRestartedTheGameHasTheMatchInItsEarlierLog() {
        logs.add("ann/Player-prev", run(1, NEVER))
                .add("ann/Player", run(2, NEVER))
                .add("bob/Player", run(1, 40));
        assertThat(reported()).isEqualTo("[ann, bob] desync 40");
    }

    @Test
    void anyNameThatExtendsAnotherMayBeAnEarlierRun() {
        for (String peer : List.of("ann", "bob")) {
            logs.add(peer + "/game_vorher", run(1, NEVER, 0)).add(peer + "/game", run(2, NEVER, 0));
        }
        assertThat(verdicts()).containsExactly("[ann, bob] in-sync", "[ann, bob] in-sync");
    }

    @Test
    void foldersThatMayBePeersOrMatchesAreLeftToTheUser() {
        for (String folder : List.of("a", "b")) {
            logs.add(folder + "/x", run(1, NEVER, 0)).add(folder + "/y", run(2, NEVER, 0));
        }
        assertThat(verdicts()).hasSize(4).allMatch(verdict -> verdict.endsWith("inconclusive"));
        assertThat(analysis().match().doubts().toString()).contains("x.jsonl and y.jsonl", "--match-log");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 40})
    void aSecondInstanceThatDesyncsIsNoEarlierRun(int frame) {
        logs.add("Game", run(1, NEVER)).add("Game_2", run(1, frame)).add("Server", run(1, NEVER));
        assertThat(reported()).isEqualTo(frame == 0 ? "[Game_2] inconclusive" : "[Game, Game_2, Server] desync 40");
    }

    @Test
    void aNameLikeAnEarlierRunsMeansNothingWithoutTheCurrentOne() {
        logs.add("new", run(1, NEVER)).add("old", run(1, 40)).add("reference", run(1, NEVER));
        assertThat(reported()).isEqualTo("[new, old, reference] desync 40");
    }

    @Test
    void aLogThatWasRotatedBySizeIsOneRun() {
        logs.add("ann.old", passes(0, 49, "'hash':'a#'"))
                .add("ann", passes(50, 99, "'hash':'a#'"))
                .add("bob", passes(0, 19, "'hash':'a#'"), passes(20, 99, "'hash':'b#'"));
        assertThat(verdicts()).containsExactly("[ann, bob] desync 20");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'type':'header'}", "{'type':'header','match':'lobby7'}"})
    void onePeerAppendsAndTheOtherTruncates(String header) {
        logs.add("ann", header, run(1, NEVER), header, run(2, NEVER)).add("bob", header, run(2, NEVER));
        assertThat(verdicts()).containsExactly("[ann] inconclusive", "[ann, bob] in-sync");
        assertThat(reported()).isEqualTo("[ann, bob] in-sync");
    }

    @Test
    void theAppendedRunMayDesync() {
        String header = header("'match':'lobby7'");
        logs.add("ann", header, run(1, NEVER), header, run(2, NEVER)).add("bob", header, run(2, 40));
        assertThat(reported()).isEqualTo("[ann, bob] desync 40");
    }

    @ParameterizedTest
    @ValueSource(ints = {40, NEVER})
    void itDoesNotMatterWhichRepeatOfAFixedSeedALogIsOf(int frame) {
        logs.add("ann", run(1, NEVER), run(1, NEVER)).add("bob", run(1, frame)).add("cho", run(1, NEVER));
        assertThat(reported()).isEqualTo("[ann, bob, cho] " + (frame == NEVER ? "in-sync" : "desync 40"));
    }

    @Test
    void aLogThatFitsEitherRunIsComparedWithNeither() {
        String header = header("'match':'lobby7'");
        logs.add("ann", header, run(1, NEVER), header, run(2, NEVER)).add("bob", header, run(2, 2));
        assertThat(verdicts()).hasSize(3).allMatch(verdict -> verdict.endsWith("inconclusive"));
        assertThat(logs.analyse().getLast().match().doubts().toString())
                .contains("bob.jsonl is of the same match as ann.jsonl#1 or ann.jsonl#2");
    }

    @Test
    void filesOfEquallyManyRunsAreLinedUpByContentBeforeOrder() {
        logs.add("ann", run(1, NEVER), run(2, NEVER)).add("bob", run(2, NEVER), run(3, NEVER));
        assertThat(verdicts()).containsExactly("[ann] inconclusive", "[ann, bob] in-sync", "[bob] inconclusive");
    }

    @Test
    void orderPairsNothingOnceAPeerHasSatAMatchOut() {
        logs.add("ann", run(1, NEVER), run(2, NEVER), run(3, NEVER))
                .add("bob", run(1, 0), run(2, NEVER))
                .add("cho", run(2, NEVER), run(3, NEVER));
        assertThat(verdicts()).noneMatch(verdict -> verdict.contains("desync"));
    }

    @ParameterizedTest
    @CsvSource({"ann/dock, bob/dock, ann/arena, bob/arena", "001/game, 002/game, 003/game, 004/game"})
    void idsOutrankWhatTheNamesSuggest(String a, String b, String c, String d) {
        logs.add(a, header("'match':1"), run(1, NEVER))
                .add(b, header("'match':1"), run(1, 0))
                .add(c, header("'match':2"), run(1, NEVER))
                .add(d, header("'match':2"), run(1, NEVER));
        assertThat(logs.analyse())
                .extracting(match -> VerdictFacts.of(match).verdict())
                .containsExactly("desync", "in-sync");
    }

    @Test
    void oneIdInTwoNumberedFoldersIsLeftToTheUser() {
        String header = header("'match':'test'");
        logs.add("0001/ann", header, run(1, NEVER))
                .add("0001/bob", header, run(1, NEVER))
                .add("0002/cho", header, run(2, NEVER))
                .add("0002/dan", header, run(2, NEVER));
        assertThat(verdicts()).allMatch(verdict -> verdict.endsWith("inconclusive"));
    }

    @Test
    void eachPeerMayCountItsOwnMatches() {
        logs.add("ann/0001", run(1, NEVER))
                .add("ann/0002", run(2, NEVER))
                .add("ann/0003", run(3, NEVER))
                .add("bob/0001", run(1, NEVER))
                .add("bob/0002", run(3, 40));
        assertThat(verdicts()).containsExactly("[ann, bob] in-sync", "[0002] inconclusive", "[ann, bob] desync 40");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "log-4711 log-4712 log-4713",
                "ann/0007 bob/0012 cho/0003",
                "host/client host/server guest/client",
                "server/log clients/ann clients/bob",
                "m1/ann m1/bob x86/cho",
                "run1 run2 run3",
                "1 2 3"
            })
    void theLogsOfOneMatchMayBeNamedInAnyWay(String names) {
        String[] peers = names.split(" ", -1);
        logs.add(peers[0], run(1, NEVER)).add(peers[1], run(1, 2)).add(peers[2], run(1, NEVER));
        assertThat(verdicts()).singleElement().asString().endsWith("desync 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"red/ann red/bob blue/cho blue/dan", "log-4711 log-4712 log-4790 log-4791"})
    void twoSidesThatEachAgreeMayBeOneMatchOrTwo(String names) {
        String[] peers = names.split(" ", -1);
        IntStream.range(0, 4).forEach(peer -> logs.add(peers[peer], run(peer / 2, NEVER)));
        assertThat(verdicts()).allMatch(verdict -> verdict.endsWith("inconclusive"));
        assertThat(analysis().match().doubts().toString()).contains("one match that desyncs");
    }

    @Test
    void aStateLogThatContradictsTheInputLogIsNotMergedWithIt() {
        String ann = header("'peer':'ann'");
        logs.add("states", ann, passes(0, 9, "'hash':'a#','state':{'x':#}"))
                .add("inputs", ann, passes(0, 9, "'hash':'b#','inputs':{'0':#}"))
                .add("bob", passes(0, 9, "'hash':'a#'"));
        assertThat(verdicts()).containsExactly("[ann, bob] inconclusive");
        assertThat(analysis().match().doubts().toString()).contains("differ at frame 0");
    }

    @Test
    void aLaterFileDoesNotReplaceWhatAnEarlierOneSettled() {
        String ann = header("'peer':'ann'");
        logs.add("before", ann, passes(0, 89, "'hash':'a#','confirmed':#"), passes(90, 99, "'hash':'b#','confirmed':#"))
                .add("after", ann, passes(85, 150, "'hash':'a#','confirmed':#"))
                .add("bob", passes(0, 150, "'hash':'a#','confirmed':#"));
        assertThat(reported()).endsWith("desync 90");
    }
}
