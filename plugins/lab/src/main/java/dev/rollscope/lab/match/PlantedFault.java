package dev.rollscope.lab.match;

/** A fault with its player, and the frame from which the bug is live. It may take effect later than that. */
public record PlantedFault(Fault fault, int player, int fromFrame) {
    /** The name of the peer that has it. */
    public String peer() {
        return MatchSettings.PLAYER_NAMES.get(player);
    }
}
