package dev.rollscope.adapters.godot;

import dev.rollscope.kit.Fixture;
import dev.rollscope.kit.Fuzz;
import dev.rollscope.kit.Mutator;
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
        SimulatedMatch match = new SimulatedMatch(1, 2, 0, 40, 0);
        Fixture packed = Fixture.inSync(codec.name())
                .file("1.log", LogWriter.pack(match.log(1).stream(), codec))
                .file("2.log", LogWriter.pack(match.log(2).stream(), codec));
        Fuzz.assertNoFalseAnswer(packed, root, Mutator::loseRange);
        Fuzz.assertResultOrClearMessage(packed, root, Mutator::mutate);
    }

    /** The container is sound, so that the damage reaches the Variants. */
    @ParameterizedTest
    @EnumSource(names = {"GODOT_3", "GODOT_4"})
    void damagedRecordsGiveAResultOrAClearMessage(Dialect dialect) throws IOException {
        Fixture match = Fixture.inSync(dialect.name());
        for (int peer = 1; peer <= 2; peer++) {
            LogWriter log = new LogWriter(dialect, peer);
            for (int tick = 0; tick < 6; tick++) {
                log.frame(LogWriter.step(tick))
                        .state(tick, SimulatedMatch.state(tick, peer))
                        .input(tick, Variant.dictionary().put(Variant.of(peer), SimulatedMatch.state(tick, 0)));
            }
            match = match.file(peer + ".log", log.bytes());
            byte[] stream = log.stream();
            Fuzz.assertResultOrClearMessage(
                    match, root, (mutator, _) -> LogWriter.pack(mutator.mutate(stream), Codec.FASTLZ));
        }
    }
}
