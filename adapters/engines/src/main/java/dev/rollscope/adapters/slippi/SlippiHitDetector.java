package dev.rollscope.adapters.slippi;

import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.Arrays;

/** Infers hits, other damage and lost stocks, which a replay does not record, from the change between frames. */
final class SlippiHitDetector {
    private static final int PERCENT_AT = 0x16;
    private static final int ATTACKER_AT = 0x20;
    private static final int STOCKS_AT = 0x21;
    private static final int HITLAG_AT = 0x27;
    private static final int HITLAG = 0x20;

    /** How many frames are remembered: more than the deepest rollback. */
    private static final int RING = 32;

    /** A leader and a follower for each port. */
    private static final int CHARACTERS = 2 * SlippiEventSizeTable.PORTS;

    /** Being off screen and the like add one percent at a time. A hit that weak shows only by its hitlag. */
    private static final float MIN_HIT_PERCENT = 1.01f;

    private final long[] frames = new long[RING * CHARACTERS];
    private final float[] percents = new float[frames.length];
    private final int[] stocks = new int[frames.length];

    SlippiHitDetector() {
        Arrays.fill(frames, Long.MIN_VALUE);
    }

    /** Adds events to the pass, from the post-frame event of {@code size} bytes at the cursor. */
    void observe(SlippiEventCursor post, int size, int player, boolean leader, SlippiPass pass) {
        int character = leader ? player : SlippiEventSizeTable.PORTS + player;
        int now = slot(pass.frame, character);
        int before = slot(pass.frame - 1L, character);
        frames[now] = pass.frame;
        percents[now] = post.f32(PERCENT_AT);
        stocks[now] = post.u8(STOCKS_AT);
        if (frames[before] != pass.frame - 1L) {
            return;
        }
        String port = SlippiEventSizeTable.port(player);
        float rise = percents[now] - percents[before];
        if (rise > 0) {
            boolean hit = rise >= MIN_HIT_PERCENT || (size > HITLAG_AT && (post.u8(HITLAG_AT) & HITLAG) != 0);
            StructValue.Builder event = event(hit ? "hit" : "damage");
            // Some hits have no attacker, and other damage still shows the last one.
            int attacker = post.u8(ATTACKER_AT);
            if (hit && attacker < SlippiEventSizeTable.PORTS) {
                event.put("player", new Value.Text(SlippiEventSizeTable.port(attacker)));
            }
            String target = (leader ? "" : "followers.") + port;
            pass.add(event.put("target", new Value.Text(target)).build());
        }
        if (leader && stocks[now] < stocks[before]) {
            pass.add(event("lost stock").put("player", new Value.Text(port)).build());
        }
    }

    private static int slot(long frame, int character) {
        return Math.floorMod(frame, RING) * CHARACTERS + character;
    }

    private static StructValue.Builder event(String name) {
        return StructValue.builder().put("name", new Value.Text(name));
    }
}
