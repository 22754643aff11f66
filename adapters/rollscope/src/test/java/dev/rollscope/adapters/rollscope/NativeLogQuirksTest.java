package dev.rollscope.adapters.rollscope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.Event;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Recording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NativeLogQuirksTest extends NativeLogTestBase {
    @Test
    void aNumberThatIsSkippedIsAGap() throws Exception {
        Recording log = read("{'frame':0,'#':0}", "{'type':'own','#':1}", "{'frame':1,'#':2}", "{'frame':2,'#':5}");
        assertThat(log.events().ofType(Event.Gap.class)).hasSize(1);
        assertThat(log.events().passesBefore(0)).isEqualTo(2);
        assertThat(problems())
                .anySatisfy(problem -> assertThat(problem.toString()).contains("line 4", "2 records went missing"));
    }

    @Test
    void aRecorderThatStartsAgainHasLostNothing() throws Exception {
        assertThat(read("{'frame':0,'#':0}", "{'frame':1,'#':1}", "{'frame':2,'#':0}")
                        .events()
                        .size())
                .isZero();
        assertThat(problems()).isEmpty();
    }

    @Test
    void aShedStateCostsNeitherHashNorInputs() throws Exception {
        Recording log = read(
                "{'frame':0,'state':{'x':1}}",
                "{'frame':1,'hash':7,'inputs':{'1':2},'shed':true}",
                "{'frame':2,'hash':8,'patch':{'y':1}}",
                "{'type':'snapshot','frame':1,'shed':true}");
        assertThat(log.passes().hash(1)).isEqualTo(new Hash.Int(7));
        assertThat(log.passes().inputs(1).players()).hasSize(1);
        assertThat(log.passes().state(2)).isNull();
        assertThat(log.events().size()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"checksum", "crc32", "stateHash", "state_hash", "Hash"})
    void theHashMayHaveAnotherUsualName(String key) throws Exception {
        assertThat(read("{'frame':0,'" + key + "':7}", "{'frame':1,'" + key + "':8}")
                        .passes()
                        .hash(1))
                .isEqualTo(new Hash.Int(8));
    }

    @Test
    void otherHashNamesAreIgnoredInALogThatUsesHash() throws Exception {
        assertThat(read("{'frame':0,'hash':7}", "{'frame':1,'checksum':8}")
                        .passes()
                        .hash(1))
                .isNull();
    }

    @Test
    void twoHashesInOneRecordAreDamage() throws Exception {
        Recording log = read("{'frame':0,'hash':7,'hash':7}", "{'frame':1,'hash':7,'hash':8}");
        assertThat(log.passes().hash(0)).isEqualTo(new Hash.Int(7));
        assertThat(log.passes().hash(1)).isNull();
        assertThat(log.events().ofType(Event.Gap.class)).hasSize(1);
    }
}
