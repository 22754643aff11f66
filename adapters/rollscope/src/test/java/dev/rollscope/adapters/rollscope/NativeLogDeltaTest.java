package dev.rollscope.adapters.rollscope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.Event;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NativeLogDeltaTest extends NativeLogTestBase {
    private static String state(int frame, int x) {
        return "{'frame':" + frame + ",'state':{'x':" + x + "}}";
    }

    /** Replaces the one digit of x. */
    private static String delta(int frame, int x) {
        return "{'frame':" + frame + ",'hash':1,'stateDelta':['',0,5,'" + x + "',1,1]}";
    }

    @Test
    void theBaseIsTheStateBeforeInTheFileWhateverItsRecordOrFrame() throws Exception {
        Recording log = read(
                state(5, 1),
                "{'type':'restore','frame':2,'stateDelta':['',0,6,',\\'\\u00e9\\':\\'\\\\\\\\\\'',0,1]}",
                "{'type':'mark','name':'stall','state':{}}",
                "{'frame':3}",
                "{'type':'snapshot','frame':3,'stateDelta':['{',7,9,',',-15,5,'}',11,0]}",
                "{'frame':4,'stateDelta':['',0,16,'2',0,1]}");
        assertThat(json(log.passes().state(2).read())).isEqualTo("{'é':'\\\\','x':12}");
        assertThat(json(((Event.Restore) log.events().get(0)).state().read())).isEqualTo("{'x':1,'é':'\\\\'}");
        assertThat(problems()).noneMatch(problem -> problem.startsWith("DAMAGE"));
    }

    @Test
    void statesCanBeReadInAnyOrderAndHaveTheDigestsOfWholeOnes() throws Exception {
        RecordedPasses passes = read(state(0, 0), delta(1, 1), delta(2, 2), delta(3, 3), delta(4, 4), state(5, 2))
                .passes();
        for (int pass : new int[] {3, 1, 1, 4, 2, 3, 0}) {
            assertThat(json(passes.state(pass).read())).isEqualTo("{'x':" + pass + "}");
        }
        assertThat(StateRef.sameDigest(passes.state(2), passes.state(5))).isTrue();
        assertThat(StateRef.sameDigest(passes.state(3), passes.state(5))).isFalse();
    }

    @Test
    void aDeltaOfABlobIsABlob() throws Exception {
        RecordedPasses passes = read(
                        "{'frame':0,'blob':'AAAA'}",
                        "{'frame':1,'stateDelta':['',0,4,'B',1,1]}",
                        "{'frame':2,'blob':'AAAB'}")
                .passes();
        assertThat(passes.state(1).read()).isEqualTo(passes.state(2).read());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'gap'}",
                "{'frame':9,'state':{'x",
                "{'type':'mark','name':'stall','#':7}",
                "{'type':'mark','name':'stall','#':0}",
                "{'type':'restore','frame':0,'state':{'x':10}}",
                "{'type':'restore','frame':0,'stateDelta':['',0,8]}",
                "{'type':'restore','frame':0,'stateDelta':['',-1,8]}",
                "{'type':'restore','frame':0,'stateDelta':['',0]}",
                "{'type':'restore','frame':0,'stateDelta':[0,0,7]}",
                "{'type':'restore','frame':0,'stateDelta':['{',0,7]}",
                "{'type':'restore','frame':0,'stateDelta':['\\'AAAAA\\'',7,0]}"
            })
    void aLostOrWrongBaseDamagesStatesUntilTheNextWholeOneAndKeepsHashes(String between) throws Exception {
        RecordedPasses passes = read(
                        "{'frame':0,'state':{'x':0},'#':0}",
                        between,
                        delta(1, 1),
                        delta(2, 2),
                        state(3, 3),
                        delta(4, 4))
                .passes();
        assertThat(IntStream.range(0, 5).filter(pass -> passes.state(pass).isLost()))
                .containsExactly(1, 2);
        assertThat(passes.hash(1)).isNotNull();
        assertThat(json(passes.state(4).read())).isEqualTo("{'x':4}");
        assertThat(problems())
                .filteredOn(problem -> problem.startsWith("DAMAGE"))
                .hasSize(1);
    }

    @Test
    void aLogWhoseStartWasCutOffOrWhoseChainIsTooLongSaysSo() throws Exception {
        assertThat(read(delta(1, 1)).passes().state(0).isLost()).isTrue();
        assertThat(problems()).singleElement().asString().contains("has no state before it");

        RecordedPasses passes = read(Stream.concat(
                                Stream.of(state(0, 0)),
                                IntStream.rangeClosed(1, 1001).mapToObj(frame -> delta(frame, 7)))
                        .toArray(String[]::new))
                .passes();
        assertThat(json(passes.state(1000).read())).isEqualTo("{'x':7}");
        assertThat(passes.state(1001).isLost()).isTrue();
        assertThat(problems()).singleElement().asString().contains("limit of 1,000");
    }
}
