package dev.rollscope.plugins.lab.netcode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.plugins.lab.netcode.game.ArrayUndoLog;
import dev.rollscope.plugins.lab.netcode.game.DeterministicGame;
import dev.rollscope.plugins.lab.netcode.game.InterpolatedGameSprites;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters.Count;
import dev.rollscope.plugins.lab.netcode.wire.MalformedPacketException;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NetcodePartsTest {
    @Property(tries = 200)
    void numbersComeBackFromABuffer(@ForAll List<Long> numbers) {
        VarintBuffer buffer = new VarintBuffer();
        numbers.forEach(number -> buffer.putVarint(number).putZigzag(number));

        for (long number : numbers) {
            assertThat(buffer.varint()).isEqualTo(number);
            assertThat(buffer.zigzag()).isEqualTo(number);
        }
        assertThatThrownBy(buffer::varint).isInstanceOf(MalformedPacketException.class);
    }

    @Test
    void smallNumbersAreShort() {
        assertThat(new VarintBuffer().putVarint(300).putZigzag(-1).putZigzag(63).toArray())
                .containsExactly(0xAC, 2, 1, 126);
    }

    @Test
    void anUndoLogGoesBackToAnyPositionThatIsKept() {
        int[] cells = new int[50];
        ArrayUndoLog log = new ArrayUndoLog(cells);
        SplittableRandom random = new SplittableRandom(3);
        for (int round = 0; round < 20; round++) {
            int[] saved = cells.clone();
            long position = log.position();
            log.forgetBefore(position);
            random.ints(300L * round, 0, cells.length).forEach(index -> {
                log.remember(index);
                cells[index] = random.nextInt();
            });
            if (round % 2 == 1) {
                log.undoTo(position);
                assertThat(cells).isEqualTo(saved);
            }
        }
    }

    @Test
    void aSceneInterpolatesAndRebindsOnlyWhereTheKindIsUnchanged() {
        NetcodeCounters counters = new NetcodeCounters();
        InterpolatedGameSprites scene = new InterpolatedGameSprites(counters);
        scene.refresh(showing(new int[][] {{1, 0, 10}, {2, 0, 10}, {3, 0, 10}}), false);
        InterpolatedGameSprites.Sprite first = scene.sprites().getFirst();
        scene.refresh(showing(new int[][] {{1, 0, 20}, {2, 5, 20}, {4, 0, 20}}), true);

        assertThat(scene.sprites()).map(InterpolatedGameSprites.Sprite::id).containsExactly(1, 2, 4);
        assertThat(scene.sprites().getFirst()).isSameAs(first);
        assertThat(scene.sprites()).map(sprite -> sprite.x(0.5f)).containsExactly(15f, 20f, 20f);
        assertThat(counters.get(Count.REBINDS)).isOne();
        assertThat(counters.get(Count.RECREATIONS)).isOne();
    }

    /** Entities as id, kind and x. */
    private static DeterministicGame showing(int[][] entities) {
        return new MinimalGameMatch.Sum() {
            @Override
            public void show(InterpolatedGameSprites scene) {
                Stream.of(entities).forEach(entity -> scene.show(entity[0], entity[1], entity[2], 0));
            }
        };
    }
}
