package dev.rollscope.adapters.godot;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GodotPairingTest {
    private static final long HOURS = 5 * 3_600_000L;

    private static byte[] log(long seed, int id) {
        return new GodotMatchSimulator(seed, 2, 0, 200, 0).log(id).bytes();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, HOURS})
    void playersAndSpectatorsAreOneMatchWhateverTheirClocks(long skewMs) throws Exception {
        GodotMatchSimulator match = new GodotMatchSimulator(1, 3, 2, 200, skewMs);
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(IntStream.of(4, 5, 1, 2, 3)
                .mapToObj(id -> match.log(id).bytes())
                .toArray(byte[][]::new))) {
            assertThat(opened.matches()).hasSize(5).containsOnly("2023-11-14T22:13:19Z");
            assertThat(opened.problems()).isEmpty();
        }
    }

    @Test
    void concurrentMatchesInOneFolderAreToldApart() throws Exception {
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(log(1, 1), log(2, 2), log(2, 1), log(1, 2))) {
            List<String> ids = opened.matches();
            assertThat(ids).containsExactly(ids.get(0), ids.get(1), ids.get(1), ids.get(0));
            assertThat(ids.get(0)).isNotEqualTo(ids.get(1));
        }
    }

    @Test
    void halvesOfTwoMatchesAreKeptApartWithTheReason() throws Exception {
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(log(1, 1), log(2, 2))) {
            assertThat(opened.matches()).doesNotHaveDuplicates();
            assertThat(opened.groups())
                    .allSatisfy(group -> assertThat(group.doubt().orElseThrow()).contains("never sent"));
        }
    }

    @Test
    void aCopyAndACutLogStayInTheirMatch() throws Exception {
        byte[] second = log(1, 2);
        try (OpenedGodotLogs opened =
                OpenedGodotLogs.of(log(1, 1), log(1, 1), Arrays.copyOf(second, second.length / 8))) {
            assertThat(Set.copyOf(opened.matches())).hasSize(1);
        }
    }

    @Test
    void aFolderThatHoldsAWholeMatchKeepsItAndOthersLookFurther(@TempDir Path root) throws Exception {
        List<Path> paths = new ArrayList<>();
        for (String name : List.of("a/1-1", "a/1-2", "copy/1-1", "copy/1-2", "host/2-1", "guest/2-2")) {
            Path path = root.resolve(name);
            Files.createDirectories(path.getParent());
            paths.add(Files.write(path, log(name.contains("/1") ? 1 : 2, name.endsWith("1") ? 1 : 2)));
        }
        try (OpenedGodotLogs opened = OpenedGodotLogs.paths(paths)) {
            List<String> ids = opened.matches();
            assertThat(ids.stream().map(ids::indexOf)).containsExactly(0, 0, 2, 2, 4, 4);
        }
    }
}
