package dev.rollscope.plugins.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CallTraceCausesTest extends DiagnosisTestBase {
    private static final String WITH_SOUND = "'probes':[['ai.c:1',7],['sound.c:5',8],['hit.c:2',9]]";
    private static final String WITHOUT_SOUND = "'probes':[['ai.c:1',7],['hit.c:2',8]]";

    private void lastPasses(String before, String ofAnn, String ofBob) {
        peer("ann", passes(0, 3, frame -> frame < 3 ? before : ofAnn));
        peer("bob", passes(0, 3, frame -> frame < 3 ? before : ofBob));
    }

    @Test
    void anExtraDrawIsDriftAlthoughOtherAttributesHaveFollowed() {
        lastPasses(
                "'state':{'rng':6,'hp':9}",
                WITH_SOUND + ",'state':{'rng':9,'hp':5}",
                WITHOUT_SOUND + ",'state':{'rng':8,'hp':7}");
        assertThat(causes()).containsExactly("rng-drift");
        assertThat(evidence().getFirst())
                .isEqualTo("The traces first differ at draw 2 of frame 3: only ann called sound.c:5.");
    }

    @Test
    void anExtraDrawIsDriftWithoutStates() {
        lastPasses("'hash':1", WITH_SOUND + ",'hash':2", WITHOUT_SOUND + ",'hash':3");
        assertThat(causes()).containsExactly("rng-drift");
    }

    @Test
    void anExtraCallIsNoDriftWhileTheGeneratorAgrees() {
        lastPasses(
                "'state':{'rng':6,'hp':9}",
                "'probes':[['heal.c:1',3],['hit.c:2',4]],'state':{'rng':6,'hp':8}",
                "'probes':[['hit.c:2',4]],'state':{'rng':6,'hp':5}");
        assertThat(causes()).isEmpty();
    }

    @Test
    void equalCallsInAnotherOrderAreUnstableOrder() {
        lastPasses(
                "'state':{'hp':9}",
                "'probes':[['hit.c:2',11],['hit.c:2',12]],'state':{'hp':8}",
                "'probes':[['hit.c:2',12],['hit.c:2',11]],'state':{'hp':5}");
        assertThat(causes()).containsExactly("order");
        assertThat(evidence().getFirst()).contains("call 1 of frame 3: the same 2 calls come in another order");
    }
}
