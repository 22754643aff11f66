package dev.rollscope.lab.netcode.server;

import dev.rollscope.lab.netcode.Buffer;
import dev.rollscope.lab.netcode.Counters.Count;
import dev.rollscope.lab.netcode.Lobby;
import dev.rollscope.lab.netcode.peer.Attributes;
import dev.rollscope.lab.netcode.peer.Checkpoints;
import dev.rollscope.lab.netcode.peer.Context;
import dev.rollscope.lab.netcode.peer.Link;
import dev.rollscope.lab.netcode.peer.Peer;
import dev.rollscope.lab.netcode.peer.Replication;
import dev.rollscope.lab.netcode.wire.Frames;
import dev.rollscope.lab.netcode.wire.Message;
import dev.rollscope.lab.netcode.wire.Packet;
import java.util.Arrays;
import java.util.OptionalInt;

/** What the server knows of one player: their link, their waiting inputs, and which frames and digests are dealt with. */
final class Seat {
    private static final int WAITING = Packet.MOST_FRAMES + 1;

    private final Context context;
    private final int player;
    private final Link link;
    private final Replication replication;
    private final Upload upload;
    private final long[] inputs = new long[WAITING];
    private final int[] inputFrames = new int[WAITING];

    private int driver;
    private int newestInput = -1;
    private long lastHeard;
    private int roundTripMillis;
    private boolean wantsFrames;
    private boolean missesFrames;
    private int acknowledged = -1;
    private long framesSentAt;
    private int checkedFrame = -1;
    private OptionalInt caughtAt = OptionalInt.empty();

    Seat(Context context, int player, Attributes attributes) {
        this.context = context;
        this.player = player;
        driver = player;
        link = new Link(context, player);
        replication = attributes.over(link);
        upload = new Upload(link);
        Arrays.fill(inputFrames, -1);
    }

    Link link() {
        return link;
    }

    Replication replication() {
        return replication;
    }

    Upload upload() {
        return upload;
    }

    void logIn(int connection, int frame, byte[] wayBack) {
        if (isLoggedIn()) {
            context.count(Count.RECONNECTS);
            context.journal()
                    .markPlayer(
                            "reconnect",
                            frame,
                            player,
                            "by",
                            context.tuning().rejoin().id());
        }
        link.useConnection(connection);
        upload.begin(frame, wayBack);
        replication.syncInFull();
        acknowledged = frame;
        wantsFrames = false;
    }

    boolean isLoggedIn() {
        return link.connection() > 0;
    }

    void heard(long now) {
        lastHeard = now;
    }

    boolean isPresent(long now) {
        return isLoggedIn() && now - lastHeard <= Lobby.TIMEOUT_MICROS;
    }

    int roundTripMillis() {
        return roundTripMillis;
    }

    /** The peer that makes this player's inputs: their own client, or whoever runs their bot. */
    int driver() {
        return driver;
    }

    void handTo(int peer) {
        if (driver != player) {
            Arrays.fill(inputFrames, -1);
        }
        driver = peer;
    }

    boolean hasInput(int frame) {
        return inputFrames[frame % WAITING] == frame;
    }

    long input(int frame) {
        return inputs[frame % WAITING];
    }

    void offer(int frame, long input) {
        if (!hasInput(frame)) {
            inputFrames[frame % WAITING] = frame;
            inputs[frame % WAITING] = input;
            if (driver == player) {
                newestInput = Math.max(newestInput, frame);
                context.journal().input(frame, player, input);
            }
        }
    }

    void acknowledge(int frame, boolean missesLater) {
        wantsFrames = true;
        if (frame >= acknowledged) {
            acknowledged = frame;
            missesFrames = missesLater;
        }
    }

    /** Not while the client is still getting back to the present. */
    boolean wantsFrames() {
        return wantsFrames;
    }

    /** Whether to send although no frame has closed, as after the last one. */
    boolean isOwedFrames(long now, int newest) {
        return wantsFrames
                && acknowledged < newest
                && now - framesSentAt > context.tuning().tickMicros();
    }

    /** The recent frames, or all that the client lacks once it says that those were not enough. */
    void sendFrames(Frames history, int currentFrame, int bots, long now) {
        int recent = history.size() - context.tuning().frameWindow();
        boolean resend = missesFrames && acknowledged + 1 < recent;
        int from = resend ? acknowledged + 1 : Math.max(acknowledged + 1, recent);
        Buffer out = link.beginFrames(Message.FRAMES, from);
        out.putZigzag(history.size() - 1)
                .putZigzag(Math.max(0, newestInput - currentFrame))
                .putVarint(bots);
        link.sendFrames(history.packInto(out, from), resend);
        context.counters().add(Count.RESENDS, resend ? 1 : 0);
        framesSentAt = now;
    }

    void answerPing(Buffer in, long matchTime, Checkpoints checkpoints, int newest) {
        long sentAt = in.zigzag();
        int channel = in.varint(Packet.MOBILE);
        int preferred = in.varint(Packet.MOBILE);
        int millis = in.varint(Integer.MAX_VALUE);
        int frame = in.zigzag(-1, newest);
        int digest = in.zigzag(Integer.MIN_VALUE, Integer.MAX_VALUE);
        in.expectEnd();
        link.prefer(preferred);
        roundTripMillis = millis;
        upload.expectRoundTrip(1000L * millis);
        if (frame > checkedFrame && checkpoints.isDue(frame)) {
            check(frame, digest == checkpoints.digest(frame));
        }
        Buffer out =
                link.begin(Message.PONG).putZigzag(sentAt).putVarint(channel).putFlag(matchTime != Peer.NOT_STARTED);
        (matchTime == Peer.NOT_STARTED ? out : out.putZigzag(matchTime)).putZigzag(checkedFrame);
        link.sendProbe(channel);
    }

    private void check(int frame, boolean agrees) {
        checkedFrame = frame;
        context.count(Count.DIGESTS_CHECKED);
        if (!agrees && caughtAt.isEmpty()) {
            caughtAt = OptionalInt.of(frame);
            context.journal().markPlayer("digest-mismatch", frame, player);
        }
    }

    int checkedFrame() {
        return checkedFrame;
    }

    OptionalInt caughtAt() {
        return caughtAt;
    }
}
