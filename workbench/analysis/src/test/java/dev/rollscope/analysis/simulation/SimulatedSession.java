package dev.rollscope.analysis.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** One or two matches between the same peers, all drawn from a seed. */
record SimulatedSession(List<Played> matches, Restart restart, boolean named, SharedLoggingHabits team) {

    enum Restart {
        NONE,
        NEW_HEADER,
        SAME_HEADER,
        NO_HEADER
    }

    record Played(SimulatedGame game, List<SimulatedPeerLog> logs) {}

    static SimulatedSession draw(long seed, SharedLoggingHabits team) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        int peers = 2 + random.nextInt(4);
        Restart restart = random.nextInt(3) > 0 ? Restart.NONE : PeerLoggingHabits.pick(random, Restart.values());
        int maxLatency = random.nextInt(7);
        int server = random.nextInt(3) == 0 ? random.nextInt(peers) : -1;
        List<PeerLoggingHabits> habits = habits(random, peers, restart == Restart.NONE);
        List<Played> matches = new ArrayList<>();
        int count = restart == Restart.NONE ? 1 : 2;
        for (int match = 0; match < count; match++) {
            SimulatedGame game = SimulatedGame.draw(
                    random, peers, maxLatency, restart == Restart.NO_HEADER && !team.shortMatches() ? 70 : 30);
            boolean last = match == count - 1;
            matches.add(new Played(
                    game,
                    IntStream.range(0, peers)
                            .mapToObj(peer -> SimulatedPeerLog.play(
                                    game, peer, peer == server, habits.get(peer), team, last, random))
                            .toList()));
        }
        return new SimulatedSession(matches, restart, random.nextBoolean(), team);
    }

    private static List<PeerLoggingHabits> habits(Random random, int peers, boolean oneMatch) {
        boolean lossy = random.nextInt(3) == 0;
        boolean alike = random.nextInt(4) > 0;
        int hashPeriod = period(random);
        int statePeriod = period(random);
        return IntStream.range(0, peers)
                .mapToObj(_ -> PeerLoggingHabits.draw(
                        random,
                        alike ? hashPeriod : period(random),
                        alike ? statePeriod : period(random),
                        lossy,
                        oneMatch))
                .toList();
    }

    private static int period(Random random) {
        return PeerLoggingHabits.pick(random, 0, 1, 1, 1, 5);
    }
}
