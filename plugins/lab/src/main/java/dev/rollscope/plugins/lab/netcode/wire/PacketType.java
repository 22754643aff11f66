package dev.rollscope.plugins.lab.netcode.wire;

import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import java.util.List;

/** The kinds of packet. */
public enum PacketType {
    LOGIN(true, false),
    PING(true, false),
    INPUTS(true, false),
    CHUNK_ACK(true, false),
    WELCOME(false, true),
    RETRY_LOGIN(false, true),
    PONG(false, true),
    FRAMES(false, true),
    CHUNK(false, true),
    ATTRIBUTES(true, true);

    static final List<PacketType> ALL = List.of(values());

    private final boolean toServer;
    private final boolean toClient;

    PacketType(boolean toServer, boolean toClient) {
        this.toServer = toServer;
        this.toClient = toClient;
    }

    public boolean goesTo(int peer) {
        return peer == AgreedMatchParameters.SERVER ? toServer : toClient;
    }

    boolean carriesFrames() {
        return this == INPUTS || this == FRAMES;
    }
}
