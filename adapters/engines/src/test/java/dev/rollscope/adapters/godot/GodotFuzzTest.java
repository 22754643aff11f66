package dev.rollscope.adapters.godot;

import dev.rollscope.adapters.godot.container.GodotCompressedFile.Codec;
import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.adapters.kit.AdapterTestMatch;
import dev.rollscope.adapters.kit.LogFuzzer;
import dev.rollscope.adapters.kit.LogMutator;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GodotFuzzTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @EnumSource
    void aDamagedContainerGivesNoFalseAnswer(Codec codec) throws IOException {
        GodotMatchSimulator match = new GodotMatchSimulator(1, 2, 0, 40, 0);
        AdapterTestMatch packed = AdapterTestMatch.inSync(codec.name())
                .file("1.log", GodotLogFixture.pack(match.log(1).stream(), codec))
                .file("2.log", GodotLogFixture.pack(match.log(2).stream(), codec));
        LogFuzzer.assertNoFalseAnswer(packed, root, LogMutator::loseRange);
        LogFuzzer.assertResultOrClearMessage(packed, root, LogMutator::mutate);
    }

    /** The container is sound, so that the damage reaches the Variants. */
    @ParameterizedTest
    @EnumSource(names = {"GODOT_3", "GODOT_4"})
    void damagedRecordsGiveAResultOrAClearMessage(GodotLogDialect dialect) throws IOException {
        AdapterTestMatch match = AdapterTestMatch.inSync(dialect.name());
        for (int peer = 1; peer <= 2; peer++) {
            GodotLogFixture log = new GodotLogFixture(dialect, peer);
            for (int tick = 0; tick < 6; tick++) {
                log.frame(GodotLogFixture.step(tick))
                        .state(tick, GodotMatchSimulator.state(tick, peer))
                        .input(
                                tick,
                                GodotTestVariant.dictionary()
                                        .put(GodotTestVariant.of(peer), GodotMatchSimulator.state(tick, 0)));
            }
            match = match.file(peer + ".log", log.bytes());
            byte[] stream = log.stream();
            LogFuzzer.assertResultOrClearMessage(
                    match, root, (mutator, _) -> GodotLogFixture.pack(mutator.mutate(stream), Codec.FASTLZ));
        }
    }
}
