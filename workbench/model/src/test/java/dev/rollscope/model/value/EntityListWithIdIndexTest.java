package dev.rollscope.model.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class EntityListWithIdIndexTest {
    @Property(tries = 20)
    void theIndexFindsWhatAScanDoes(@ForAll Random random) {
        List<Value> items = random.ints(600, 0, 400)
                .<Value>mapToObj(id -> StructValue.builder()
                        .put(id % 7 == 0 ? "key" : "id", id % 3 == 0 ? new Value.Text("" + id) : new Value.Int(id))
                        .build())
                .toList();
        Value.Seq indexed = new Value.Seq(items, ListAlignment.BY_ID);
        Value.Seq scanned = new Value.Seq(items, ListAlignment.BY_INDEX);
        assertThat(indexed.items()).isInstanceOf(EntityListWithIdIndex.class).isEqualTo(items);
        for (int id = 0; id < 400; id++) {
            for (PathStep step : List.of(new PathStep.Entity("id", "" + id), new PathStep.Entity("key", "" + id))) {
                assertThat(step.in(indexed)).isSameAs(step.in(scanned));
            }
        }
    }
}
