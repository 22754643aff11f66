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
record PeerLog(
        String name,
        boolean server,
        Habits habits,
        Integer ringSize,
        List<Row> written,
        List<Row> kept,
        List<Netcode.Stretch> stretches) {

    static PeerLog play(
            Game game, int peer, boolean server, Habits habits, TeamHabits team, boolean lastMatch, Random random) {
        Netcode netcode = new Netcode(game, peer, habits, team, random);
        int opening = netcode.rowsOfOpening();
        List<Row> rows = netcode.rows();
        List<Row> written = habits.cut() && lastMatch ? rows.subList(0, random.nextInt(opening, rows.size())) : rows;
        List<Row> kept = new ArrayList<>(written);
        for (int loss = 0; loss < habits.losses() && kept.size() > opening; loss++) {
            int from = random.nextInt(opening, kept.size());
            List<Row> lost = kept.subList(from, Math.min(kept.size(), from + Habits.pick(random, 1, 1, 3, 12)));
            // No reader can make up for a lost resync, or tell on which side of a restart a loss lies.
            boolean endsMatch = !lastMatch
                    && kept.subList(from + lost.size(), kept.size()).stream().noneMatch(Row.Run.class::isInstance);
            if (!endsMatch && lost.stream().noneMatch(PeerLog::isResync)) {
                lost.clear();
                lost.add(new Row.Loss(random.nextBoolean()));
            }
        }
        return new PeerLog(
                "p" + peer,
                server,
                habits,
                habits.ringSize() ? game.ringSize() + (team.confirmsEarly() ? 1 : 0) : null,
                written,
                kept,
                netcode.stretches());
    }

    static boolean isResync(Row row) {
        return row instanceof Row.Restore restore && restore.fromServer();
    }

    boolean lostRecords() {
        return kept.stream().anyMatch(Row.Loss.class::isInstance);
    }
}
