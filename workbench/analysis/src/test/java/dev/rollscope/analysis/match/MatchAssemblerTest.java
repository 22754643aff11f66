package dev.rollscope.analysis.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.LogTestBase;
import dev.rollscope.analysis.VerdictFacts;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatchAssemblerTest extends LogTestBase {
    private static final String FIRST = passes(0, 70, "'hash':'a#'");
    private static final String SECOND = passes(0, 70, "'hash':'b#'");
    private static final String ANN = header("'peer':'ann'");

    @Test
    void matchesPairByIdInAnyOrder() {
        logs.add("ann", header("'match':1"), FIRST, header("'match':2"), SECOND)
                .add("bob", header("'match':'2'"), SECOND, header("'match':1"), FIRST);
        assertThat(summaries()).containsExactly("[ann, bob] in-sync", "[ann, bob] in-sync");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{'type':'header'}", "{'type':'header','match':'m'}"})
    void twoMatchesUnderOneHeaderOrTheSameHeaderTwicePairInOrder(String header) {
        logs.add("ann", header, FIRST, header, SECOND).add("bob", header, FIRST, SECOND);
        assertThat(summaries()).containsExactly("[ann, bob] in-sync", "[ann, bob] in-sync");
    }

    @Test
    void aRestartIsSeenThoughItsFirstLineIsDamaged() {
        logs.add("ann", FIRST, SECOND).add("bob", FIRST, "{'frame':0,", passes(1, 70, "'hash':'b#'"));
        assertThat(summaries()).containsExactly("[ann, bob] in-sync", "[ann, bob] inconclusive");
    }

    @Test
    void aMatchLostWholeKeepsItsPlaceInTheOrder() {
        String header = header("'version':1");
        logs.add("ann", header, FIRST, header, SECOND).add("bob", header, GAP, header, SECOND);
        assertThat(summaries()).containsExactly("[ann, bob] inconclusive", "[ann, bob] in-sync");
    }

    @Test
    void aPeerThatSatOutAMatchIsLinedUpByContent() {
        String third = passes(0, 70, "'hash':'c#'");
        logs.add("ann", FIRST, SECOND, third).add("bob", FIRST, third);
        assertThat(summaries()).containsExactly("[ann, bob] in-sync", "[ann] inconclusive", "[ann, bob] in-sync");
    }

    @Test
    void logsOfDifferentMatchesAreNotCompared() {
        logs.add("ann", header("'match':1"), FIRST).add("bob", header("'match':2"), SECOND);
        assertThat(analysis().verdict().headline()).contains("different matches");
    }

    @Test
    void aLogWithoutAnIdJoinsTheOnlyMatch() {
        logs.add("host/log", header("'match':1"), FIRST).add("guest/log", FIRST);
        assertThat(summaries()).containsExactly("[host, guest] in-sync");
    }

    @Test
    void whatPrecedesAHeaderIsNotOfItsMatch() {
        logs.add("ann", FIRST, header("'match':2"), SECOND).add("bob", FIRST, header("'match':2"), SECOND);
        assertThat(summaries()).containsExactly("[ann, bob] in-sync", "[ann, bob] in-sync");
    }

    @Test
    void aLogWithoutAnIdIsNotGuessedIntoOneOfSeveralMatches() {
        logs.add("ann", header("'match':1"), FIRST)
                .add("bob", header("'match':2"), SECOND)
                .add("cho", passes(0, 70, "'hash':'c#'"));
        assertThat(logs.analyse()).hasSize(3);
    }

    @Test
    void aLogWithoutAnIdJoinsTheOneMatchThatItsHashesShow() {
        logs.add("ann", header("'match':1"), FIRST)
                .add("bob", header("'match':2"), SECOND)
                .add("cho", SECOND);
        assertThat(summaries()).containsExactly("[ann] inconclusive", "[bob, cho] in-sync");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{'type':'header','match':'m'}"})
    void foldersThatHoldTheSamePeersAreMatchesOfTheirOwn(String header) {
        logs.add("a/ann", header, FIRST)
                .add("a/bob", header, FIRST)
                .add("b/ann", SECOND)
                .add("b/bob", SECOND);
        assertThat(summaries()).containsExactly("[ann, bob] in-sync", "[ann, bob] in-sync");
    }

    @Test
    void theSameLogTwiceProvesNothing() {
        logs.add("one", ANN, FIRST).add("copy", ANN, FIRST);
        assertThat(analysis().verdict().headline()).contains("given twice");
    }

    @Test
    void aReplayIsAnotherPeer() {
        logs.add("one", ANN, FIRST).add("two", header("'peer':'ann','role':'replay'"), FIRST);
        assertThat(summaries()).containsExactly("[ann, ann (replay)] in-sync");
    }

    @Test
    void aStateLogAndAnInputLogAreOnePeer() {
        logs.add("states", ANN, passes(0, 2, "'state':{'x':#}"))
                .add("inputs", ANN, passes(0, 2, "'inputs':{'0':#}"))
                .add("bob", passes(0, 2, "'inputs':{'0':0},'state':{'x':#}"));
        assertThat(summaries()).containsExactly("[ann, bob] in-sync");
        assertThat(report().inputFrame()).isEqualTo(1);
    }

    @Test
    void filesThatFollowEachOtherAreOnePeer() {
        logs.add("c", ANN, passes(50, 70, "'hash':'a#'"))
                .add("a", ANN, passes(0, 9, "'hash':'a#'"))
                .add("b", ANN, passes(20, 29, "'hash':'a#'"))
                .add("bob", FIRST);
        assertThat(summaries()).containsExactly("[ann, bob] in-sync");
        assertThat(report().coverage().compared()).isEqualTo(41);
    }

    @Test
    void aLogOfInputsAloneGivesTheRealOnes() {
        String predicting = passes(0, 2, "'inputs':{'7':1},'predicted':['7'],'hash':#");
        logs.add("ann", predicting).add("bob", predicting).add("relay", input(0, 7, 1), input(1, 7, 1), input(2, 7, 2));
        assertThat(summaries()).containsExactly("[ann, bob] in-sync");
        assertThat(report().coverage().compared()).isEqualTo(2);
    }

    private List<String> summaries() {
        return logs.analyse().stream()
                .map(match ->
                        match.match().peerNames() + " " + VerdictFacts.of(match).verdict())
                .toList();
    }
}
