package dev.rollscope.analysis.compare.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.LogTestBase;
import dev.rollscope.analysis.Verdict;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UnmarkedLogGapDetectorTest extends LogTestBase {
    private static final String RIGHT = "'confirmed':#,'hash':#";
    private static final String PREDICTED = "'confirmed':49,'hash':-#";

    @BeforeEach
    void addAWholeLog() {
        logs.add("ann", passes(0, 99, RIGHT));
    }

    private void assertDesyncAt(long frame) {
        assertThat(analysis().divergence().orElseThrow().frame()).isEqualTo(frame);
    }

    @Test
    void predictionsWhoseCorrectionsAreMissingFromTheLogAreInDoubt() {
        logs.add("bob", passes(0, 49, RIGHT), passes(50, 52, PREDICTED), passes(60, 99, RIGHT));
        assertThat(analysis().verdict()).isInstanceOf(Verdict.Inconclusive.class);
        assertThat(analysis().problems()).singleElement().asString().contains("bob.jsonl", "from frame 52 to 60");
    }

    @Test
    void aDifferenceThatOutlastsTheJumpIsADesync() {
        logs.add("bob", passes(0, 49, RIGHT), passes(50, 52, PREDICTED), passes(60, 99, "'confirmed':#,'hash':-#"));
        assertDesyncAt(50);
    }

    @Test
    void soIsOneThatWasFinalBeforeIt() {
        logs.add("bob", passes(0, 48, RIGHT), passes(49, 52, PREDICTED), passes(60, 99, RIGHT));
        assertDesyncAt(49);
    }

    @Test
    void soIsOneBetweenTheOtherPeers() {
        logs.add("bob", passes(0, 49, RIGHT), passes(50, 52, PREDICTED), passes(60, 99, RIGHT));
        logs.add("cho", passes(0, 49, RIGHT), passes(50, 52, "'confirmed':#,'hash':-#"), passes(53, 99, RIGHT));
        assertDesyncAt(50);
    }

    @Test
    void soIsOneThatAResyncMended() {
        String resync = record("restore", 59, "'source':'server'");
        logs.add("bob", passes(0, 49, RIGHT), pass(50, "'confirmed':50,'hash':0"), resync, passes(60, 99, RIGHT));
        assertDesyncAt(50);
    }

    @Test
    void soIsOneThatWasSettledBeforeAGap() {
        logs.add("bob", passes(0, 49, RIGHT), pass(50, "'confirmed':50,'hash':0"), GAP, passes(60, 99, RIGHT));
        assertDesyncAt(50);
    }

    @Test
    void aSparseLogHasLostNothing() {
        logs.add("bob", passes(0, 0, RIGHT), pass(10, "'confirmed':10,'hash':0"), passes(20, 20, RIGHT));
        assertDesyncAt(10);
    }
}
