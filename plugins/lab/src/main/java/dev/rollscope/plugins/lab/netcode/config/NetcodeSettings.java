package dev.rollscope.plugins.lab.netcode.config;

import java.io.Serializable;

/** The netcode's settings, which are the same on every peer of a match.
 *
 * @param ringSize how many frames a client keeps; it can predict one fewer
 * @param fixedPrediction how many frames a client runs ahead of the server's clock, or {@link #ADAPTIVE}
 * @param catchUpCap the most new frames that a client runs in one update
 * @param frameWindow how many recent frames each of the server's packets repeats
 */
public record NetcodeSettings(
        int tickRate,
        int ringSize,
        int inputDelay,
        int fixedPrediction,
        int catchUpCap,
        int frameWindow,
        Saving saving,
        ChannelPolicy channels,
        Rejoin rejoin,
        BotHost bots)
        implements Serializable {

    public static final int ADAPTIVE = 0;
    public static final NetcodeSettings DEFAULT = new NetcodeSettings(
            20, 20, 0, ADAPTIVE, 50, 4, Saving.UNDO_LOG, ChannelPolicy.WIFI_ONLY, Rejoin.SNAPSHOT, BotHost.SERVER);

    public NetcodeSettings {
        checkRange("The tick rate", tickRate, 10, 120);
        checkRange("The ring size", ringSize, 4, 120);
        checkRange("With a ring of " + ringSize + ", the input delay", inputDelay, 0, ringSize - 2);
        checkRange("With a ring of " + ringSize + ", the fixed prediction", fixedPrediction, 0, ringSize - 2);
        checkRange("The catch-up cap", catchUpCap, 2, 10_000);
        checkRange("The frame window", frameWindow, 1, 60);
    }

    public static void checkRange(String what, long value, long least, long most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(
                    what + " must be from " + least + " to " + most + ", not " + value + ".");
        }
    }

    public static String predictionName(int fixedFrames) {
        return fixedFrames == ADAPTIVE ? "adaptive" : "fixed, " + fixedFrames + " frames";
    }

    public long tickMicros() {
        return 1_000_000 / tickRate;
    }

    /** Who runs the bot that takes over from a disconnected player. */
    public enum BotHost implements NamedEnumOption {
        SERVER,
        /** The client with the fewest bots and then the lowest latency. */
        CLIENT
    }

    /** How a client that reconnects gets back to the present. */
    public enum Rejoin implements NamedEnumOption {
        SNAPSHOT,
        /** It resimulates the match from frame 0. */
        REPLAY
    }

    public enum Saving implements NamedEnumOption {
        /** Every field, as varints. */
        SERIALISE,
        /** A raw copy of the state's memory. */
        FLAT_COPY,
        /** Fields as varints, but only the changes to large data. */
        UNDO_LOG
    }

    /** How a link uses its two channels, Wi-Fi and mobile. */
    public enum ChannelPolicy implements NamedEnumOption {
        WIFI_ONLY,
        ALL_ON_BOTH,
        /** Inputs and frames go on both, and the rest on Wi-Fi. */
        FRAMES_ON_BOTH,
        /** Everything goes on Wi-Fi, and every other packet of inputs or frames on mobile too. */
        ALTERNATE_FRAMES,
        /** Everything goes on the channel with the better pings. Resends go on both. */
        BETTER_CHANNEL
    }
}
