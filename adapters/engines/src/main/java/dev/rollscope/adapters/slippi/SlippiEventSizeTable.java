package dev.rollscope.adapters.slippi;

import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/** The event codes, and each event's size in one file. The size, not the version, tells which fields it has. */
final class SlippiEventSizeTable {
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

    private final int[] sizes = new int[256];

    /** {@code table} holds a code and the size of its payload for each kind. */
    SlippiEventSizeTable(ByteBuffer table) {
        while (table.remaining() >= 3) {
            int code = Byte.toUnsignedInt(table.get());
            sizes[code] = 1 + Short.toUnsignedInt(table.getShort());
        }
    }

    static String port(int player) {
        return Integer.toString(player + 1);
    }

    /** The size including the code, or 0 for an event that the file does not list. */
    int size(int code) {
        return sizes[code];
    }

    boolean has(int code) {
        return sizes[code] > 0;
    }

    /** Whether the table has the events that every replay has, and none is too small. */
    boolean isPlausible() {
        return has(GAME_START)
                && has(PRE_FRAME)
                && has(POST_FRAME)
                && IntStream.range(0, sizes.length).allMatch(code -> !has(code) || size(code) >= firstSize(code));
    }

    /** The size of an event in the first version that had it. */
    private static int firstSize(int code) {
        return switch (code) {
            case GAME_START -> 0x141;
            case PRE_FRAME -> 0x31;
            case POST_FRAME -> 0x22;
            case ITEM -> 0x26;
            case PLATFORM -> 10;
            case FRAME_START, STADIUM -> 9;
            case WIND -> 6;
            case BOOKEND -> 5;
            default -> 0;
        };
    }

    boolean logsFinalizedFrames() {
        return size(BOOKEND) >= 9;
    }

    boolean logsStage() {
        return has(PLATFORM) || has(WIND) || has(STADIUM);
    }
}
