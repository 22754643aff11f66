package dev.rollscope.plugins.lab.match.setup;

/** A fault with its player, and the frame from which the bug is live. It may take effect later than that. */
public record PlantedFault(InjectableFault fault, int player, int fromFrame) {
    /** The name of the peer that has it. */
    public String peer() {
        return MatchSettings.PLAYER_NAMES.get(player);
    }
}
