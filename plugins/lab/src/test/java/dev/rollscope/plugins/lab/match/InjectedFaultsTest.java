package dev.rollscope.plugins.lab.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Verdict;
import dev.rollscope.plugins.lab.match.setup.InjectableFault;
import dev.rollscope.plugins.lab.match.setup.InjectableFault.Planted;
import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Saving;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import dev.rollscope.plugins.lab.network.NetworkProfile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Run with {@code -Dlab.seeds=50} for more than the usual few. */
class InjectedFaultsTest {
    private static final int SEEDS = Integer.getInteger("lab.seeds", 2);

    @TempDir
    Path folder;

    static Stream<InjectableFault> desyncing() {
        return Stream.of(InjectableFault.values()).filter(InjectableFault::desyncs);
    }

    private static LabMatchSettings with(InjectableFault fault, int seed) {
        return LabMatchSettings.DEFAULT.with(match -> {
            match.fault = fault;
            match.seed = seed;
            match.frames = 300;
            match.players = 2 + seed % 4;
            match.saving = List.of(Saving.values()).get(seed % 3);
        });
    }

    @ParameterizedTest
    @MethodSource("desyncing")
    void theLogsShowTheDesyncWhereTheLabSawIt(InjectableFault fault) throws Exception {
        for (int seed = 1; seed <= SEEDS; seed++) {
            RecordedLabMatch match = RecordedLabMatch.play(with(fault, seed), folder);
            Planted planted = match.result().settings().plantedFault().orElseThrow();
            String which = fault.id() + ", seed " + seed;

            assertThat(match.result().effectFrame()).as(which).isPresent();
            int frame = match.result().effectFrame().getAsInt();
            assertThat(frame).as(which).isGreaterThanOrEqualTo(planted.fromFrame());
            assertThat(match.result().desyncedPeers()).as(which).containsExactly(planted.peer());
            assertThat(match.problems()).as(which).isEmpty();
            assertThat(match.verdict()).as(which).isInstanceOfSatisfying(Verdict.Desync.class, desync -> {
                assertThat(desync.divergence().frame()).as(which).isEqualTo(frame);
                assertThat(desync.divergence().odd()).as(which).containsExactly(planted.peer());
            });
        }
    }

    @Test
    void everyFaultTakesEffectOnAnySeed() {
        for (InjectableFault fault : InjectableFault.values()) {
            for (int seed = 100; seed < 100 + 4 * SEEDS; seed++) {
                LabMatchResult result = LabMatchRunner.play(with(fault, seed), LabProgressListener.NONE);
                assertThat(result.effectFrame()).as("%s, seed %d", fault, seed).isPresent();
                assertThat(result.desyncFrame().isPresent()).isEqualTo(fault.desyncs());
            }
        }
    }

    @Test
    void theServerCatchesACheatAtTheNextDigest() {
        LabMatchSettings settings = with(InjectableFault.CHEAT, 1).with(match -> {
            match.faultPlayer = 1;
            match.faultFrame = 130;
        });
        LabMatchResult result = LabMatchRunner.play(settings, LabProgressListener.NONE);

        assertThat(result.effectFrame()).hasValue(130);
        assertThat(result.desyncedPeers()).containsExactly("bob");
        assertThat(result.serverDetectedFrame()).hasValue(199);
    }

    @Test
    void aHashThatMissesAFieldNoticesLate() throws Exception {
        RecordedLabMatch match = RecordedLabMatch.play(with(InjectableFault.HASH_MISSES_A_FIELD, 1), folder);

        assertThat(match.hashFrame().orElseThrow())
                .isGreaterThan(match.result().effectFrame().orElseThrow());
    }

    @Test
    void aRollbackBugHasNoEffectWithoutRollbacks() {
        LabMatchSettings settings = with(InjectableFault.BAD_RESTORE, 1).with(match -> {
            match.network = NetworkProfile.named("lan");
            match.inputDelay = 4;
        });
        LabMatchResult result = LabMatchRunner.play(settings, LabProgressListener.NONE);

        assertThat(result.sumOverClients(NetcodeCounters.Count.ROLLBACKS)).isZero();
        assertThat(result.effectFrame()).isEmpty();
        assertThat(result.outcome()).isEqualTo(LabMatchResult.Outcome.IN_SYNC);
    }

    @Test
    void seedsVaryThePeerAndTheFrame() {
        List<Planted> planted = IntStream.range(0, 30)
                .mapToObj(seed ->
                        with(InjectableFault.ORDER, 4 * seed + 1).plantedFault().orElseThrow())
                .toList();

        assertThat(planted).extracting(Planted::peer).contains("ann", "bob", "cho");
        assertThat(planted.stream().map(Planted::fromFrame).distinct()).hasSizeGreaterThan(15);
    }
}
