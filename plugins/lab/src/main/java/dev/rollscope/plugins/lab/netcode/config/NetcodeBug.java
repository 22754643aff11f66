package dev.rollscope.plugins.lab.netcode.config;

/** A bug that can be switched on in the netcode, from a frame on, for one player's client or link. */
public record NetcodeBug(Kind kind, int player, int fromFrame) {
    public static final NetcodeBug NONE = new NetcodeBug(Kind.NONE, 0, 0);

    public enum Kind {
        NONE,
        /** The client skips one frame, and applies all later inputs a frame late. */
        SWALLOWED_TICK,
        /** The client's decoder loses the lowest bit of the other players' inputs. */
        LOST_INPUT_BIT,
        /** The client restores the snapshot after the mispredicted frame rather than the one before it. */
        SHORT_ROLLBACK,
        /** The server treats one public attribute update as delivered, but leaves it out of the packet. */
        UNPACKED_UPDATE,
        /** The server sends the player the other players' private attributes. */
        IGNORED_OWNER
    }

    public boolean isActive(Kind candidate, int at, int frame) {
        return kind == candidate && player == at && frame >= fromFrame;
    }
}
