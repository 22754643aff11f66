package dev.rollscope.adapters.slippi;

import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.Arrays;

/** Works out the hits and lost stocks that the file does not record, from what changed since the frame before. */
final class Blows {
    private static final int PERCENT_AT = 0x16;
    private static final int ATTACKER_AT = 0x20;
    private static final int STOCKS_AT = 0x21;

    /** Frames kept, which is more than a rollback goes back. */
    private static final int RING = 32;

    /** Being off screen, and the like, add one percent at a time. */
    private static final float LEAST_HIT = 1.01f;

    private final long[] frames = new long[RING * Layout.PORTS];
    private final float[] percents = new float[frames.length];
    private final int[] stocks = new int[frames.length];

    Blows() {
        Arrays.fill(frames, Long.MIN_VALUE);
    }

    /** The cursor stands on a leader's post-frame. */
    void observe(Cursor post, int player, Simulation simulation) {
        int now = slot(simulation.frame, player);
        int before = slot(simulation.frame - 1L, player);
        frames[now] = simulation.frame;
        percents[now] = post.f32(PERCENT_AT);
        stocks[now] = post.u8(STOCKS_AT);
        if (frames[before] != simulation.frame - 1L) {
            return;
        }
        int attacker = post.u8(ATTACKER_AT);
        if (stocks[now] < stocks[before]) {
            simulation.add(event("lost stock", player).build());
        } else if (percents[now] - percents[before] >= LEAST_HIT && attacker < Layout.PORTS) {
            simulation.add(event("hit", attacker)
                    .put("target", new Value.Text(Layout.port(player)))
                    .build());
        }
    }

    private static int slot(long frame, int player) {
        return Math.floorMod(frame, RING) * Layout.PORTS + player;
    }

    private static Struct.Builder event(String name, int player) {
        return Struct.builder().put("name", new Value.Text(name)).put("player", new Value.Text(Layout.port(player)));
    }
}
