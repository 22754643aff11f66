package dev.rollscope.plugins.lab.netcode.client;

import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.ChannelPolicy;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import dev.rollscope.plugins.lab.netcode.peer.ClientServerPacketEndpoint;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeer;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeerContext;
import dev.rollscope.plugins.lab.netcode.peer.PeriodicHashesAndSnapshots;
import dev.rollscope.plugins.lab.netcode.wire.MalformedPacketException;
import dev.rollscope.plugins.lab.netcode.wire.NetcodePacket;
import dev.rollscope.plugins.lab.netcode.wire.PacketType;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;

/** Logs in, pings, and notices when the server has gone silent. Each ping repeats the newest hash. */
final class ClientConnection {
    private static final long LOGIN_RETRY_MICROS = 500_000;
    private static final long PING_MICROS = 250_000;
    private static final long FIRST_PING_MICROS = 100_000;
    private static final int LONGEST_WAIT_MILLIS = 60_000;

    private final NetcodePeerContext context;
    private final ClientServerPacketEndpoint link;
    private final PeriodicHashesAndSnapshots checkpoints;
    private final ServerClockEstimator clock = new ServerClockEstimator();
    private boolean online;
    private long nextLogin = Long.MIN_VALUE;
    private long nextPing = Long.MIN_VALUE;
    private long lastHeard;
    private int checkedFrame = -1;

    ClientConnection(
            NetcodePeerContext context, ClientServerPacketEndpoint link, PeriodicHashesAndSnapshots checkpoints) {
        this.context = context;
        this.link = link;
        this.checkpoints = checkpoints;
        link.useConnection(1);
    }

    boolean isOnline() {
        return online;
    }

    ServerClockEstimator clock() {
        return clock;
    }

    /** The newest frame whose hash the server has checked. */
    int checkedFrame() {
        return checkedFrame;
    }

    void update(long now, int frame) {
        if (online
                && now - lastHeard > AgreedMatchParameters.TIMEOUT_MICROS
                && checkedFrame < context.lobby().lastFrame()) {
            online = false;
            link.useConnection(link.connection() + 1);
            context.log().mark("disconnect", frame, "silentMs", (now - lastHeard) / 1000);
        }
        if (online && now >= nextPing) {
            nextPing = now + (clock.matchTime(now) < 0 ? FIRST_PING_MICROS : PING_MICROS);
            if (context.settings().channels() == ChannelPolicy.BETTER_CHANNEL) {
                link.prefer(clock.chooseChannel(
                        now, PING_MICROS + context.settings().tickMicros()));
                ping(NetcodePacket.MOBILE, now);
            }
            ping(NetcodePacket.WIFI, now);
        } else if (!online && now >= nextLogin) {
            nextLogin = now + LOGIN_RETRY_MICROS;
            link.begin(PacketType.LOGIN);
            link.send(true);
        }
    }

    private void ping(int channel, long now) {
        int frame = checkpoints.newestFrame() > checkedFrame ? checkpoints.newestFrame() : -1;
        VarintBuffer out =
                link.begin(PacketType.PING).putZigzag(now).putVarint(channel).putVarint(clock.channel());
        out.putVarint(clock.roundTrip() / 1000).putZigzag(frame);
        out.putZigzag(frame < 0 ? 0 : checkpoints.hash(frame));
        link.sendProbe(channel);
    }

    void pong(VarintBuffer in, long now) {
        long sentAt = in.zigzag();
        int channel = in.varint(NetcodePacket.MOBILE);
        long serverTime = in.flag() ? in.zigzag() : NetcodePeer.NOT_STARTED;
        int checked = in.zigzag(-1, context.lobby().lastFrame());
        in.expectEnd();
        if (sentAt > now || sentAt < now - 1000L * LONGEST_WAIT_MILLIS) {
            throw new MalformedPacketException("no such ping was sent");
        }
        clock.sample(channel, sentAt, serverTime, now);
        checkedFrame = Math.max(checkedFrame, checked);
    }

    void loginDeferred(VarintBuffer in, long now, int frame) {
        int millis = in.varint(LONGEST_WAIT_MILLIS);
        in.expectEnd();
        nextLogin = now + 1000L * millis;
        context.count(NetcodeCounters.Count.LOGINS_DEFERRED);
        context.log().mark("login-deferred", frame, "ms", millis);
    }

    void admitted(long now) {
        online = true;
        heard(now);
    }

    void heard(long now) {
        lastHeard = now;
    }
}
