package dev.rollscope.lab.netcode;

/** How a link uses its two channels, Wi-Fi and mobile. */
public enum ChannelPolicy implements Choice {
    WIFI_ONLY,
    ALL_ON_BOTH,
    /** Inputs and frames go on both, and the rest on Wi-Fi. */
    FRAMES_ON_BOTH,
    /** Everything goes on Wi-Fi, and every other packet of inputs or frames on mobile too. */
    ALTERNATE_FRAMES,
    /** Everything goes on the channel that answers pings better, and resends on both. */
    BETTER_CHANNEL
}
