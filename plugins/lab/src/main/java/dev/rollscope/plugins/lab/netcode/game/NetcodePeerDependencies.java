package dev.rollscope.plugins.lab.netcode.game;

import dev.rollscope.plugins.lab.netcode.config.NetcodeBug;
import dev.rollscope.plugins.lab.netcode.config.PeerLogConfig;

/** What a netcode peer is given to run on. {@link #of} makes one with no log, listener or bug. */
public record NetcodePeerDependencies(
        DeterministicGame game,
        InputSource inputs,
        Transport transport,
        PeerLogConfig logConfig,
        PassListener listener,
        NetcodeBug bug) {

    public static NetcodePeerDependencies of(DeterministicGame game, InputSource inputs, Transport transport) {
        return new NetcodePeerDependencies(
                game, inputs, transport, PeerLogConfig.NONE, new PassListener() {}, NetcodeBug.NONE);
    }

    /** The controls of a peer's own player, and of any bot that the peer is asked to run. */
    public interface InputSource {
        /** Asked once for each frame, in order, though frames may be skipped. */
        long input(int player, int frame);
    }

    /** Sends datagrams, with no promise that they arrive. */
    public interface Transport {
        /**
         * Sends to the other end of a player's link. The bytes are reused after the call.
         *
         * @return false if the datagram is known to be lost; only the log uses this
         */
        boolean send(int player, int channel, byte[] data, int length);
    }

    public interface PassListener {
        /** Called after each pass, while the game holds its result. A rollback may replace it. */
        default void simulated(int frame, long nanos) {}

        /** This frame's last pass will not be resimulated. */
        default void settled(int frame) {}
    }
}
