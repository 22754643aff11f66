package dev.rollscope.plugins.lab.netcode.config;

/** A bug that can be switched on in the netcode, from a frame on, for one player's client or link. */
public record NetcodeBug(Kind kind, int player, int fromFrame) {
    public static final NetcodeBug NONE = new NetcodeBug(Kind.NONE, 0, 0);

    public enum Kind {
        NONE,
        /** The client swallows a tick, and applies each later one a frame late. */
        SWALLOWED_TICK,
        /** The client's decoder loses the lowest bit of the other players' inputs. */
        LOST_INPUT_BIT,
        /** The client loads the snapshot after the wrong guess rather than the one before it. */
        SHORT_ROLLBACK,
        /** The server writes off one public attribute update as delivered without packing it. */
        UNPACKED_UPDATE,
        /** The server sends the player what is meant for other owners alone. */
        IGNORED_OWNER
    }

    public boolean isActive(Kind candidate, int at, int frame) {
        return kind == candidate && player == at && frame >= fromFrame;
    }
}
