package dev.rollscope.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Problem;
import java.util.List;
import org.junit.jupiter.api.Test;

class VerdictTest extends LogTestBase {

    @Test
    void aDesyncIsReportedInFull() {
        String before = pass(0, "'hash':1,'state':{'x':0}");
        String good = pass(5, "'hash':1,'probes':[['Input',1],['Move',2]],'state':{'x':1,'y':1}");
        logs.add("ann", before, good, pass(6, "'hash':2")).add("bob", before, good, pass(6, "'hash':2"));
        logs.add(
                "cho",
                before,
                pass(5, "'hash':1,'probes':[['Input',1],['Move',3]],'state':{'x':1}"),
                pass(6, "'hash':3"),
                pass(7, "'state':{'y':1}"));
        assertThat(report())
                .isEqualTo(new VerdictFacts(
                        VerdictFacts.DESYNC,
                        5L,
                        0L,
                        6L,
                        null,
                        List.of(new FrameRange(5, 6)),
                        new Comparison.Coverage(new FrameRange(0, 6), 3),
                        List.of("cho")));
        Divergence divergence = analysis().divergence().orElseThrow();
        assertThat(divergence.probe()).isEqualTo("Move");
        assertThat(divergence.differences().getFirst().values()).containsOnlyKeys("ann", "bob");
    }

    @Test
    void aDifferenceOfOneFrameThatNoHashSharesMayBeDamage() {
        String same = "'hash':#,'state':{'x':0}";
        String other = "'hash':#,'state':{'x':1}";
        logs.add("ann", passes(0, 2, same)).add("bob", passes(0, 0, other), passes(1, 2, same));
        assertThat(analysis().verdict().detail()).contains("a damaged byte");
        logs.add("cho", passes(0, 1, other));
        assertThat(analysis().verdict().detail()).doesNotContain("damaged");
    }

    @Test
    void theServerOutvotesAMajority() {
        logs.add("ann", pass(0, "'hash':1"))
                .add("bob", pass(0, "'hash':1"))
                .add("host", header("'role':'server'"), pass(0, "'hash':2"));
        assertThat(report().odd()).containsExactly("ann", "bob");
    }

    @Test
    void aPeerThatAgreesWithBothCampsHasNoVote() {
        logs.add("ann", pass(0, "'hash':1,'state':{'x':1}"))
                .add("bob", pass(0, "'hash':1,'state':{'x':2}"))
                .add("cho", pass(0, "'hash':1"));
        assertThat(report().odd()).isEmpty();
        logs.add("dan", pass(0, "'hash':1,'state':{'x':2}"));
        assertThat(report().odd()).containsExactly("ann");
    }

    @Test
    void norHasOneThatSharesNothingWithTheOtherCamp() {
        logs.add("ann", pass(0, "'hash':1,'state':{'x':1}"))
                .add("bob", pass(0, "'state':{'x':2}"))
                .add("cho", pass(0, "'hash':1"));
        assertThat(report().odd()).isEmpty();
    }

    @Test
    void aDivergenceCanHealAndReturn() {
        logs.add("ann", passes(0, 4, "'hash':1"))
                .add("bob", passes(0, 1, "'hash':2"), pass(2, "'hash':1"), pass(4, "'hash':2"));
        assertThat(report().ranges()).containsExactly(new FrameRange(0, 1), new FrameRange(4, 4));
    }

    @Test
    void withoutHashesEachFrameIsStillJudgedByAllOfItsState() {
        logs.add("ann", passes(0, 5, "'state':{'x':1,'y':1}"))
                .add(
                        "bob",
                        passes(0, 1, "'state':{'x':2,'y':1}"),
                        pass(2, "'state':{'x':1,'y':2}"),
                        pass(3, "'state':{'y':1.0,'x':1}"),
                        passes(4, 5, "'state':{'x':1,'y':3}"));
        assertThat(report().ranges()).containsExactly(new FrameRange(0, 2), new FrameRange(4, 5));
    }

    @Test
    void anEntityThatOnePeerLacksDiffersOnlyWhileItDoes() {
        String both = "'state':{'units':[{'id':1},{'id':2}]}";
        String one = "'state':{'units':[{'id':1}]}";
        logs.add("ann", passes(0, 3, both), pass(4, one), pass(5, both), pass(6, "'state':{'units': [{'id':1}]}"))
                .add("bob", passes(0, 2, one), pass(3, both), passes(4, 6, one));
        assertThat(report().ranges()).containsExactly(new FrameRange(0, 2), new FrameRange(5, 5));
    }

    @Test
    void inputsThatDifferHarmlesslyAreNoDesync() {
        logs.add("ann", pass(0, "'inputs':{'0':1},'hash':1")).add("bob", pass(0, "'inputs':{'0':2},'hash':1"));
        assertThat(verdict()).isEqualTo(VerdictFacts.IN_SYNC);
    }

    @Test
    void inputsThatDifferWithNothingComparedSinceLeaveItOpen() {
        logs.add("ann", pass(0, "'hash':1"), pass(1, "'inputs':{'0':1}"))
                .add("bob", pass(0, "'hash':1"), pass(1, "'inputs':{'0':2}"));
        assertThat(verdict()).isEqualTo(VerdictFacts.INCONCLUSIVE);
    }

    @Test
    void inputsDecideWhereThereIsNothingElse() {
        logs.add("ann", pass(0, "'inputs':{'0':{'fire':1}}")).add("bob", pass(0, "'inputs':{'0':{'fire':0}}"));
        assertThat(differences()).containsExactly("INPUT inputs.0.fire");
    }

    @Test
    void aPeerThatWasNeverComparedLeavesItOpen() {
        logs.add("ann", pass(0, "'hash':1")).add("bob", pass(0, "'hash':1")).add("cho", pass(0, "'state':{}"));
        assertThat(verdict()).isEqualTo(VerdictFacts.INCONCLUSIVE);
    }

    @Test
    void aLossThatTookNoFrameChangesNothing() {
        logs.add("ann", "starting", pass(0, "'hash':1"), GAP, pass(10, "'hash':2"))
                .add("bob", "starting", pass(0, "'hash':1"), pass(10, "'hash':2"));
        assertThat(verdict()).isEqualTo(VerdictFacts.IN_SYNC);
    }

    @Test
    void aLossThatAllLogsShareCouldHideADifference() {
        logs.add("ann", pass(0, "'hash':1"), GAP).add("bob", pass(0, "'hash':1"), GAP);
        assertThat(analysis().verdict().headline()).startsWith("Inconclusive").endsWith("from frame 1 on");
    }

    @Test
    void soCouldALostSnapshot() {
        String start = passes(0, 1, "") + "\n" + record("snapshot", 0, "'state':{}");
        logs.add("ann", start, GAP).add("bob", start, record("snapshot", 1, "'state':{}"));
        assertThat(verdict()).isEqualTo(VerdictFacts.INCONCLUSIVE);
    }

    @Test
    void aStateThatDoesNotDecodeIsAProblemAndNoDifference() {
        logs.add("ann", passes(0, 1, "'hash':1,'state':{'x':1}"))
                .add("bob", pass(0, "'hash':1,'state':{'x':1}"), pass(1, "'hash':2,'state':{'x':1x}"));
        assertThat(verdict()).isEqualTo(VerdictFacts.INCONCLUSIVE);
        assertThat(analysis().problems()).extracting(Problem::where).containsExactly("bob.jsonl, line 2");
    }
}
