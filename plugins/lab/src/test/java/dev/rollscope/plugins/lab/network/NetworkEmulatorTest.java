package dev.rollscope.plugins.lab.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NetworkEmulatorTest {
    private static final int SENT = 50_000;
    private static final int EVERY_MICROS = 10_000;
    private static final LinkConditions PERFECT = new LinkConditions(1, 0, 0, 0, 0, 0);

    private record Arrival(int number, long delay) {}

    /** Wi-Fi towards the server has the conditions, and the rest is perfect. */
    private static List<Arrival> arrivals(LinkConditions conditions, int channel, boolean up) {
        NetworkProfile network = new NetworkProfile(
                "test", "", List.of(new NetworkProfile.Channels(conditions, PERFECT, PERFECT, PERFECT)));
        NetworkEmulator emulator = new NetworkEmulator(network, 1, 1);
        for (int number = 0; number < SENT; number++) {
            emulator.send(
                    (long) number * EVERY_MICROS,
                    0,
                    channel,
                    up,
                    ByteBuffer.allocate(4).putInt(number).array(),
                    4);
        }
        List<Arrival> arrivals = new ArrayList<>();
        while (emulator.nextArrival() != Long.MAX_VALUE) {
            long now = emulator.nextArrival();
            emulator.deliver(now, (_, _, _, data, _) -> {
                int number = ByteBuffer.wrap(data).getInt();
                arrivals.add(new Arrival(number, now - (long) number * EVERY_MICROS));
            });
        }
        return arrivals;
    }

    private static List<Arrival> arrivals(LinkConditions conditions) {
        return arrivals(conditions, 0, true);
    }

    private static long steps(List<Arrival> arrivals, IntPredicate size) {
        return IntStream.range(1, arrivals.size())
                .map(at -> arrivals.get(at).number() - arrivals.get(at - 1).number())
                .filter(size)
                .count();
    }

    @Test
    void jitterStaysInItsRangeAndKeepsTheOrder() {
        List<Arrival> arrivals = arrivals(new LinkConditions(75, 25, 0, 0, 0, 0));

        assertThat(arrivals.stream().mapToLong(Arrival::delay).min().orElseThrow())
                .isBetween(50_000L, 55_000L);
        assertThat(arrivals.stream().mapToLong(Arrival::delay).max().orElseThrow())
                .isBetween(99_000L, 100_000L);
        assertThat(steps(arrivals, size -> size == 1)).isEqualTo(SENT - 1);
    }

    @Test
    void lossIsAsStatedAndBurstsLoseInRuns() {
        List<Arrival> random = arrivals(new LinkConditions(10, 0, 10, 0, 0, 0));
        List<Arrival> bursts = arrivals(new LinkConditions(10, 0, 0, 10, 0, 0));

        assertThat(random.size()).isCloseTo(45_000, within(300));
        assertThat(bursts.size()).isCloseTo(45_000, within(700));
        assertThat(steps(random, size -> size > 1)).isCloseTo(4500, within(300L));
        assertThat(steps(bursts, size -> size > 1)).isCloseTo(250, within(50L));
    }

    @Test
    void duplicationAndReorderingAreAsStated() {
        assertThat(arrivals(new LinkConditions(10, 0, 0, 0, 4, 0)).size()).isCloseTo(52_000, within(200));
        assertThat(steps(arrivals(new LinkConditions(10, 0, 0, 0, 0, 2)), size -> size < 0))
                .isCloseTo(1000, within(150L));
    }

    @Test
    void eachDirectionAndChannelHasItsOwnConditions() {
        LinkConditions lossy = new LinkConditions(10, 0, 50, 0, 0, 0);

        assertThat(arrivals(lossy, 0, false)).hasSize(SENT);
        assertThat(arrivals(lossy, 1, true)).hasSize(SENT);
    }
}
