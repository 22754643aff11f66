package dev.rollscope.adapters.slippi;

import java.nio.ByteBuffer;
import java.util.Map;

/** The size of each kind of event in one file. Only the size tells which fields an event has; the version does not. */
final class SlippiEventTable {
    static final int SIZES = 0x35;
    static final int GAME_START = 0x36;
    static final int PRE_FRAME = 0x37;
    static final int POST_FRAME = 0x38;
    static final int GAME_END = 0x39;
    static final int FRAME_START = 0x3A;
    static final int ITEM = 0x3B;
    static final int BOOKEND = 0x3C;

    static final int PLATFORM = 0x3F;
    static final int WIND = 0x40;
    static final int STADIUM = 0x41;
    static final int PORTS = 4;

    /** Offsets count from an event's code. These three are common to the events that have them. */
    static final int FRAME_AT = 1;

    static final int PLAYER_AT = 5;
    static final int FOLLOWER_AT = 6;

    private static final Map<Integer, Integer> MIN_SIZES = Map.of(
            GAME_START,
            0x141,
            PRE_FRAME,
            0x31,
            POST_FRAME,
            0x22,
            FRAME_START,
            9,
            ITEM,
            0x26,
            BOOKEND,
            5,
            PLATFORM,
            10,
            WIND,
            6,
            STADIUM,
            9);

    private final int[] sizes = new int[256];

    /** {@code table} holds a code and the size of its payload for each kind. */
    SlippiEventTable(ByteBuffer table) {
        while (table.remaining() >= 3) {
            int code = Byte.toUnsignedInt(table.get());
            sizes[code] = 1 + Short.toUnsignedInt(table.getShort());
        }
    }

    static String port(int player) {
        return Integer.toString(player + 1);
    }

    /** With the code; 0 for a kind that the file does not list. */
    int size(int code) {
        return sizes[code];
    }

    boolean has(int code) {
        return sizes[code] > 0;
    }

    /** Whether the events that every replay has are there, and no event is smaller than in the first version. */
    boolean isPlausible() {
        return has(GAME_START)
                && has(PRE_FRAME)
                && has(POST_FRAME)
                && MIN_SIZES.entrySet().stream()
                        .allMatch(least -> !has(least.getKey()) || size(least.getKey()) >= least.getValue());
    }

    boolean logsFinalizedFrames() {
        return size(BOOKEND) >= 9;
    }

    boolean logsStage() {
        return has(PLATFORM) || has(WIND) || has(STADIUM);
    }
}
