package dev.rollscope.plugins.lab.arena.state;

import dev.rollscope.plugins.lab.netcode.config.NamedEnumOption;
import dev.rollscope.recorder.Line;
import dev.rollscope.recorder.ScriptJson;
import java.util.List;

/** One player's input: a heading plus one in the low four bits, or 0 for standing still, and an action above them. */
public final class ArenaInputBits {
    public static final int STILL = -1;

    public enum Action implements NamedEnumOption {
        NONE,
        FIRE,
        BLAST,
        DASH
    }

    private static final List<Action> ACTIONS = List.of(Action.values());
    private static final List<String> ACTION_NAMES = NamedEnumOption.ids(Action.class);
    private static final List<String> MOVES = List.of("none", "E", "SE", "S", "SW", "W", "NW", "N", "NE");

    private ArenaInputBits() {}

    public static long of(int heading, Action action) {
        return ((long) ACTIONS.indexOf(action) << 4) | (heading + 1);
    }

    public static int heading(long keys) {
        int move = (int) keys & 15;
        return move > FixedPointMath.HEADINGS ? STILL : move - 1;
    }

    public static Action action(long keys) {
        return ACTIONS.get((int) (keys >> 4) & 3);
    }

    public static long readJson(ScriptJson keys) {
        int move = MOVES.indexOf(keys.get("move").asString());
        int action = ACTION_NAMES.indexOf(keys.get("action").asString());
        if (move < 0 || action < 0) {
            throw new IllegalArgumentException("This is not an input of the arena: " + keys);
        }
        return of(move - 1, ACTIONS.get(action));
    }

    public static void writeJson(Line line, long keys) {
        line.object().put("move", MOVES.get(heading(keys) + 1));
        line.put("action", ACTION_NAMES.get(ACTIONS.indexOf(action(keys)))).end();
    }
}
