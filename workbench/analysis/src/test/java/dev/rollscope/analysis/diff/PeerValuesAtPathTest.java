package dev.rollscope.analysis.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PeerValuesAtPathTest {
    private final Random random = new Random(1);

    private Value entities() {
        return new Value.Seq(
                Stream.<Value>generate(() -> StructValue.builder()
                                .put(random.nextInt(9) == 0 ? "name" : "id", new Value.Int(random.nextInt(3)))
                                .put("hp", new Value.Int(random.nextInt(2)))
                                .build())
                        .limit(2 + random.nextInt(2))
                        .toList(),
                ListAlignment.BY_ID);
    }

    @Test
    void theUnequalEntitiesAreThoseThatAllTheChildrenShow() {
        int shortcuts = 0;
        for (int round = 0; round < 5_000; round++) {
            PeerValuesAtPath pair = PeerValuesAtPath.at(
                    AttributePath.ROOT, AttributePathPatternMatcher.of(List.of()), List.of(entities(), entities()));
            List<PeerValuesAtPath> unequal = pair.unequalEntities();
            if (unequal != null) {
                shortcuts++;
                assertThat(pair.entityOrder(0)).isEqualTo(pair.entityOrder(1));
                assertThat(unequal.stream()
                                .map(child -> List.of(child.path(), child.sides()))
                                .toList())
                        .isEqualTo(pair.children().stream()
                                .filter(child -> !child.sides()
                                        .get(0)
                                        .equals(child.sides().get(1)))
                                .map(child -> List.of(child.path(), child.sides()))
                                .toList());
            }
        }
        assertThat(shortcuts).isGreaterThan(20);
    }
}
