package dev.rollscope.analysis.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * One peer's log of one match.
 *
 * @param written what the peer wrote before it stopped
 * @param kept what is left of that after gaps and damage
 */
record SimulatedPeerLog(
        String name,
        boolean server,
        PeerLoggingHabits habits,
        Integer ringSize,
        List<SimulatedRecord> written,
        List<SimulatedRecord> kept,
        List<SimulatedNetcode.Stretch> stretches) {

    static SimulatedPeerLog play(
            SimulatedGame game,
            int peer,
            boolean server,
            PeerLoggingHabits habits,
            SharedLoggingHabits team,
            boolean lastMatch,
            Random random) {
        SimulatedNetcode netcode = new SimulatedNetcode(game, peer, habits, team, random);
        int opening = netcode.rowsOfOpening();
        List<SimulatedRecord> rows = netcode.rows();
        List<SimulatedRecord> written =
                habits.cut() && lastMatch ? rows.subList(0, random.nextInt(opening, rows.size())) : rows;
        List<SimulatedRecord> kept = new ArrayList<>(written);
        for (int loss = 0; loss < habits.losses() && kept.size() > opening; loss++) {
            int from = random.nextInt(opening, kept.size());
            List<SimulatedRecord> lost =
                    kept.subList(from, Math.min(kept.size(), from + PeerLoggingHabits.pick(random, 1, 1, 3, 12)));
            // No reader can make up for a lost resync, or tell on which side of a restart a loss lies.
            boolean endsMatch = !lastMatch
                    && kept.subList(from + lost.size(), kept.size()).stream()
                            .noneMatch(SimulatedRecord.Run.class::isInstance);
            if (!endsMatch && lost.stream().noneMatch(SimulatedPeerLog::isResync)) {
                lost.clear();
                lost.add(new SimulatedRecord.Loss(random.nextBoolean()));
            }
        }
        return new SimulatedPeerLog(
                "p" + peer,
                server,
                habits,
                habits.ringSize() ? game.ringSize() + (team.confirmsEarly() ? 1 : 0) : null,
                written,
                kept,
                netcode.stretches());
    }

    static boolean isResync(SimulatedRecord row) {
        return row instanceof SimulatedRecord.Restore restore && restore.fromServer();
    }

    boolean lostRecords() {
        return kept.stream().anyMatch(SimulatedRecord.Loss.class::isInstance);
    }
}
