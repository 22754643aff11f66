package dev.rollscope.plugins.lab.netcode.config;

import java.util.List;

/**
 * What the peers agree on before they connect.
 *
 * @param session marks every packet of this match, so that those of another are told apart
 * @param names of the players, by number
 */
public record AgreedMatchParameters(
        String match,
        int session,
        List<String> names,
        int frames,
        NetcodeSettings settings,
        LabAttributeSchema schema) {
    public static final int MAX_PLAYERS = 16;
    /** Used in place of a player's number to mean the server. */
    public static final int SERVER = -1;
    /** A peer that is silent for this long has dropped. */
    public static final long TIMEOUT_MICROS = 2_000_000;

    public AgreedMatchParameters {
        NetcodeSettings.checkRange("The number of players", names.size(), 1, MAX_PLAYERS);
        names = List.copyOf(names);
    }

    public int players() {
        return names.size();
    }

    public int lastFrame() {
        return frames - 1;
    }

    public String nameOf(int peer) {
        return peer == SERVER ? "server" : names.get(peer);
    }
}
