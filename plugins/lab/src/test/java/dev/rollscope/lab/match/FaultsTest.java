package dev.rollscope.lab.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Verdict;
import dev.rollscope.lab.netcode.Counters;
import dev.rollscope.lab.netcode.Saving;
import dev.rollscope.lab.network.Network;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Run with {@code -Dlab.seeds=50} for more than the usual few. */
class FaultsTest {
    private static final int SEEDS = Integer.getInteger("lab.seeds", 2);

    @TempDir
    Path folder;

    static Stream<Fault> desyncing() {
        return Stream.of(Fault.values()).filter(Fault::desyncs);
    }

    private static MatchSettings with(Fault fault, int seed) {
        return MatchSettings.DEFAULT.with(match -> {
            match.fault = fault;
            match.seed = seed;
            match.frames = 300;
            match.players = 2 + seed % 4;
            match.saving = List.of(Saving.values()).get(seed % 3);
        });
    }

    @ParameterizedTest
    @MethodSource("desyncing")
    void theLogsShowTheDesyncWhereTheLabSawIt(Fault fault) throws Exception {
        for (int seed = 1; seed <= SEEDS; seed++) {
            Recorded match = Recorded.play(with(fault, seed), folder);
            PlantedFault planted = match.account().settings().plantedFault().orElseThrow();
            String which = fault.id() + ", seed " + seed;

            assertThat(match.account().effectFrame()).as(which).isPresent();
            int frame = match.account().effectFrame().getAsInt();
            assertThat(frame).as(which).isGreaterThanOrEqualTo(planted.fromFrame());
            assertThat(match.account().oddPeers()).as(which).containsExactly(planted.peer());
            assertThat(match.problems()).as(which).isEmpty();
            assertThat(match.verdict()).as(which).isInstanceOfSatisfying(Verdict.Desync.class, desync -> {
                assertThat(desync.divergence().frame()).as(which).isEqualTo(frame);
                assertThat(desync.divergence().odd()).as(which).containsExactly(planted.peer());
            });
        }
    }

    @Test
    void everyFaultTakesEffectOnAnySeed() {
        for (Fault fault : Fault.values()) {
            for (int seed = 100; seed < 100 + 4 * SEEDS; seed++) {
                MatchResult result = Lab.play(with(fault, seed), Progress.NONE);
                assertThat(result.effectFrame()).as("%s, seed %d", fault, seed).isPresent();
                assertThat(result.desyncFrame().isPresent()).isEqualTo(fault.desyncs());
            }
        }
    }

    @Test
    void theServerCatchesACheatAtTheNextDigest() {
        MatchSettings settings = with(Fault.CHEAT, 1).with(match -> {
            match.faultPlayer = 1;
            match.faultFrame = 130;
        });
        MatchResult result = Lab.play(settings, Progress.NONE);

        assertThat(result.effectFrame()).hasValue(130);
        assertThat(result.oddPeers()).containsExactly("bob");
        assertThat(result.caughtFrame()).hasValue(199);
    }

    @Test
    void aHashThatMissesAFieldNoticesLate() throws Exception {
        Recorded match = Recorded.play(with(Fault.HASH_MISSES_A_FIELD, 1), folder);

        assertThat(match.hashFrame().orElseThrow())
                .isGreaterThan(match.account().effectFrame().orElseThrow());
    }

    @Test
    void aRollbackBugHasNoEffectWithoutRollbacks() {
        MatchSettings settings = with(Fault.BAD_RESTORE, 1).with(match -> {
            match.network = Network.named("lan");
            match.inputDelay = 4;
        });
        MatchResult result = Lab.play(settings, Progress.NONE);

        assertThat(result.sumOverClients(Counters.Count.ROLLBACKS)).isZero();
        assertThat(result.effectFrame()).isEmpty();
        assertThat(result.outcome()).isEqualTo(MatchResult.Outcome.IN_SYNC);
    }

    @Test
    void seedsVaryThePeerAndTheFrame() {
        List<PlantedFault> planted = IntStream.range(0, 30)
                .mapToObj(seed -> with(Fault.ORDER, 4 * seed + 1).plantedFault().orElseThrow())
                .toList();

        assertThat(planted).extracting(PlantedFault::peer).contains("ann", "bob", "cho");
        assertThat(planted.stream().map(PlantedFault::fromFrame).distinct()).hasSizeGreaterThan(15);
    }
}
