package dev.rollscope.api.survey.sorting;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HeapsTest {
    private static List<Path> dumps(String layout) {
        return IntStream.range(0, 20 * 2 * 10)
                .mapToObj(at -> Path.of(layout.formatted(at / 20, at / 10 % 2 == 0 ? "ann" : "bob", at % 10)))
                .toList();
    }

    @Test
    void manyDumpsArePartedByMatchAndNeverByPeer() {
        assertThat(Heaps.of(dumps("night/%04d/%s/%d.json")))
                .hasSize(20)
                .allSatisfy(heap -> assertThat(heap).hasSize(20));
        assertThat(Heaps.of(dumps("night/%2$s/%1$04d/%3$d.json"))).hasSize(1);
    }
}
