package dev.rollscope.adapters.rollscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.rollscope.model.Event;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NativeLogPatchTest extends NativeLogTestBase {
    private static String state(int frame) {
        return "{'frame':" + frame + ",'state':{'x':" + frame + "}}";
    }

    private static String patch(int frame) {
        return "{'frame':" + frame + ",'patch':{'y':1}}";
    }

    @Test
    void theBaseIsTheNewestPassOrALaterRestoreWithAState() throws Exception {
        Recording log = read(
                state(0),
                state(1),
                "{'type':'restore','frame':0,'state':{'x':9}}",
                patch(1),
                patch(2),
                "{'type':'restore','frame':1}",
                patch(2));
        RecordedPasses passes = log.passes();
        assertThat(passes.state(2).base())
                .isSameAs(((Event.Restore) log.events().get(0)).state());
        assertThat(passes.state(3).base()).isSameAs(passes.state(2));
        assertThat(passes.state(4).base()).isSameAs(passes.state(2));
        assertThat(json(passes.state(4).read())).isEqualTo("{'y':1}");
    }

    @Test
    void aDigestCoversTheBase() throws Exception {
        RecordedPasses passes = read(state(0), patch(1), patch(2), patch(2)).passes();
        assertThat(StateRef.sameDigest(passes.state(1), passes.state(2))).isFalse();
        assertThat(StateRef.sameDigest(passes.state(2), passes.state(3))).isTrue();
    }

    @Test
    void withoutABaseStatesAreUnknownUntilTheNextWholeOne() throws Exception {
        RecordedPasses passes = read(state(0), "{'frame':0}", patch(1), patch(2), state(3), patch(4), patch(6))
                .passes();
        assertThat(IntStream.range(0, 7).filter(pass -> passes.state(pass) != null))
                .containsExactly(0, 4, 5);
        assertThat(reading.problems())
                .extracting(Problem::severity, Problem::place)
                .containsExactly(
                        tuple(Problem.Severity.NOTE, new Problem.Line(3)),
                        tuple(Problem.Severity.NOTE, new Problem.Line(7)));
    }

    @Test
    void aBlobIsNoBase() throws Exception {
        assertThat(read("{'frame':0,'blob':'AA=='}", patch(1)).passes().state(1))
                .isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'frame':1,'state':{}}", "{'frame':1,'patch':{}}"})
    void aGapLosesEveryBaseBeforeIt(String beforeGap) throws Exception {
        RecordedPasses passes = read(
                        state(0), beforeGap, "{'type':'gap'}", patch(2), patch(3), state(4), patch(5), patch(1))
                .passes();
        for (int pass : new int[] {2, 3, 6}) {
            assertThat(passes.state(pass).digest()).isEqualTo(StateRef.NO_DIGEST);
            assertThatThrownBy(passes.state(pass)::read).hasMessageContaining("line 3: the patches after this line");
        }
        assertThat(passes.state(5).base()).isSameAs(passes.state(4));
    }
}
