package dev.rollscope.analysis.compare.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.LogTestBase;
import dev.rollscope.analysis.VerdictFacts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResimulationCheckerTest extends LogTestBase {
    private static final String PLAY = "'inputs':{'0':1,'1':2},";

    @Test
    void aLoneLogThatRepeatsItselfProvesNothing() {
        logs.add("ann", passes(0, 2, PLAY + "'hash':#"), passes(1, 2, PLAY + "'hash':#"));
        assertThat(verdict()).isEqualTo(VerdictFacts.INCONCLUSIVE);
    }

    @Test
    void aLoneLogCanContradictItself() {
        logs.add("ann", passes(0, 2, PLAY + "'hash':#"), pass(1, PLAY + "'hash':1"), pass(2, PLAY + "'hash':9"));
        assertThat(analysis().divergence().orElseThrow().sides()).containsExactly("ann, pass 1", "ann, pass 2");
        assertThat(report().frame()).isEqualTo(2);
    }

    @Test
    void soDoesARestoreThatReadsBackSomethingElse() {
        logs.add(
                "ann",
                passes(0, 1, PLAY + "'state':{'x':#}"),
                record("restore", 0, "'state':{'x':5}"),
                pass(1, PLAY + "'state':{'x':6}"));
        assertThat(report().frame()).isEqualTo(1);
    }

    @Test
    void aCorrectedPredictionExplainsLaterFramesThoughTheHashMissedIt() {
        logs.add(
                "ann",
                passes(0, 2, PLAY + "'hash':#"),
                pass(1, "'inputs':{'0':1,'1':7},'hash':1"),
                pass(2, PLAY + "'hash':9"));
        assertThat(verdict()).isEqualTo(VerdictFacts.INCONCLUSIVE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "'confirmed':0,", "'inputs':{'0':1},", "'inputs':{'0':1,'2':1},'predicted':[1],"})
    void anInputThatIsNotLoggedMayHaveChanged(String fields) {
        logs.add("ann", header("'players':[0]"), passes(0, 1, fields + "'hash':#"), pass(1, fields + "'hash':9"));
        assertThat(verdict()).isEqualTo(VerdictFacts.INCONCLUSIVE);
    }

    @Test
    void aRollbackMayReachBeforeTheStartOfTheLog() {
        logs.add("ann", passes(10, 11, PLAY + "'hash':#"), passes(9, 11, PLAY + "'hash':1#"));
        assertThat(verdict()).isEqualTo(VerdictFacts.INCONCLUSIVE);
    }

    @Test
    void orIntoFramesThatTheLogSkips() {
        logs.add("ann", pass(10, PLAY + "'hash':1"), pass(10, PLAY + "'hash':2"), pass(20, PLAY + "'hash':3"));
        assertThat(verdict()).isEqualTo(VerdictFacts.INCONCLUSIVE);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                PLAY + "'confirmed':#|desync",
                "'confirmed':#|desync",
                PLAY + "'predicted':[1],'confirmed':0|in-sync",
                "'t':0|in-sync"
            })
    void peersThatAgreeAreOverruledOnlyByAPassThatWasSettled(String fields, String verdict) {
        logs.add(
                        "ann",
                        passes(0, 1, fields + ",'hash':0"),
                        passes(1, 1, fields + ",'hash':1"),
                        passes(2, 5, "'confirmed':#,'hash':#"))
                .add("bob", passes(0, 5, "'confirmed':#,'hash':#"));
        assertThat(verdict()).isEqualTo(verdict);
    }
}
