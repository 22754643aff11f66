package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Dumps that the engines' own code wrote, against what their planted faults printed. Skipped where they are absent. */
class EngineDumpsCorpusTest {
    private static final Path CORPUS = Path.of(System.getProperty("rollscope.corpus", "absent"));

    @BeforeEach
    void needsCorpus() {
        assumeTrue(Files.isDirectory(CORPUS));
    }

    /** Checks part of the report, and returns its differences as "path values". */
    private static List<String> diff(String name, String expected) {
        JsonNode report = CommandRun.of("diff", CORPUS.resolve(name), "--json").json();
        assertThat(report.properties())
                .as(name)
                .containsAll(CommandRun.expected(expected).properties());
        return report.get("differences")
                .valueStream()
                .map(difference -> difference.get("path").asString() + " "
                        + difference.get("values").values())
                .toList();
    }

    @Test
    void lockstepEngine() {
        assertThat(diff("lockstepengine/position-one-unit", "{'frame':47,'hashFrame':47,'lastAgreed':46}"))
                .containsExactly("GameStateService.GetEnemies[EntityId=5].transform.pos.x [0.902, 0.903]");
    }

    @Test
    void zeroAd() {
        assertThat(diff("0ad/mp-clean", "{'verdict':'in-sync','peers':['PeerA','PeerB'],'problems':[]}"))
                .isEmpty();
        assertThat(diff("0ad/mp-oos-health", "{'frame':23,'hashFrame':35,'peers':['PeerA','PeerB'],'problems':[]}"))
                .contains("entities[id=14].Health.hitpoints [35.14999999999999, 34.14999999999999]");
        assertThat(diff("0ad/rejointest", "{'frame':18,'hashFrame':18,'lastAgreed':17}"))
                .contains("entities[id=11].Health.hitpoints [70.65648, 71.65648]")
                .noneMatch(difference -> difference.contains("AIProxy"));
    }

    @Test
    void openRa() {
        assertThat(diff("openra/field-and-vanishing-trait", "{'frame':40,'inputFrame':null}"))
                .containsExactly(
                        "actors[id=4].Health.hp [46000, 44500]",
                        "actors[id=5].WithParachute [{\"IsTraitDisabled\":true}]");
        assertThat(diff("openra/frame-not-recorded", "{'verdict':'inconclusive'}"))
                .isEmpty();
    }

    @Test
    void warzone() {
        assertThat(diff("warzone2100/health", "{'frame':6102,'probe':'droidUpdate','peers':['p0','p13']}"))
                .hasSize(3)
                .startsWith("entries[id=droid188].droidUpdate-before.body [139, 155]");
    }
}
