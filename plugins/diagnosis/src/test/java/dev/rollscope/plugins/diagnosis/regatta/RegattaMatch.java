package dev.rollscope.plugins.diagnosis.regatta;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;

/** Plays one match of {@link RegattaGameState} with rollback, and with a fault in the last peer from some frame on. */
public record RegattaMatch(RegattaLogStyle style, RegattaFault fault, int players, long seed) {
    static final int FRAMES = 120;

    int faultFrame() {
        return 30 + (int) (seed % 30);
    }

    /** The lines of each peer's log, by its name. */
    public Map<String, String> play() {
        Random random = new Random(seed);
        int[][] helm = new int[FRAMES][players];
        for (int frame = 1; frame < FRAMES; frame++) {
            for (int player = 0; player < players; player++) {
                helm[frame][player] = random.nextInt(12) == 0 ? random.nextInt(4) : helm[frame - 1][player];
            }
        }
        Map<String, String> logs = new LinkedHashMap<>();
        for (int player = 0; player < players; player++) {
            RegattaFault own = player == players - 1 ? fault : RegattaFault.NONE;
            logs.put("crew" + player, new RegattaPeer(this, own, player, 2 + random.nextInt(4), helm).sail());
        }
        if (style.server()) {
            logs.put("harbour", new RegattaPeer(this, RegattaFault.NONE, RegattaPeer.SERVER, 0, helm).sail());
        }
        return logs;
    }
}
