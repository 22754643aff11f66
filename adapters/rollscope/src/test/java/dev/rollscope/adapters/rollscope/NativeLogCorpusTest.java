package dev.rollscope.adapters.rollscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rollscope.adapters.rollscope.parse.NativeRecordFieldLocator;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NativeLogCorpusTest {
    private static final Path CORPUS = Path.of(System.getProperty("rollscope.corpus", "absent"));

    private static List<Path> files() throws IOException {
        assumeTrue(Files.isDirectory(CORPUS));
        try (Stream<Path> all = Files.walk(CORPUS)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    private static boolean isNative(Path path) {
        return path.startsWith(CORPUS.resolve("rollscope")) && path.toString().endsWith(".jsonl");
    }

    @Test
    void readsAsManyPassesAsExpectedAndEveryState() throws Exception {
        for (Path path : files().stream().filter(NativeLogCorpusTest::isNative).toList()) {
            Reading reading = new Reading(List.of());
            try (LogFile file = LogFile.open(path, 0)) {
                new NativeLogAdapter().read(List.of(file), reading);
                Recording log = reading.recordings().getFirst();
                byte[] answer = Files.readAllBytes(Path.of(path.getParent() + ".expected.json"));
                Value expected = AttributePath.parse(
                                "peers[peer=" + log.header().peer() + "].passes")
                        .in(NativeRecordFieldLocator.VALUES.read(answer, 0, answer.length));
                assertThat(new Value.Int(log.passes().size())).as("%s", path).isEqualTo(expected);
                assertThat(reading.problems()).allMatch(problem -> problem.severity() == Problem.Severity.CUT);
                for (int pass = 0; pass < log.passes().size() && log.holds(Feature.STATES); pass++) {
                    assertThat(log.passes().state(pass).read()).isInstanceOf(StructValue.class);
                }
            }
        }
    }
}
