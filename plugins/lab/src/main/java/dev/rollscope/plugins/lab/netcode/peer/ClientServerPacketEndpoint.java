package dev.rollscope.plugins.lab.netcode.peer;

import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.ChannelPolicy;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters.Count;
import dev.rollscope.plugins.lab.netcode.wire.NetcodePacket;
import dev.rollscope.plugins.lab.netcode.wire.PacketType;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import java.util.Arrays;

/** One end of the link between a player and the server. It numbers packets and chooses their channels. */
public final class ClientServerPacketEndpoint {
    private static final int REMEMBERED_SEQUENCES = 512;

    private final NetcodePeerContext context;
    private final int player;
    private final NetcodePacket packet = new NetcodePacket();
    private final int[] seen = new int[REMEMBERED_SEQUENCES];
    private int connection;
    private int sequence;
    private int betterChannel = NetcodePacket.WIFI;
    private boolean alternate;

    public ClientServerPacketEndpoint(NetcodePeerContext context, int player) {
        this.context = context;
        this.player = player;
        Arrays.fill(seen, -1);
    }

    public int player() {
        return player;
    }

    String remote() {
        return context.lobby()
                .nameOf(context.self() == AgreedMatchParameters.SERVER ? player : AgreedMatchParameters.SERVER);
    }

    /** A packet that is older than all the remembered ones counts as seen. */
    boolean hasSeen(int number) {
        return seen[number % seen.length] >= number;
    }

    void markSeen(int number) {
        seen[number % seen.length] = number;
    }

    public int connection() {
        return connection;
    }

    public void useConnection(int number) {
        connection = number;
    }

    public void prefer(int channel) {
        betterChannel = channel;
    }

    public VarintBuffer begin(PacketType kind) {
        return begin(kind, connection, 0);
    }

    public VarintBuffer beginFrames(PacketType kind, int firstFrame) {
        return begin(kind, connection, firstFrame);
    }

    /** For the answer to a login that was deferred, whose connection is not yet this link's. */
    public VarintBuffer beginOn(int otherConnection, PacketType kind) {
        return begin(kind, otherConnection, 0);
    }

    private VarintBuffer begin(PacketType kind, int number, int firstFrame) {
        return packet.begin(context.lobby().session(), kind, player, number, sequence++, firstFrame);
    }

    public void send(boolean resend) {
        send(false, 0, resend);
    }

    public void sendFrames(int count, boolean resend) {
        alternate = !alternate;
        send(true, count, resend);
    }

    /** Sends a ping or pong. Where the policy compares channels, it must stay on the channel that it measures. */
    public void sendProbe(int channel) {
        if (context.settings().channels() == ChannelPolicy.BETTER_CHANNEL) {
            transmit(channel, 0);
        } else {
            send(false);
        }
    }

    private void send(boolean frames, int count, boolean resend) {
        boolean both = switch (context.settings().channels()) {
            case WIFI_ONLY -> false;
            case ALL_ON_BOTH -> true;
            case FRAMES_ON_BOTH -> frames;
            case ALTERNATE_FRAMES -> frames && alternate;
            case BETTER_CHANNEL -> resend;
        };
        transmit(betterChannel, count);
        if (both) {
            transmit(betterChannel == NetcodePacket.WIFI ? NetcodePacket.MOBILE : NetcodePacket.WIFI, count);
        }
    }

    private void transmit(int channel, int frameCount) {
        packet.seal(channel, frameCount);
        VarintBuffer bytes = packet.bytes();
        context.count(channel == NetcodePacket.WIFI ? Count.WIFI_BYTES_SENT : Count.MOBILE_BYTES_SENT, bytes.length());
        context.counters().keepMax(Count.LARGEST_PACKET, bytes.length());
        boolean underWay = context.host().transport().send(player, channel, bytes.array(), bytes.length());
        context.log().packet(true, remote(), packet, underWay ? null : "lost");
    }
}
