package dev.rollscope.lab.netcode.peer;

import dev.rollscope.lab.netcode.Buffer;
import dev.rollscope.lab.netcode.ChannelPolicy;
import dev.rollscope.lab.netcode.Counters.Count;
import dev.rollscope.lab.netcode.Lobby;
import dev.rollscope.lab.netcode.wire.Message;
import dev.rollscope.lab.netcode.wire.Packet;
import dev.rollscope.lab.netcode.wire.SeenSequences;

/** One end of the link between a player and the server. It numbers packets and chooses their channels. */
public final class Link {
    private final Context context;
    private final int player;
    private final Packet packet = new Packet();
    private final SeenSequences seen = new SeenSequences();
    private int connection;
    private int sequence;
    private int betterChannel = Packet.WIFI;
    private boolean alternate;

    public Link(Context context, int player) {
        this.context = context;
        this.player = player;
    }

    public int player() {
        return player;
    }

    String remote() {
        return context.lobby().nameOf(context.self() == Lobby.SERVER ? player : Lobby.SERVER);
    }

    SeenSequences seen() {
        return seen;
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

    public Buffer begin(Message kind) {
        return begin(kind, connection, 0);
    }

    public Buffer beginFrames(Message kind, int firstFrame) {
        return begin(kind, connection, firstFrame);
    }

    /** For an answer to a login that has not been let in. */
    public Buffer beginOn(int otherConnection, Message kind) {
        return begin(kind, otherConnection, 0);
    }

    private Buffer begin(Message kind, int number, int firstFrame) {
        return packet.begin(context.lobby().session(), kind, player, number, sequence++, firstFrame);
    }

    public void send(boolean resend) {
        send(false, 0, resend);
    }

    public void sendFrames(int count, boolean resend) {
        alternate = !alternate;
        send(true, count, resend);
    }

    /** A ping or pong, which has to stay on the channel that it measures where the policy compares them. */
    public void sendProbe(int channel) {
        if (context.tuning().channels() == ChannelPolicy.BETTER_CHANNEL) {
            transmit(channel, 0);
        } else {
            send(false);
        }
    }

    private void send(boolean frames, int count, boolean resend) {
        boolean both = switch (context.tuning().channels()) {
            case WIFI_ONLY -> false;
            case ALL_ON_BOTH -> true;
            case FRAMES_ON_BOTH -> frames;
            case ALTERNATE_FRAMES -> frames && alternate;
            case BETTER_CHANNEL -> resend;
        };
        transmit(betterChannel, count);
        if (both) {
            transmit(betterChannel == Packet.WIFI ? Packet.MOBILE : Packet.WIFI, count);
        }
    }

    private void transmit(int channel, int frameCount) {
        packet.seal(channel, frameCount);
        Buffer bytes = packet.bytes();
        context.counters()
                .add(channel == Packet.WIFI ? Count.WIFI_BYTES_SENT : Count.MOBILE_BYTES_SENT, bytes.length());
        context.counters().raise(Count.LARGEST_PACKET, bytes.length());
        boolean underWay = context.host().transport().send(player, channel, bytes.array(), bytes.length());
        context.journal().packet(true, remote(), packet, underWay ? null : "lost");
    }
}
