package dev.rollscope.lab.netcode;

/** State that each player has, and that is replicated rather than simulated. */
public record Attribute(String name, Type type, Direction direction, Broadcast broadcast) {
    public enum Type implements Choice {
        INT,
        BOOL,
        TEXT
    }

    public enum Direction implements Choice {
        SERVER_TO_CLIENT,
        /** The owner sets it, and the server passes it on as its broadcast mode says. */
        CLIENT_TO_SERVER
    }

    public enum Broadcast implements Choice {
        OWNER,
        TEAM,
        EVERYONE
    }
}
