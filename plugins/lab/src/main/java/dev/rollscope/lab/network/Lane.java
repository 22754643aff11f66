package dev.rollscope.lab.network;

import java.util.SplittableRandom;

/** Decides the fate of the packets on one direction of one channel of one link. */
final class Lane {
    private static final int HOLD_BACK_MICROS = 80_000;

    private final Conditions conditions;
    private final SplittableRandom random;
    /** Apart from the packets' own numbers, so that bursts fall at the same times whatever is sent. */
    private final SplittableRandom bursts;

    private long burstFrom;
    private long burstUntil;
    private long lastArrival;

    Lane(Conditions conditions, SplittableRandom random) {
        this.conditions = conditions;
        this.random = random;
        bursts = random.split();
    }

    boolean loses(long now) {
        while (conditions.burstLoss() > 0 && now >= burstUntil) {
            double burst = 1000.0 * Conditions.BURST_MS;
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
