package dev.rollscope.app.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.plugins.lab.match.setup.InjectableFault;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One seed of each fault. {@link ConfusionBenchmark} plays many. */
class LabCausesTest {
    @ParameterizedTest
    @MethodSource("dev.rollscope.app.causes.Trial#faults")
    void theRightCauseComesFirst(InjectableFault fault, @TempDir Path scratch) {
        assertThat(Trial.play(fault, Trial.faults().indexOf(fault), scratch)).matches(Trial::isRight);
    }
}
