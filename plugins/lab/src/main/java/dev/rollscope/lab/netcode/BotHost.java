package dev.rollscope.lab.netcode;

/** Who runs the bot that stands in for a player who dropped. */
public enum BotHost implements Choice {
    SERVER,
    /** The client with the fewest bots and then the lowest latency. */
    CLIENT
}
