package dev.rollscope.lab.netcode.client;

import dev.rollscope.lab.netcode.Buffer;
import dev.rollscope.lab.netcode.ChannelPolicy;
import dev.rollscope.lab.netcode.Counters;
import dev.rollscope.lab.netcode.Lobby;
import dev.rollscope.lab.netcode.MalformedException;
import dev.rollscope.lab.netcode.peer.Checkpoints;
import dev.rollscope.lab.netcode.peer.Context;
import dev.rollscope.lab.netcode.peer.Link;
import dev.rollscope.lab.netcode.peer.Peer;
import dev.rollscope.lab.netcode.wire.Message;
import dev.rollscope.lab.netcode.wire.Packet;

/** Logs in, pings, and notices when the server has gone silent. Each ping repeats the newest digest. */
final class Connection {
    private static final long LOGIN_RETRY_MICROS = 500_000;
    private static final long PING_MICROS = 250_000;
    private static final long FIRST_PING_MICROS = 100_000;
    private static final int LONGEST_WAIT_MILLIS = 60_000;

    private final Context context;
    private final Link link;
    private final Checkpoints checkpoints;
    private final ServerClock clock = new ServerClock();
    private boolean online;
    private long nextLogin = Long.MIN_VALUE;
    private long nextPing = Long.MIN_VALUE;
    private long lastHeard;
    private int checkedFrame = -1;

    Connection(Context context, Link link, Checkpoints checkpoints) {
        this.context = context;
        this.link = link;
        this.checkpoints = checkpoints;
        link.useConnection(1);
    }

    boolean isOnline() {
        return online;
    }

    ServerClock clock() {
        return clock;
    }

    /** The newest frame whose digest the server has checked. */
    int checkedFrame() {
        return checkedFrame;
    }

    void update(long now, int frame) {
        if (online
                && now - lastHeard > Lobby.TIMEOUT_MICROS
                && checkedFrame < context.lobby().lastFrame()) {
            online = false;
            link.useConnection(link.connection() + 1);
            context.journal().mark("disconnect", frame, "silentMs", (now - lastHeard) / 1000);
        }
        if (online && now >= nextPing) {
            nextPing = now + (clock.matchTime(now) < 0 ? FIRST_PING_MICROS : PING_MICROS);
            if (context.tuning().channels() == ChannelPolicy.BETTER_CHANNEL) {
                link.prefer(
                        clock.chooseChannel(now, PING_MICROS + context.tuning().tickMicros()));
                ping(Packet.MOBILE, now);
            }
            ping(Packet.WIFI, now);
        } else if (!online && now >= nextLogin) {
            nextLogin = now + LOGIN_RETRY_MICROS;
            link.begin(Message.LOGIN);
            link.send(true);
        }
    }

    private void ping(int channel, long now) {
        int frame = checkpoints.newestFrame() > checkedFrame ? checkpoints.newestFrame() : -1;
        Buffer out = link.begin(Message.PING).putZigzag(now).putVarint(channel).putVarint(clock.channel());
        out.putVarint(clock.roundTrip() / 1000).putZigzag(frame);
        out.putZigzag(frame < 0 ? 0 : checkpoints.digest(frame));
        link.sendProbe(channel);
    }

    void pong(Buffer in, long now) {
        long sentAt = in.zigzag();
        int channel = in.varint(Packet.MOBILE);
        long serverTime = in.flag() ? in.zigzag() : Peer.NOT_STARTED;
        int checked = in.zigzag(-1, context.lobby().lastFrame());
        in.expectEnd();
        if (sentAt > now || sentAt < now - 1000L * LONGEST_WAIT_MILLIS) {
            throw new MalformedException("no such ping was sent");
        }
        clock.sample(channel, sentAt, serverTime, now);
        checkedFrame = Math.max(checkedFrame, checked);
    }

    void comeBack(Buffer in, long now, int frame) {
        int millis = in.varint(LONGEST_WAIT_MILLIS);
        in.expectEnd();
        nextLogin = now + 1000L * millis;
        context.count(Counters.Count.LOGINS_DEFERRED);
        context.journal().mark("login-deferred", frame, "ms", millis);
    }

    void admitted(long now) {
        online = true;
        heard(now);
    }

    void heard(long now) {
        lastHeard = now;
    }
}
