package dev.rollscope.plugins.lab.network;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/** Delays, drops, duplicates and reorders datagrams, the same way for the same seed. Times are in microseconds. */
public final class NetworkEmulator {
    private static final int LANES_PER_PLAYER = 4;

    public interface Receiver {
        /** The bytes are reused after the call. {@code up} is towards the server. */
        void receive(long now, int player, boolean up, byte[] data, int length);
    }

    private static final class InFlight {
        byte[] data = new byte[128];
        int length;
        int player;
        boolean up;
        long arrival;
        long order;
    }

    private final Lane[] lanes;
    private final PriorityQueue<InFlight> inFlight = new PriorityQueue<>(
            (a, b) -> a.arrival != b.arrival ? Long.compare(a.arrival, b.arrival) : Long.compare(a.order, b.order));
    private final Deque<InFlight> spare = new ArrayDeque<>();
    private long sent;

    public NetworkEmulator(NetworkProfile network, int players, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        lanes = new Lane[players * LANES_PER_PLAYER];
        for (int player = 0; player < players; player++) {
            for (int channel = 0; channel < 2; channel++) {
                for (boolean up : List.of(true, false)) {
                    lanes[index(player, channel, up)] =
                            new Lane(network.conditions(player, channel, up), random.split());
                }
            }
        }
    }

    private static int index(int player, int channel, boolean up) {
        return player * LANES_PER_PLAYER + 2 * channel + (up ? 0 : 1);
    }

    /** Returns false if the datagram is lost. */
    public boolean send(long now, int player, int channel, boolean up, byte[] data, int length) {
        Lane lane = lanes[index(player, channel, up)];
        if (lane.loses(now)) {
            return false;
        }
        for (int copies = lane.duplicates() ? 2 : 1; copies > 0; copies--) {
            InFlight copy = spare.isEmpty() ? new InFlight() : spare.pop();
            copy.data = length > copy.data.length ? new byte[2 * length] : copy.data;
            System.arraycopy(data, 0, copy.data, 0, length);
            copy.length = length;
            copy.player = player;
            copy.up = up;
            copy.arrival = lane.arrival(now);
            copy.order = sent++;
            inFlight.add(copy);
        }
        return true;
    }

    /** {@link Long#MAX_VALUE} if nothing is in flight. */
    public long nextArrival() {
        return inFlight.isEmpty() ? Long.MAX_VALUE : inFlight.element().arrival;
    }

    /** Hands over everything that has arrived by now. */
    public void deliver(long now, Receiver receiver) {
        while (nextArrival() <= now) {
            InFlight next = inFlight.remove();
            receiver.receive(now, next.player, next.up, next.data, next.length);
            spare.push(next);
        }
    }

    /** Decides the loss and delay of the packets in one direction of one channel of one link. */
    private static final class Lane {
        private static final int HOLD_BACK_MICROS = 80_000;

        private final LinkConditions conditions;
        private final SplittableRandom random;
        /** A separate generator, so that bursts fall at the same times whatever is sent. */
        private final SplittableRandom bursts;

        private long burstFrom;
        private long burstUntil;
        private long lastArrival;

        Lane(LinkConditions conditions, SplittableRandom random) {
            this.conditions = conditions;
            this.random = random;
            bursts = random.split();
        }

        boolean loses(long now) {
            while (conditions.burstLoss() > 0 && now >= burstUntil) {
                double burst = 1000.0 * LinkConditions.BURST_MS;
                double calm = Math.min(1e15, burst * (100 - conditions.burstLoss()) / conditions.burstLoss());
                burstFrom = burstUntil + (long) (2 * calm * bursts.nextDouble());
                burstUntil = burstFrom + 1 + (long) (2 * burst * bursts.nextDouble());
            }
            return chance(conditions.loss()) || (now >= burstFrom && now < burstUntil);
        }

        boolean duplicates() {
            return chance(conditions.duplication());
        }

        /** Jitter alone keeps packets in order, as a queue in a router does. */
        long arrival(long now) {
            double millis = conditions.latencyMs() + conditions.jitterMs() * (2 * random.nextDouble() - 1);
            long arrival = Math.max(lastArrival, now + Math.max(1, (long) (1000 * millis)));
            if (chance(conditions.reordering())) {
                return arrival + HOLD_BACK_MICROS;
            }
            lastArrival = arrival;
            return arrival;
        }

        private boolean chance(double percent) {
            return 100 * random.nextDouble() < percent;
        }
    }
}
