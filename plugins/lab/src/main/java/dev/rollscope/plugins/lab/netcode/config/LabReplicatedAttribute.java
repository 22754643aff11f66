package dev.rollscope.plugins.lab.netcode.config;

/** A per-player value that is sent over the network rather than simulated. */
public record LabReplicatedAttribute(String name, Type type, Direction direction, Broadcast broadcast) {
    public enum Type implements NamedEnumOption {
        INT,
        BOOL,
        TEXT
    }

    public enum Direction implements NamedEnumOption {
        SERVER_TO_CLIENT,
        /** The owner sets it, and the server passes it on as its broadcast mode says. */
        CLIENT_TO_SERVER
    }

    public enum Broadcast implements NamedEnumOption {
        OWNER,
        TEAM,
        EVERYONE
    }
}
