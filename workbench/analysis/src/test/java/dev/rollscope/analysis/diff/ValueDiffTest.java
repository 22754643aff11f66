package dev.rollscope.analysis.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.LogTestBase;
import dev.rollscope.analysis.VerdictFacts;
import dev.rollscope.model.value.Value;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueDiffTest extends LogTestBase {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        1                           | 1.0                         |
        100                         | 1e2                         |
        9007199254740993            | 9007199254740992            | VALUE v
        18446744073709551617        | 18446744073709551616        | VALUE v
        0.0                         | -0.0                        | VALUE v
        0                           | -0.0                        | VALUE v
        NaN                         | '-nan'                      |
        inf                         | 'Infinity'                  |
        inf                         | -Infinity                   | VALUE v
        null                        | 0                           | VALUE v
        '1'                         | 1                           | VALUE v
        0.1                         | 0.100000001                 | VALUE v
        {'a':null}                  | {}                          | MISSING v.a
        {'a':1,'a':2}               | {'a':3,'a':2}               | VALUE v.a
        {'a':1,'b':2}               | {'b':2, 'a':1}              |
        {'_hp':1}                   | {'_hp':2}                   | VALUE v._hp
        {'a/b':[1,2]}               | {'a/b':[1,3]}               | VALUE v["a/b"][1]
        [1,2]                       | [2,1]                       | VALUE v[0], VALUE v[1]
        [{'id':1},{'id':2}]         | [{'id':2}]                  | MISSING v[id=1]
        [{'id':1},{'id':2}]         | [{'id':2},{'id':1}]         | ORDER v
        [{'id':7,'hp':1}]           | [{'id':7,'hp':2}]           | VALUE v[id=7].hp
        [{'id':1},{'id':1,'hp':1}]  | [{'id':1},{'id':1,'hp':2}]  | VALUE v[1].hp
        """)
    void valuesAreExact(String a, String b, String expected) {
        logs.add("ann", pass(0, "'state':{'v':" + a + "}")).add("bob", pass(0, "'state':{'v':" + b + "}"));
        assertThat(String.join(", ", differences())).isEqualTo(Objects.toString(expected, ""));
        assertThat(verdict()).isEqualTo(expected == null ? VerdictFacts.IN_SYNC : VerdictFacts.DESYNC);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 0.1, 0.100000001, in-sync",
        "2, 0.1, 0.100000001, desync",
        "1, 0.1, 0.1000000001, desync",
        "1, 0.1, 0.10000001, desync",
        "1, 16777216, 16777217, desync"
    })
    void twoSpellingsOfAFloatAreEqualWhereTheHashesAgree(int hash, String a, String b, String verdict) {
        logs.add("ann", pass(0, "'hash':1,'state':{'v':" + a + "}"))
                .add("bob", pass(0, "'hash':" + hash + ",'state':{'v':" + b + "}"));
        assertThat(verdict()).isEqualTo(verdict);
        assertThat(differences()).hasSize(verdict.equals(VerdictFacts.DESYNC) ? 1 : 0);
    }

    @Test
    void withSinglePrecisionTheyAreEqualAnywhere() {
        logs.add("ann", header("'floatBits':32"), pass(0, "'state':{'v':0.1}"))
                .add("bob", pass(0, "'state':{'v':0.100000001}"));
        assertThat(verdict()).isEqualTo(VerdictFacts.IN_SYNC);
    }

    @Test
    void whatAgreeingHashesTeachHoldsOnOtherFramesAndPeers() {
        String full = "'state':{'v':0.1,'debug':1}";
        String lean = "'state':{'v':0.100000001}";
        logs.add("ann", pass(1, "'hash':1," + full)).add("bob", pass(1, "'hash':1," + lean));
        logs.add("cho", pass(0, full), pass(1, "'hash':1," + full))
                .add("dan", pass(0, lean), pass(1, "'hash':1," + lean));
        assertThat(verdict()).isEqualTo(VerdictFacts.IN_SYNC);
    }

    @Test
    void aKeyThatAPeerSometimesLogsIsMissing() {
        logs.add("ann", passes(0, 1, "'hash':1,'state':{'v':1}"))
                .add("bob", pass(0, "'hash':1,'state':{}"), pass(1, "'hash':1,'state':{'v':1}"));
        assertThat(differences()).containsExactly("MISSING v");
    }

    @Test
    void anyPeersLocalPatternsAndTheUsersHoldForAll() {
        logs.add("ann", pass(0, "'state':{'u':[{'_a':1,'-2':1,'x':1,'y':1}]}"))
                .add("bob", header("'local':['**._*','**.-*']"), pass(0, "'state':{'u':[{'x':2,'y':2}]}"));
        assertThat(differences("u[*].y")).containsExactly("VALUE u[0].x");
    }

    @Test
    void keyOrderAndNumberTypeAreNoDifference() {
        logs.add("ann", pass(0, "'hash':1,'state':{'a':1,'b':2}"))
                .add("bob", pass(0, "'hash':2,'state':{'b':2,'a':1.0}"));
        assertThat(differences()).isEmpty();
    }

    @Test
    void blobsDifferByOffset() {
        logs.add("ann", pass(0, "'blob':'AAEC'")).add("bob", pass(0, "'blob':'AAED'"));
        assertThat(differences()).containsExactly("VALUE blob[2]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {"{'k':|}", "[|]"})
    void theDeepestNestingCompares(String open, String close) {
        int depth = Value.MAX_DEPTH - 1;
        String state = "'state':{'v':" + open.repeat(depth) + "#" + close.repeat(depth) + "}";
        logs.add(
                "ann",
                pass(0, state.replace("#", "1")),
                pass(1, state.replace("state", "patch").replace("#", "1")));
        logs.add("bob", pass(0, state.replace("#", "1.0")), pass(1, state.replace("#", "2")));
        Divergence divergence = analysis().divergence().orElseThrow();
        assertThat(divergence.frame()).isOne();
        assertThat(divergence.differences().getFirst().path().steps()).hasSize(Value.MAX_DEPTH);
    }
}
