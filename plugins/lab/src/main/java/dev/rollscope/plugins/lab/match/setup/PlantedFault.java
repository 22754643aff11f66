package dev.rollscope.plugins.lab.match.setup;

/** A fault, the player who has it and the frame on which it is switched on. It may take effect later. */
public record PlantedFault(InjectableFault fault, int player, int fromFrame) {
    /** The name of the peer that has it. */
    public String peer() {
        return MatchSettings.PLAYER_NAMES.get(player);
    }
}
