package dev.rollscope.analysis.match;

import java.util.List;

/** Places the matches of a file among those of a fuller one, where neither has ids: its peer may have sat some out. */
final class Lineup {
    /** Order alone decides unless the content clearly speaks against it. */
    private static final double COST_OF_SKIPPING = 0.01;

    private Lineup() {}

    /** For each of {@code fewer}, its position in {@code all}. The positions rise. */
    static int[] places(List<Fingerprint> fewer, List<Fingerprint> all) {
        int spare = all.size() - fewer.size();
        // The best total for the matches from one on, when so many of the others have been skipped before it.
        double[][] best = new double[fewer.size() + 1][spare + 1];
        boolean[][] skips = new boolean[fewer.size()][spare + 1];
        for (int own = fewer.size() - 1; own >= 0; own--) {
            for (int skipped = spare; skipped >= 0; skipped--) {
                double taking = fewer.get(own).likeness(all.get(own + skipped)) + best[own + 1][skipped];
                skips[own][skipped] = skipped < spare && best[own][skipped + 1] - COST_OF_SKIPPING > taking;
                best[own][skipped] = skips[own][skipped] ? best[own][skipped + 1] - COST_OF_SKIPPING : taking;
            }
        }
        int[] places = new int[fewer.size()];
        for (int own = 0, skipped = 0; own < places.length; own++) {
            while (skips[own][skipped]) {
                skipped++;
            }
            places[own] = own + skipped;
        }
        return places;
    }
}
