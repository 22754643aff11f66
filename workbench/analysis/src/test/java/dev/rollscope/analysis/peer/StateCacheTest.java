package dev.rollscope.analysis.peer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StateCacheTest {
    private int reads;

    @Test
    void walkingForwardCostsOnePatchAFrameOnAnyBudget() throws Exception {
        StateCache cache = new StateCache(1);
        for (Link link : chain(20_000, -1)) {
            assertThat(cache.get(link, AttributePath.parse("n"))).isEqualTo(new Value.Int(link.number));
        }
        assertThat(reads).isLessThan(20_002);
    }

    @Test
    void aJumpBackStartsFromACheckpoint() throws Exception {
        List<Link> chain = chain(20_000, -1);
        StateCache cache = new StateCache(1 << 20);
        cache.get(chain.getLast());
        reads = 0;
        assertThat(JsonPrinter.text(cache.get(chain.get(9_999)))).isEqualTo("{\"n\":9999}");
        assertThat(reads).isLessThan(200);
    }

    @Test
    void damageSpoilsOnlyWhatBuildsOnIt() throws Exception {
        List<Link> chain = chain(10, 5);
        StateCache cache = new StateCache(1);
        assertThatThrownBy(() -> cache.get(chain.getLast())).isInstanceOf(UnreadableException.class);
        assertThat(JsonPrinter.text(cache.get(chain.get(4)))).isEqualTo("{\"n\":4}");
    }

    private List<Link> chain(int length, int damaged) {
        List<Link> chain = new ArrayList<>();
        for (int number = 0; number < length; number++) {
            chain.add(new Link(number, number == 0 ? null : chain.getLast(), number == damaged));
        }
        return chain;
    }

    private final class Link implements StateRef {
        final int number;
        private final Link base;
        private final boolean damaged;

        Link(int number, Link base, boolean damaged) {
            this.number = number;
            this.base = base;
            this.damaged = damaged;
        }

        @Override
        public Value read() throws UnreadableException {
            reads++;
            if (damaged) {
                throw new UnreadableException(
                        new Problem("log", Problem.Place.WHOLE_FILE, Problem.Severity.DAMAGE, "bad"));
            }
            return StructValue.builder().put("n", new Value.Int(number)).build();
        }

        @Override
        public long digest() {
            return NO_DIGEST;
        }

        @Override
        public int byteLength() {
            return 10;
        }

        @Override
        public StateRef base() {
            return base;
        }
    }
}
